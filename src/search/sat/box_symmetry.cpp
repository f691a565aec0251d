#include "search/sat/box_symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "objects/symmetry.hpp"
#include "support/named.hpp"

namespace vivace::detail::search::sat {
namespace {

// A lone mirror lies along the way that a ship goes.
Symmetry facing(const Symmetry& symmetry, Cell move) {
  const bool lies_across = (symmetry.first == mirror_y && move.y != 0) ||
                           (symmetry.first == diagonal_mirror && move.x != move.y);
  return lies_across ? symmetry.turned() : symmetry;
}

std::int64_t shortened(std::int64_t length, Symmetry::Side side) {
  return side == Symmetry::any || length % 2 == side ? length : length - 1;
}

}  // namespace

BoxSymmetry::BoxSymmetry(const SearchOptions& options, bool is_turned) {
  const Cell move{options.dx, options.dy};
  const Symmetry& named = entry_named(named_symmetries, "symmetry", options.symmetry);
  const Symmetry symmetry = is_turned && move == Cell{} ? named.turned() : facing(named, move);
  group_ = symmetry.group();
  if (!allows(move)) {
    throw InputError(fmt::format("nothing with the symmetry {} can move by ({}, {})", symmetry.name,
                                 move.x, move.y));
  }
  const std::vector<Orientation> kept = symmetries_of(options.rule);
  if (std::ranges::any_of(group_, [&](auto m) { return std::ranges::count(kept, m) == 0; })) {
    throw InputError(fmt::format("the rule does not keep the symmetry {}", symmetry.name));
  }
  const std::int64_t width = shortened(options.width, symmetry.width);
  const std::int64_t height = shortened(options.height, symmetry.height);
  const bool is_square = symmetry.first.xy != 0;
  box_ = is_square ? box_at(0, 0, std::min(width, height), std::min(width, height))
                   : box_at(0, 0, width, height);
}

Cells BoxSymmetry::orbit(Cell cell) const {
  Cells images;
  for (const Orientation m : group_) {
    images.push_back(image_about(cell, m, box_.most));
  }
  return images;
}

bool BoxSymmetry::allows(Cell move) const {
  return std::ranges::all_of(group_, [&](Orientation m) { return image_of(move, m) == move; });
}

}  // namespace vivace::detail::search::sat
