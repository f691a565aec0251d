#include "engine/hashlife/surface.hpp"

#include <algorithm>
#include <bit>

#include "pattern/tree_algebra.hpp"
#include "rule/family.hpp"
#include "rule/joints.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

// Void spreads by one cell a generation, but in whole leaves. It can gain one leaf where the copies
// are cut off, and one more in a short step. So the copies reach this much further.
constexpr int void_margin = 2 * leaf_side;

// If a side is longer than this many aligned squares, the larger squares that the copies form are
// mostly new.
constexpr std::int64_t most_aligned_squares = 64;

Integer& start_of(Bounds& area, int axis) { return axis == 0 ? area.x : area.y; }

bool commutes(const Rule& rule, Transform transform) {
  const Bounds east = transformed(Bounds{1, 0, 1, 1}, transform);
  const Bounds south = transformed(Bounds{0, 1, 1, 1}, transform);
  return std::ranges::any_of(symmetries_of(rule), [&](const Orientation& turn) {
    return east.x == turn.xx && east.y == turn.yx && south.x == turn.xy && south.y == turn.yy;
  });
}

// The pattern must lie in the middle quarter of the side, and cross at most an eighth of it.
int frame_level(int level, const Integer& generations) {
  const int frame = std::max(level, bit_length(generations)) + 2;
  require_tree_level(frame - 1);
  return frame;
}

}  // namespace

Surface::Surface(const Topology& grid, int scale)
    : grid_(grid), scale_(scale), size_{grid.width(), grid.height()} {
  using enum Transform;
  if (grid.kind() == Topology::Kind::torus) {
    const Cell skew = skew_of_torus(grid);
    skew_ = {skew.y, skew.x};
  } else if (grid.kind() == Topology::Kind::klein_bottle) {
    sheets_ = {twists_rows(grid) ? Sheet{0, 1, flip_x} : Sheet{1, 0, flip_y}};
  } else if (grid.kind() == Topology::Kind::cross_surface) {
    sheets_ = {{1, 0, flip_y}, {0, 1, flip_x}, {1, 1, rotate_180}};
  } else if (grid.kind() == Topology::Kind::sphere) {
    sheets_ = {{1, 0, rotate_90}, {0, 1, rotate_270}, {1, 1, rotate_180}};
  }
  if (!sheets_.empty()) {
    size_ = {size_[0] << sheets_.back().column, size_[1] << sheets_.back().row};
  }
  size_ = {size_[0] * scale, size_[1] * scale};
  skew_ = {skew_[0] * scale, skew_[1] * scale};
}

std::string Surface::needs(const Rule& rule) const {
  if (!is_two_state(rule)) {
    return sheets_.empty() ? "" : "a two-state rule on the grid " + grid_.name();
  }
  if (std::ranges::all_of(sheets_, [&](Sheet sheet) { return commutes(rule, sheet.transform); })) {
    return "";
  }
  const std::string change = grid_.kind() == Topology::Kind::sphere ? "turned" : "mirrored";
  return "a rule that stays the same when " + change +
         ", as cells are when they cross an edge of " + grid_.name();
}

Quadtree Surface::unfolded(const Quadtree& tree, Task& task) const {
  Quadtree all = tree;
  for (const auto& [column, row, transform] : sheets_) {
    Bounds place = grid_bounds(grid_);
    place.x += column * place.width;
    place.y += row * place.height;
    // The grid's cell that appears at the sheet's top-left corner says where to move the turned
    // copy. On a Klein bottle with a shift, one line of the sheet wraps round, so the copy is
    // placed twice.
    const Cell seen = grid_.resolve({to_int64(place.x), to_int64(place.y)}).value_or(Cell{});
    const Bounds first = transformed(Bounds{seen.x, seen.y, 1, 1}, transform);
    const Quadtree turned = transformed(tree, transform, task);
    for (const int lap : {0, 1}) {
      const Quadtree moved = translated(turned, place.x - first.x + lap * row * place.width,
                                        place.y - first.y + lap * column * place.height, task);
      all = combined(all, pattern::cropped(moved, place, task), Operation::bit_or, task);
    }
  }
  return all;
}

Quadtree Surface::folded(const Quadtree& tree, Task& task) const {
  return sheets_.empty() ? tree : pattern::cropped(tree, grid_bounds(grid_), task);
}

