#include "run/torus_cells.hpp"

#include <absl/container/flat_hash_map.h>

#include "pattern/state_builder.hpp"
#include "pattern/states.hpp"
#include "support/integer.hpp"

namespace vivace::detail::run {
namespace {

// Sums and differences of a few such coordinates still fit in 64 bits.
constexpr std::int64_t widest_span = std::int64_t{1} << 58U;

/// Splits a move into what the origin takes, along an infinite side, and what is left for the
/// cells.
Cell split_move(Move move, const Lattice& lattice, TorusCells& cells) {
  lattice.reduce(move.dx, move.dy);
  const auto split = [](const Integer& along, bool is_infinite, Integer& origin) {
    origin += is_infinite ? along : 0;
    return is_infinite ? 0 : to_int64(along);
  };
  return {split(move.dx, lattice.size().x == 0, cells.origin_x),
          split(move.dy, lattice.size().y == 0, cells.origin_y)};
}

}  // namespace

std::optional<TorusCells> list_cells(const CellSet& cells, const Topology& grid,
                                     const Lattice& lattice) {
  const Bounds area = cells.bounds().value_or(Bounds{});
  if (area.width > widest_span || area.height > widest_span) {
    return std::nullopt;
  }
  TorusCells list{grid.width() == 0 ? area.x : 0, grid.height() == 0 ? area.y : 0};
  const Cell corner{to_int64(area.x - list.origin_x), to_int64(area.y - list.origin_y)};
  for_each_state_leaf(cells, area, [&](std::int64_t x, std::int64_t y, const StateLeaf& leaf) {
    leaf.layer(0).for_each_cell([&](int column, int row) {
      const Cell cell{corner.x + x + column, corner.y + y + row};
      list.cells.push_back(cell);
      if (const std::optional<Cell> image = lattice.mirror_image(cell)) {
        list.cells.push_back(*image);
      }
      list.states.resize(list.cells.size(), leaf.rows[row][column]);
    });
  });
  return list;
}

CellSet cell_set_of(const TorusCells& cells, const Lattice& lattice, int states) {
  StateBuilder builder(cells.origin_x, cells.origin_y, states, SIZE_MAX);
  for (std::size_t index = 0; index < cells.cells.size(); ++index) {
    if (const Cell cell = cells.cells[index]; lattice.is_on_grid(cell)) {
      builder.add_run(cell.x, cell.y, 1, cells.states[index]);
    }
  }
  return std::move(builder).finish();
}

// The first cell of `earlier` must have gone to one of `later`. A wrong choice nearly always fails
// within a few cells, if they are taken from all over the pattern.
std::optional<Move> move_between(const TorusCells& earlier, const TorusCells& later,
                                 const Lattice& lattice, Task& task) {
  const std::size_t count = earlier.cells.size();
  if (count != later.cells.size() || count == 0) {
    return std::nullopt;
  }
  absl::flat_hash_map<std::pair<std::int64_t, std::int64_t>, std::uint8_t> states;
  for (std::size_t index = 0; index < count; ++index) {
    states.emplace(reading_order(later.cells[index]), later.states[index]);
  }
  for (const Cell target : later.cells) {
    const Cell move{target.x - earlier.cells[0].x, target.y - earlier.cells[0].y};
    const auto arrives = [&](std::size_t index) {
      task.check();
      const Cell cell = earlier.cells[index];
      const auto found =
          states.find(reading_order(lattice.reduced({cell.x + move.x, cell.y + move.y})));
      return found != states.end() && found->second == earlier.states[index];
    };
    std::size_t tried = 0;
    while (tried < 2 * count && arrives(tried < count ? mix_bits(tried) % count : tried - count)) {
      ++tried;
    }
    if (tried == 2 * count) {
      return Move{later.origin_x - earlier.origin_x + move.x,
                  later.origin_y - earlier.origin_y + move.y};
    }
  }
  return std::nullopt;
}

TorusCells moved(TorusCells cells, Move move, const Lattice& lattice) {
  const Cell rest = split_move(std::move(move), lattice, cells);
  for (Cell& cell : cells.cells) {
    cell = lattice.reduced({cell.x + rest.x, cell.y + rest.y});
  }
  return cells;
}

std::optional<TorusCells> flown(const TorusCells& start, const Flight& flight, const Integer& time,
                                const Lattice& lattice) {
  const auto move_of = [&](const Cluster& cluster) {
    const Object& object = cluster.shape->object;
    const Integer periods = time / Integer(object.period());
    return Move{periods * object.shift.x, periods * object.shift.y};
  };
  TorusCells end{start.origin_x, start.origin_y};
  static_cast<void>(split_move(move_of(flight.clusters.front()), lattice, end));
  for (const Cluster& cluster : flight.clusters) {
    auto [x, y] = move_of(cluster);
    x -= end.origin_x - start.origin_x;
    y -= end.origin_y - start.origin_y;
    lattice.reduce(x, y);
    if (abs(x) > widest_span || abs(y) > widest_span) {
      return std::nullopt;
    }
    const Object& object = cluster.shape->object;
    object.add_cells(floor_modulo(time, object.period()),
                     {cluster.corner.x + to_int64(x), cluster.corner.y + to_int64(y)}, end.cells);
  }
  for (Cell& cell : end.cells) {
    cell = lattice.reduced(cell);
  }
  end.states.assign(end.cells.size(), 1);
  return end;
}

}  // namespace vivace::detail::run
