// The boxes are grouped by velocity. For each two groups, every box is replaced by a rectangle that
// stands still, such that boxes can meet only if their rectangles overlap:
//
//   - Within one group nothing moves relative to the rest, so the rectangle is the box itself.
//   - Between two groups, the axes are turned to lie across and along the relative velocity. A box
//     then sweeps a lane, and its rectangle is the endless part of the lane that lies ahead of it.
//
// The overlaps are found by halving the lists, which takes about n log n steps for n boxes.
#include "objects/collisions.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "engine/ships/patch.hpp"

namespace vivace::detail::inline objects {
namespace {

// Up to this many boxes are not worth halving. This covers the ash of nearly all soups.
constexpr std::size_t few_boxes = 512;
constexpr std::ptrdiff_t few_moving_boxes = 32;

// The times at which two spans are within reach, if the second starts `offset` further on and gains
// `speed`. The half cell of slack is far more than rounding can lose.
Interval times_in_reach(Interval first, Interval second, std::int64_t offset, double speed) {
  const double slack = engine::ships::contact_range + 0.5;
  const double least = first.least - second.most - slack - static_cast<double>(offset);
  const double most = first.most - second.least + slack - static_cast<double>(offset);
  if (speed == 0) {
    return least <= 0 && most >= 0 ? Interval{-infinity, infinity} : Interval{infinity, -infinity};
  }
  return speed > 0 ? Interval{least / speed, most / speed} : Interval{most / speed, least / speed};
}

bool will_meet(const MovingBox& one, const MovingBox& two) {
  const Interval across = times_in_reach(one.columns, two.columns, two.corner.x - one.corner.x,
                                         two.speed_x - one.speed_x);
  if (across.most < 0) {
    return false;
  }
  const Interval down =
      times_in_reach(one.rows, two.rows, two.corner.y - one.corner.y, two.speed_y - one.speed_y);
  return std::max({across.least, down.least, 0.0}) <= std::min(across.most, down.most);
}

// A box's rectangle. The first interval is across the relative velocity, and the second is along.
struct Reach {
  std::array<Interval, 2> sides;
  int index;

