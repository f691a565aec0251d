#include "algebra/seams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algebra/morphology.hpp"
#include "pattern/states.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::algebra {
namespace {

using GridKind = Topology::Kind;

Transform transform_of(Orientation turn) {
  return static_cast<Transform>(std::ranges::find(square_orientations, turn) -
                                square_orientations.begin());
}

bool has_corners(const Topology& grid) {
  return grid.kind() == GridKind::sphere || grid.kind() == GridKind::cross_surface;
}

// The grid's rectangle and a margin. A tube's infinite side counts as one cell.
Bounds grid_with_margin(const Topology& grid, const Integer& columns, const Integer& rows) {
  const Bounds own = grid_bounds(grid);
  const Integer east = grid.width() == 0 ? Integer(0) : columns;
  const Integer south = grid.height() == 0 ? Integer(0) : rows;
  return {own.x - east, own.y - south, std::max<Integer>(own.width, 1) + 2 * east,
          std::max<Integer>(own.height, 1) + 2 * south};
}

// The cells within `area`, which along a tube has no end.
CellSet cropped_on(const Topology& grid, const CellSet& cells, Bounds area, Task& task) {
  const Bounds live = cells.bounds().value_or(Bounds{});
  if (grid.width() == 0) {
    area = {live.x, area.y, live.width, area.height};
  } else if (grid.height() == 0) {
    area = {area.x, live.y, area.width, live.height};
  }
  return cells.cropped(area, task);
}

// A copy of the grid: its cells are turned, and then moved.
struct GridCopy {
  Orientation turn = no_turn;
  Cell move{};

  // The copy that lies beside this one as `next` lies beside the grid.
  [[nodiscard]] GridCopy then(const GridCopy& next) const {
    const Cell step = image_of(next.move, turn);
    return {composed(turn, next.turn), {move.x + step.x, move.y + step.y}};
  }

  [[nodiscard]] GridCopy inverse() const {
    const Orientation back{turn.xx, turn.yx, turn.xy, turn.yy};
    return {back, image_of({-move.x, -move.y}, back)};
  }

  [[nodiscard]] Bounds of(const Bounds& area) const {
    const Bounds turned = pattern::transformed(area, transform_of(turn));
    return {turned.x + move.x, turned.y + move.y, turned.width, turned.height};
  }

  [[nodiscard]] CellSet of(const CellSet& cells, Task& task) const {
    return pattern::transformed(cells, transform_of(turn), task).translated(move.x, move.y, task);
  }
};

// How the cells that are seen across the left and right edges, or the other two, are turned.
Transform turn_across(const Topology& grid, bool is_sideways) {
  if (grid.kind() == GridKind::sphere) {
    return is_sideways ? Transform::rotate_90 : Transform::rotate_270;
  }
  // A Klein bottle's name has a star by the side that is twisted.
  const std::string name = grid.name();
  const bool is_twisted =
      grid.kind() == GridKind::cross_surface ||
      (grid.kind() == GridKind::klein_bottle && is_sideways == (name.find('*') > name.find(',')));
  if (!is_twisted) {
    return Transform::identity;
  }
  return is_sideways ? Transform::flip_y : Transform::flip_x;
}

// The copy beyond each joined edge.
std::vector<GridCopy> adjacent_copies(const Topology& grid) {
  const Cell first{-(grid.width() / 2), -(grid.height() / 2)};
  std::vector<GridCopy> copies;
  for (const Cell step :
       {Cell{-1, 0}, Cell{grid.width(), 0}, Cell{0, -1}, Cell{0, grid.height()}}) {
    const Cell place{first.x + step.x, first.y + step.y};
    if (const Cell seen = grid.resolve(place).value_or(place); seen != place) {
      const Orientation turn = orientation_of(turn_across(grid, step.x != 0));
      const Cell turned = image_of(seen, turn);
      copies.push_back({turn, {place.x - turned.x, place.y - turned.y}});
    }
  }
  return copies;
}

// Every copy but the grid itself that overlaps `area`, with the part that does.
std::vector<std::pair<GridCopy, Bounds>> copies_within(const Topology& grid, const Bounds& area) {
  const Bounds own = grid_with_margin(grid, 0, 0);
  // Where an edge has a shift, the way to a copy may lead through one that is outside the area.
  const Bounds walked{area.x - own.width, area.y - own.height, area.width + 2 * own.width,
                      area.height + 2 * own.height};
  const std::vector<GridCopy> steps = adjacent_copies(grid);
  std::set<std::pair<Integer, Integer>> corners{{own.x, own.y}};
  std::vector<std::pair<GridCopy, Bounds>> copies;
  for (std::vector<GridCopy> open(1); !open.empty();) {
    const GridCopy from = open.back();
    open.pop_back();
    for (const GridCopy& step : steps) {
      const GridCopy copy = from.then(step);
      const Bounds place = copy.of(own);
      if (intersection(place, walked) && corners.emplace(place.x, place.y).second) {
        open.push_back(copy);
        if (const std::optional<Bounds> part = intersection(place, area)) {
          copies.emplace_back(copy, *part);
        }
      }
    }
  }
  return copies;
}

CellSet seen_beyond(const CellSet& cells, const Topology& grid, const Bounds& area, Task& task) {
  CellSet seen;
  for (const auto& [copy, part] : copies_within(grid, area)) {
    const CellSet own = cropped_on(grid, cells, copy.inverse().of(part), task);
    seen = combined(seen, copy.of(own, task), Operation::bit_or, task);
  }
  return seen;
}

// The moves that put the top-left cell of `shape` within `area`.
Quadtree moves_into(const Bounds& area, const Quadtree& moves, const Bounds& shape,
                    const Topology& grid, Task& task) {
  return cropped_on(grid, moves, {area.x - shape.x, area.y - shape.y, area.width, area.height},
                    task)
      .tree(task);
}

}  // namespace

