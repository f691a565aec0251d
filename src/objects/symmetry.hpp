// The symmetries that a pattern can have on the square grid, by apgsearch's names.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "objects/cells.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::inline objects {

struct Symmetry {
  /// The number of cells along a side of a symmetric pattern's box. If it is even, then the centre
  /// of the symmetry lies between two cells.
  enum Side : std::uint8_t { even, odd, any };

  std::string_view name;
  /// These two generate the group.
  Orientation first;
  Orientation second;
  Side width;
  Side height;

  /// Every turn and reflection that it has, the identity first.
  [[nodiscard]] std::vector<Orientation> group() const;

  /// The same symmetry with its one mirror at right angles, or with its width and height swapped.
  [[nodiscard]] Symmetry turned() const;
};

/// Each comes after all that it contains.
inline constexpr auto named_symmetries = std::to_array<Symmetry>({
    {"C1", no_turn, no_turn, Symmetry::any, Symmetry::any},
    {"C2_1", half_turn, no_turn, Symmetry::odd, Symmetry::odd},
    {"C2_2", half_turn, no_turn, Symmetry::even, Symmetry::odd},
    {"C2_4", half_turn, no_turn, Symmetry::even, Symmetry::even},
    {"C4_1", quarter_turn, no_turn, Symmetry::odd, Symmetry::odd},
    {"C4_4", quarter_turn, no_turn, Symmetry::even, Symmetry::even},
    {"D2_+1", mirror_y, no_turn, Symmetry::any, Symmetry::odd},
    {"D2_+2", mirror_y, no_turn, Symmetry::any, Symmetry::even},
    {"D2_x", diagonal_mirror, no_turn, Symmetry::any, Symmetry::any},
    {"D4_+1", mirror_x, mirror_y, Symmetry::odd, Symmetry::odd},
    {"D4_+2", mirror_x, mirror_y, Symmetry::even, Symmetry::odd},
    {"D4_+4", mirror_x, mirror_y, Symmetry::even, Symmetry::even},
    {"D4_x1", diagonal_mirror, half_turn, Symmetry::odd, Symmetry::odd},
    {"D4_x4", diagonal_mirror, half_turn, Symmetry::even, Symmetry::even},
    {"D8_1", quarter_turn, mirror_x, Symmetry::odd, Symmetry::odd},
    {"D8_4", quarter_turn, mirror_x, Symmetry::even, Symmetry::even},
});

/// The image of a cell about a centre. The centre is given doubled, so that it is whole.
constexpr Cell image_about(Cell cell, Orientation m, Cell twice_center) {
  const Cell image = image_of({2 * cell.x - twice_center.x, 2 * cell.y - twice_center.y}, m);
  return {(image.x + twice_center.x) / 2, (image.y + twice_center.y) / 2};
}

/// Whether one of the orientations turns `cells` into `shape`, whose corner is at (0, 0).
bool is_image_of(const Cells& shape, const Cells& cells, std::span<const Orientation> orientations);

/// The largest symmetry that a shape has, of those that consist of `allowed` orientations.
std::string_view symmetry_of(const Cells& shape, std::span<const Orientation> allowed);

}  // namespace vivace::detail::inline objects
