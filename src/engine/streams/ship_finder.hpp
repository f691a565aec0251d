#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/ships/ship_kinds.hpp"
#include "pattern/square_store.hpp"

namespace vivace::detail::engine::streams {

/// Every live cell of the square that was searched is in one of these ships or obstacles.
struct FoundShips {
  std::vector<ships::Ship> ships;
  std::vector<Box> obstacles;
  std::size_t leaves_read = 0;
};

/// Sorts the cells of a tree into small ships and obstacles. It searches one region at a time,
/// where a region is a square of `region_level`. As soon as a region shows anything but a ship, the
/// whole region becomes an obstacle.
template <class Squares>
class ShipFinder {
 public:
  struct Options {
    int region_level = leaf_level;
    /// After about this many leaves, all that has not been searched becomes obstacles.
    std::size_t most_leaves = 0;
    std::int64_t time = 0;
  };

  ShipFinder(const Squares& squares, ships::ShipKinds& kinds, const Options& options)
      : squares_(squares), kinds_(kinds), options_(options) {}

  [[nodiscard]] FoundShips look(int level, NodeId id, Cell corner) && {
    search(level, {0, 0, 0, 0, id, 0, 0, 0, 0}, corner);
    return std::move(seen_);
  }

 private:
  /// A square and the eight around it, in reading order.
  using Around = std::array<NodeId, 9>;

  void search(int level, const Around& around, Cell corner) {
    const bool is_over_budget = seen_.leaves_read >= options_.most_leaves;
    if (level > options_.region_level && !is_over_budget) {
      all_quarters(level, around, corner, [&](const Around& inner, Cell inner_corner) {
        search(level - 1, inner, inner_corner);
        return true;
      });
      return;
    }
    const std::size_t ships = seen_.ships.size();
    if (is_over_budget || !holds_only_ships(level, around, corner)) {
      seen_.ships.resize(ships);
      // A ship that belongs to this region may reach into its neighbours, which do not list the
      // ship.
      const Box region = ships::square_at(0, 0, std::int64_t{1} << level).moved(corner);
      seen_.obstacles.push_back(region.grown(ships::IsolatedShape::max_side));
    }
  }

  bool holds_only_ships(int level, const Around& around, Cell corner) {
    if (level > leaf_level) {
      return all_quarters(level, around, corner, [&](const Around& inner, Cell inner_corner) {
        return holds_only_ships(level - 1, inner, inner_corner);
      });
    }
    const Box leaf = ships::square_at(0, 0, leaf_side).moved(corner);
    return ++seen_.leaves_read <= options_.most_leaves &&
           patch_of(around, corner)
               .for_each_isolated_shape([&](Cell /*cell*/,
                                            std::optional<ships::IsolatedShape>& shape) {
                 const ships::ShipKind* const kind = shape ? kinds_.find(shape->image) : nullptr;
                 if (!shape || kind == nullptr) {
                   return false;
                 }
                 // A ship belongs to the leaf of its first cell.
                 const Cell first{shape->corner.x + kind->phases[0][0].x, shape->corner.y};
                 if (leaf.meets({first, first})) {
                   seen_.ships.push_back({kind, shape->corner, options_.time});
                 }
                 return true;
               });
  }

  // Whether `holds(around, corner)` for each quarter that has cells.
  bool all_quarters(int level, const Around& around, Cell corner, auto&& holds) const {
    const auto at = [&](int column, int row) {
      return squares_.children(around[row / 2 * 3 + column / 2])[row % 2 * 2 + column % 2];
    };
    const std::int64_t half = std::int64_t{1} << (level - 1);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int x = 2 + quarter % 2;
      const int y = 2 + quarter / 2;
      if (at(x, y) != 0 &&
          !holds(Around{at(x - 1, y - 1), at(x, y - 1), at(x + 1, y - 1), at(x - 1, y), at(x, y),
                        at(x + 1, y), at(x - 1, y + 1), at(x, y + 1), at(x + 1, y + 1)},
                 Cell{corner.x + quarter % 2 * half, corner.y + quarter / 2 * half})) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] ships::Patch patch_of(const Around& around, Cell corner) const {
    ships::Patch patch{corner, leaf_side, {}};
    std::uint64_t* next = patch.rows.data();
    for (int band = 0; band < 3; ++band) {
      const Leaf& west = squares_.leaf(around[3 * band]);
      const Leaf& middle = squares_.leaf(around[3 * band + 1]);
      const Leaf& east = squares_.leaf(around[3 * band + 2]);
      const int end = band == 2 ? kernel::tile_margin : leaf_side;
      for (int row = band == 0 ? leaf_side - kernel::tile_margin : 0; row < end; ++row) {
        *next++ = west.rows[row] >> (leaf_side - kernel::tile_margin) |
                  (middle.rows[row] | std::uint64_t{east.rows[row]} << leaf_side)
                      << kernel::tile_margin;
      }
    }
    return patch;
  }

  const Squares& squares_;
  ships::ShipKinds& kinds_;
  Options options_;
  FoundShips seen_;
};

}  // namespace vivace::detail::engine::streams