CellSet unfolded(const CellSet& cells, const Topology& grid, const Bounds& size, Task& task) {
  const Bounds area = grid_with_margin(grid, size.width, size.height);
  return combined(cells, seen_beyond(cells, grid, area, task), Operation::bit_or, task);
}

CellSet folded(const CellSet& cells, const Topology& grid, Task& task) {
  // What begins in the grid may end a whole lap beyond it.
  const Bounds area = grid_with_margin(grid, 2 * grid.width(), 2 * grid.height());
  if (cropped_on(grid, cells, area, task).population() != cells.population()) {
    throw InputError("the replacement lies too far from the needle to wrap round the grid");
  }
  CellSet inside = cropped_on(grid, cells, grid_with_margin(grid, 0, 0), task);
  for (const auto& [copy, part] : copies_within(grid, area)) {
    inside = combined(inside, copy.inverse().of(cropped_on(grid, cells, part, task), task),
                      Operation::bit_or, task);
  }
  return inside;
}

bool crosses_seam(const CellSet& cells, const Topology& grid, Task& task) {
  const CellSet seen = seen_beyond(cells, grid, grid_with_margin(grid, 1, 1), task);
  return !seen.empty() &&
         !combined(halo_of(seen.tree(task), task), cells.tree(task), Operation::bit_and, task)
              .empty();
}

Quadtree distinct_moves(const Quadtree& moves, const Bounds& shape, const Topology& grid,
                        Task& task) {
  const Bounds own = grid_with_margin(grid, 0, 0);
  if (grid.kind() != GridKind::sphere) {
    return moves_into(own, moves, shape, grid, task);
  }
  // A sphere's bottom edge is its right one, and its left edge is its top one.
  const Bounds to_the_right{own.x, own.y, own.width, own.height - shape.height + 1};
  const Bounds over_the_top{own.x, own.y - shape.height + 1, own.width, shape.height - 1};
  return combined(moves_into(to_the_right, moves, shape, grid, task),
                  moves_into(over_the_top, moves, shape, grid, task), Operation::bit_or, task);
}

void require_clear_of_corners(const Quadtree& moves, const Bounds& shape, const Topology& grid,
                              std::string_view what, Task& task) {
  if (!has_corners(grid)) {
    return;
  }
  const Bounds own = grid_bounds(grid);
  for (const int down : {0, 1}) {
    for (const int across : {0, 1}) {
      const Bounds around{own.x + across * own.width - shape.width + 1,
                          own.y + down * own.height - shape.height + 1, shape.width - 1,
                          shape.height - 1};
      if (!moves_into(around, moves, shape, grid, task).empty()) {
        throw InputError(fmt::format(
            "{} lies round a corner of the grid {}, and so overlaps itself", what, grid.name()));
      }
    }
  }
}

Topology transformed(const Topology& grid, Transform transform) {
  const Orientation turn = orientation_of(transform);
  const bool swaps_sides = turn.xx == 0;
  // Whether one axis alone changes its direction.
  const bool reverses_shift = (turn.xx + turn.xy) != (turn.yx + turn.yy);
  std::string name = grid.name();
  const std::size_t shift = name.find_first_of("+-");
  const bool reverses_twist = turn_across(grid, true) == Transform::identity
                                  ? turn.xx + turn.yx < 0
                                  : turn.xy + turn.yy < 0;
  if ((grid.kind() == GridKind::sphere && reverses_shift) ||
      (grid.kind() == GridKind::klein_bottle && shift != std::string::npos && reverses_twist)) {
    throw InputError(fmt::format("{} would join the edges of {} in a way that no grid has",
                                 transform_name(transform), name));
  }
  if (grid.kind() == GridKind::torus && shift != std::string::npos && reverses_shift) {
    name[shift] = name[shift] == '+' ? '-' : '+';
  }
  if (const std::size_t comma = name.find(','); swaps_sides && comma != std::string::npos) {
    name = fmt::format("{}{},{}", name.substr(0, 2), name.substr(comma + 1),
                       name.substr(2, comma - 2));
  }
  return Topology(name);
}

}  // namespace vivace::detail::algebra