  [[nodiscard]] bool overlaps(const Reach& other) const {
    const auto gap = [&](int axis) {
      return std::max(sides[axis].least - other.sides[axis].most,
                      other.sides[axis].least - sides[axis].most);
    };
    return std::max(gap(0), gap(1)) <= 0;
  }
};

// The range of `x * factor_x + y * factor_y` over a box that is grown by over half of the contact
// range. The box grows a little more with its distance from the origin, to cover rounding.
Interval projection(const MovingBox& box, double factor_x, double factor_y) {
  const double x = static_cast<double>(box.corner.x) + (box.columns.least + box.columns.most) / 2;
  const double y = static_cast<double>(box.corner.y) + (box.rows.least + box.rows.most) / 2;
  const double margin = engine::ships::contact_range + 1 + (std::abs(x) + std::abs(y)) * 1e-14;
  const double half = (std::abs(factor_x) * (box.columns.most - box.columns.least + margin) +
                       std::abs(factor_y) * (box.rows.most - box.rows.least + margin)) /
                      2;
  return {x * factor_x + y * factor_y - half, x * factor_x + y * factor_y + half};
}

Reach hull_of(std::span<const Reach> reaches) {
  Reach hull = reaches.front();
  for (const Reach& reach : reaches) {
    std::ranges::transform(hull.sides, reach.sides, hull.sides.begin(), [](auto one, auto two) {
      return Interval{std::min(one.least, two.least), std::max(one.most, two.most)};
    });
  }
  return hull;
}

using PairVisitor = absl::FunctionRef<bool(int, int)>;

// Visits each overlap of a rectangle in `first` with one in `second`, and reorders both lists.
bool for_each_overlap(std::span<Reach> first, std::span<Reach> second, PairVisitor visit) {
  const Reach hull = hull_of(first);
  const auto rest = std::partition(second.begin(), second.end(),
                                   [&](const Reach& reach) { return reach.overlaps(hull); });
  second = {second.begin(), rest};
  if (first.size() == 1 || second.empty()) {
    return std::ranges::all_of(second,
                               [&](const Reach& reach) { return visit(hull.index, reach.index); });
  }
  // The longer side is halved, unless it is an endless lane.
  const auto length = [&](int axis) { return hull.sides[axis].most - hull.sides[axis].least; };
  const int axis = length(1) > length(0) && length(1) < infinity ? 1 : 0;
  const std::size_t half = first.size() / 2;
  std::ranges::nth_element(first, first.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const Reach& reach) { return reach.sides[axis].least; });
  return for_each_overlap(first.first(half), second, visit) &&
         for_each_overlap(first.subspan(half), second, visit);
}

// Visits the pairs that may meet, of a box from each of two groups. The groups may be the same.
bool for_each_candidate(std::span<const MovingBox> boxes, std::span<const int> first,
                        std::span<const int> second, PairVisitor visit) {
  const double gain_x = boxes[first[0]].speed_x - boxes[second[0]].speed_x;
  const double gain_y = boxes[first[0]].speed_y - boxes[second[0]].speed_y;
  const bool are_same = gain_x == 0 && gain_y == 0;
  const auto reaches = [&](std::span<const int> group, double Interval::* ahead, double far) {
    std::vector<Reach> all;
    all.reserve(group.size());
    for (const int index : group) {
      const double along_x = are_same ? 1 : gain_x;
      Interval along = projection(boxes[index], along_x, gain_y);
      along.*ahead = are_same ? along.*ahead : far;
      all.push_back({{projection(boxes[index], -gain_y, along_x), along}, index});
    }
    return all;
  };
  std::vector<Reach> ones = reaches(first, &Interval::most, infinity);
  std::vector<Reach> twos = reaches(second, &Interval::least, -infinity);
  return for_each_overlap(
      ones, twos, [&](int one, int two) { return (are_same && one >= two) || visit(one, two); });
}

bool moves(const MovingBox& box) { return box.speed_x != 0 || box.speed_y != 0; }

// The same for all the boxes. Those that stand still are compared only with those beside them, and
// one that moves is first compared with the hull of them all.
bool for_each_candidate_of_few(std::span<const MovingBox> boxes, PairVisitor visit) {
  absl::InlinedVector<Reach, 64> still;
  absl::InlinedVector<int, few_moving_boxes> moving;
  for (int index = 0; index < std::ssize(boxes); ++index) {
    if (moves(boxes[index])) {
      moving.push_back(index);
    } else {
      still.push_back({{projection(boxes[index], 1, 0), projection(boxes[index], 0, 1)}, index});
    }
  }
  const auto west = [](const Reach& reach) { return reach.sides[0].least; };
  if (!std::ranges::is_sorted(still, {}, west)) {
    std::ranges::sort(still, {}, west);
  }
  for (auto* one = still.begin(); one != still.end(); ++one) {
    for (auto* two = one + 1; two != still.end() && west(*two) <= one->sides[0].most; ++two) {
      if (one->overlaps(*two) && !visit(one->index, two->index)) {
        return false;
      }
    }
  }
  const auto [columns, rows] = still.empty() ? Reach{}.sides : hull_of(still).sides;
  for (auto* one = moving.begin(); one != moving.end(); ++one) {
    const auto misses = [&](int other) { return visit(*one, other); };
    if (!std::all_of(one + 1, moving.end(), misses) ||
        (will_meet(boxes[*one], {0, 0, columns, rows}) &&
         !std::ranges::all_of(still, misses, &Reach::index))) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool for_each_meeting(std::span<const MovingBox> boxes, PairVisitor visit) {
  const auto visit_if_meeting = [&](int first, int second) {
    return !will_meet(boxes[first], boxes[second]) || visit(first, second);
  };
  if (boxes.size() <= few_boxes && std::ranges::count_if(boxes, moves) <= few_moving_boxes) {
    return for_each_candidate_of_few(boxes, visit_if_meeting);
  }
  std::map<std::pair<double, double>, std::vector<int>> groups;
  for (int index = 0; index < std::ssize(boxes); ++index) {
    groups[{boxes[index].speed_x, boxes[index].speed_y}].push_back(index);
  }
  for (auto first = groups.begin(); first != groups.end(); ++first) {
    for (auto second = first; second != groups.end(); ++second) {
      if (!for_each_candidate(boxes, first->second, second->second, visit_if_meeting)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace vivace::detail::inline objects
