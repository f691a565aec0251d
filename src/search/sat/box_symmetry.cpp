#include "search/sat/box_symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "support/named.hpp"

namespace vivace::detail::sat {
namespace {

constexpr Orientation same{1, 0, 0, 1};
constexpr Orientation half_turn{-1, 0, 0, -1};
constexpr Orientation quarter_turn{0, -1, 1, 0};
constexpr Orientation mirror_x{-1, 0, 0, 1};
constexpr Orientation mirror_y{1, 0, 0, -1};
constexpr Orientation diagonal{0, 1, 1, 0};
constexpr Orientation other_diagonal{0, -1, -1, 0};

enum Side : std::uint8_t { even, odd, any };

struct NamedSymmetry {
  std::string_view name;
  // These two generate it.
  Orientation first;
  Orientation second;
  Side width;
  Side height;
};

constexpr auto named_symmetries = std::to_array<NamedSymmetry>({
    {"C1", same, same, any, any},
    {"C2_1", half_turn, same, odd, odd},
    {"C2_2", half_turn, same, even, odd},
    {"C2_4", half_turn, same, even, even},
    {"C4_1", quarter_turn, same, odd, odd},
    {"C4_4", quarter_turn, same, even, even},
    {"D2_+1", mirror_y, same, any, odd},
    {"D2_+2", mirror_y, same, any, even},
    {"D2_x", diagonal, same, any, any},
    {"D4_+1", mirror_x, mirror_y, odd, odd},
    {"D4_+2", mirror_x, mirror_y, even, odd},
    {"D4_+4", mirror_x, mirror_y, even, even},
    {"D4_x1", diagonal, half_turn, odd, odd},
    {"D4_x4", diagonal, half_turn, even, even},
    {"D8_1", quarter_turn, mirror_x, odd, odd},
    {"D8_4", quarter_turn, mirror_x, even, even},
});

// A lone mirror lies along the way that a ship goes.
NamedSymmetry facing(NamedSymmetry symmetry, Cell move) {
  if (symmetry.first == mirror_y && move.y != 0) {
    symmetry.first = mirror_x;
    std::swap(symmetry.width, symmetry.height);
  } else if (symmetry.first == diagonal && move.x != move.y) {
    symmetry.first = other_diagonal;
  }
  return symmetry;
}

std::vector<Orientation> group_of(const NamedSymmetry& symmetry) {
  std::vector<Orientation> group{same};
  for (std::size_t index = 0; index < group.size(); ++index) {
    for (const Orientation a : {symmetry.first, symmetry.second}) {
      const Orientation product = composed(a, group[index]);
      if (std::ranges::count(group, product) == 0) {
        group.push_back(product);
      }
    }
  }
  return group;
}

std::int64_t shortened(std::int64_t length, Side side) {
  return side == any || length % 2 == side ? length : length - 1;
}

}  // namespace

BoxSymmetry::BoxSymmetry(const SearchOptions& options) {
  const Cell move{options.dx, options.dy};
  const NamedSymmetry symmetry =
      facing(entry_named(named_symmetries, "symmetry", options.symmetry), move);
  group_ = group_of(symmetry);
  if (!allows(move)) {
    throw InputError(fmt::format("nothing with the symmetry {} can move by ({}, {})", symmetry.name,
                                 move.x, move.y));
  }
  const std::vector<Orientation> kept = symmetries_of(options.rule);
  if (std::ranges::any_of(group_, [&](auto m) { return std::ranges::count(kept, m) == 0; })) {
    throw InputError(fmt::format("the rule does not keep the symmetry {}", symmetry.name));
  }
  box_.width = shortened(options.width, symmetry.width);
  box_.height = shortened(options.height, symmetry.height);
  if (symmetry.first.xy != 0) {
    box_.width = box_.height = std::min(box_.width, box_.height);
  }
}

// Doubled, the middle of the box is whole.
Cells BoxSymmetry::orbit(Cell cell) const {
  const Cell middle{box_.width - 1, box_.height - 1};
  Cells images;
  for (const Orientation m : group_) {
    const Cell image = image_of({2 * cell.x - middle.x, 2 * cell.y - middle.y}, m);
    images.push_back({(image.x + middle.x) / 2, (image.y + middle.y) / 2});
  }
  return images;
}

bool BoxSymmetry::allows(Cell move) const {
  return std::ranges::all_of(group_, [&](Orientation m) { return image_of(move, m) == move; });
}

}  // namespace vivace::detail::sat
