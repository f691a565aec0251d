#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "objects/collisions.hpp"
#include "objects/symmetry.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

using detail::MovingBox;

// With these speeds and whole sizes, every meeting begins at a whole sixth of a generation.
bool meet_when_watched(const MovingBox& one, const MovingBox& two) {
  const auto gap = [](detail::Interval first, detail::Interval second, double offset) {
    return std::max(second.least + offset - first.most, first.least - second.most - offset);
  };
  const auto is_close = [&](double time) {
    return gap(one.columns, two.columns,
               static_cast<double>(two.corner.x - one.corner.x) +
                   (two.speed_x - one.speed_x) * time) <= 2.5 &&
           gap(one.rows, two.rows,
               static_cast<double>(two.corner.y - one.corner.y) +
                   (two.speed_y - one.speed_y) * time) <= 2.5;
  };
  for (int step = 0; step < 3000; ++step) {
    if (is_close(step / 6.0)) {
      return true;
    }
  }
  return false;
}

TEST(Collisions, AreThoseThatWatchingEveryPairFinds) {
  constexpr std::array<std::pair<double, double>, 5> speeds{
      {{0, 0}, {0.25, 0.25}, {-0.25, -0.25}, {0.25, -0.25}, {-0.5, 0}}};
  Dice dice(28);
  for (const int count : {30, 70, 70, 90}) {
    const std::int64_t far = count == 90 ? std::int64_t{1} << 59U : 0;
    std::vector<MovingBox> boxes;
    std::set<std::pair<int, int>> expected;
    for (int index = 0; index < count; ++index) {
      const auto [x, y] = speeds.at(dice.roll(0, 4));
      boxes.push_back({x,
                       y,
                       {0, 1.0 * dice.roll(0, 6)},
                       {0, 1.0 * dice.roll(0, 6)},
                       {far + dice.roll(0, 100), dice.roll(0, 100) - far}});
      for (int other = 0; other < index; ++other) {
        if (meet_when_watched(boxes[other], boxes[index])) {
          expected.emplace(other, index);
        }
      }
    }
    std::set<std::pair<int, int>> found;
    EXPECT_TRUE(detail::for_each_meeting(boxes, [&](int first, int second) {
      return found.insert(std::minmax(first, second)).second;
    }));
    EXPECT_EQ(found, expected);
    EXPECT_GT(expected.size(), 10U);
  }
}

TEST(Symmetries, ASoupHasTheSymmetryThatItWasMadeWithInEveryOrientation) {
  for (const detail::Symmetry& symmetry : detail::named_symmetries) {
    for (int turn = 0; turn < 8; ++turn) {
      const Pattern soup = hashsoup("k_1", symmetry.name).transformed(static_cast<Transform>(turn));
      EXPECT_EQ(
          detail::symmetry_of(detail::shape_of(soup.cells()).cells, detail::square_orientations),
          symmetry.name);
    }
  }
}

// These are more than the Separator compares pair by pair, and each shuttle has three pieces.
TEST(Separator, TakesACrowdApartUnlessTwoOfItWillCollide) {
  Pattern crowd;
  for (int index = 0; index < 60; ++index) {
    crowd = crowd | builtin("queen-bee-shuttle").translated(index % 6 * 40, index / 6 * 20) |
            builtin("glider").translated(400 + 8 * index, 8 * index);
  }
  const Analysis apart = analyze(crowd);
  EXPECT_TRUE(apart.kind == Analysis::Kind::settles && apart.settles_at == 0);
  ASSERT_EQ(apart.objects.size(), 2U);
  EXPECT_TRUE(apart.objects[0].count == 60 && apart.objects[1].count == 60);
  const Pattern doomed = crowd | builtin("block").translated(1'000'400, 1'000'000);
  EXPECT_EQ(analyze(doomed, {.generations = 500}).reason, "budget");
}

}  // namespace
}  // namespace vivace::testing