// The rectangle of all the sheets, with a margin. An infinite side reaches well beyond a square of
// `level`.
Bounds Surface::area(const Integer& margin, int level) const {
  Bounds area = area_of(level + 1);
  if (size_[0] != 0) {
    area.x = -(grid_.width() / 2) * scale_ - margin;
    area.width = size_[0] + 2 * margin;
  }
  if (size_[1] != 0) {
    area.y = -(grid_.height() / 2 + root_center_y) * scale_ - margin;
    area.height = size_[1] + 2 * margin;
  }
  return area;
}

// Whether the copies line up with the tree's squares. They then share all but the largest squares,
// and cost almost nothing.
bool Surface::is_aligned() const {
  const std::int64_t all = size_[0] | size_[1] | skew_[0] | skew_[1];
  const std::int64_t unit = all & -all;
  return unit >= leaf_side && std::max(size_[0], size_[1]) <= unit * most_aligned_squares;
}

std::optional<Integer> Surface::longest_step() const {
  if (grid_.kind() == Topology::Kind::plane || !grid_.is_finite()) {
    return std::nullopt;
  }
  // With a step of a quarter of the side, copies that do not line up add about half to the work.
  const std::uint64_t side = std::bit_floor<std::uint64_t>(std::max(size_[0], size_[1]));
  return Integer((is_aligned() ? side : std::max<std::uint64_t>(side / 4, void_margin)) / scale_);
}

// Moves `square` along an axis by `periods` times the torus's size, and keeps what lands within the
// margin.
Square Surface::copy(SquareEditor& editor, Square square, int axis, const Integer& periods,
                     const Integer& margin) const {
  const Integer along = periods * size_[axis];
  Bounds source = area(margin, square.level);
  start_of(source, axis) -= along;
  const Square piece = editor.cropped(square, source);
  const auto moved = [&](const Integer& aside) {
    return axis == 0 ? editor.shifted(piece, along, aside) : editor.shifted(piece, aside, along);
  };
  if (skew_[axis] == 0) {
    return moved(0);
  }
  const std::int64_t aside = floor_modulo(periods * skew_[axis], size_[1 - axis]);
  const Square both = editor.toggled(moved(aside), moved(aside - size_[1 - axis]));
  Bounds strip = area(0, both.level);
  const Bounds whole = area_of(both.level);
  (axis == 0 ? std::tie(strip.x, strip.width) : std::tie(strip.y, strip.height)) =
      std::tie(whole.x, whole.width);
  return editor.cropped(both, strip);
}

// Each pass triples the copies along an axis. A shifted axis goes first, while its copies can still
// wrap round the other axis.
Square Surface::tiled(SquareEditor& editor, Square root, const Integer& margin) const {
  for (const int axis : skew_[0] != 0 ? std::array{0, 1} : std::array{1, 0}) {
    for (Integer count = 1; size_[axis] != 0 && count / 2 * size_[axis] < margin; count *= 3) {
      root = editor.toggled(root, editor.toggled(copy(editor, root, axis, count, margin),
                                                 copy(editor, root, axis, -count, margin)));
    }
  }
  return root;
}

Square Surface::framed(SquareEditor& editor, Square root, Integer generations) const {
  generations *= scale_;
  const int plane_level = frame_level(root.level, generations);
  if (grid_ == Topology() || editor.cropped(root, area(-generations, root.level)) == root) {
    return editor.padded(root, plane_level);
  }
  if (grid_.kind() == Topology::Kind::plane) {
    return editor.walled(editor.padded(root, plane_level), area(1, plane_level));
  }
  const int level = std::max(plane_level, bit_length(std::max(size_[0], size_[1])) + 3);
  const Integer margin = is_aligned() ? power_of_two(level) : generations + void_margin;
  const Square copies =
      editor.padded(editor.cropped(tiled(editor, root, margin), area_of(level)), level);
  return is_aligned() ? copies : editor.voided(copies, area(margin, level));
}

Square Surface::unframed(SquareEditor& editor, Square result) const {
  if (grid_ == Topology()) {
    return editor.shrunk(result);
  }
  return editor.cropped(result, area(grid_.kind() == Topology::Kind::plane ? 1 : 0, result.level));
}

}  // namespace vivace::detail::engine::hashlife
