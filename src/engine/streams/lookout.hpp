#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/ships/ship_kinds.hpp"
#include "pattern/square_store.hpp"

namespace vivace::detail {

/// Every live cell of a square is in one of these ships or boxes.
struct Sightings {
  std::vector<Ship> ships;
  std::vector<Box> matter;
  std::size_t leaves_read = 0;
};

/// Sorts the cells of a tree into small ships and matter, which is anything else. It goes district
/// by district, and gives up on each at its first sign of matter.
template <class Squares>
class Lookout {
 public:
  struct Options {
    int district_level = leaf_level;
    /// What is left after about this many leaves counts as matter.
    std::size_t most_leaves = 0;
    std::int64_t time = 0;
  };

  Lookout(const Squares& squares, ShipKinds& kinds, const Options& options)
      : squares_(squares), kinds_(kinds), options_(options) {}

  [[nodiscard]] Sightings look(int level, NodeId id, Cell corner) && {
    search(level, {0, 0, 0, 0, id, 0, 0, 0, 0}, corner);
    return std::move(seen_);
  }

 private:
  /// A square and the eight around it, in reading order.
  using Around = std::array<NodeId, 9>;

  void search(int level, const Around& around, Cell corner) {
    const bool is_tired = seen_.leaves_read >= options_.most_leaves;
    if (level > options_.district_level && !is_tired) {
      all_quarters(level, around, corner, [&](const Around& inner, Cell inner_corner) {
        search(level - 1, inner, inner_corner);
        return true;
      });
      return;
    }
    const std::size_t ships = seen_.ships.size();
    if (is_tired || !holds_only_ships(level, around, corner)) {
      seen_.ships.resize(ships);
      // A ship of this district may reach into others, which leave it to this one.
      const Box district = square_at(0, 0, std::int64_t{1} << level).moved(corner);
      seen_.matter.push_back(district.grown(Islet::max_side));
    }
  }

  bool holds_only_ships(int level, const Around& around, Cell corner) {
    if (level > leaf_level) {
      return all_quarters(level, around, corner, [&](const Around& inner, Cell inner_corner) {
        return holds_only_ships(level - 1, inner, inner_corner);
      });
    }
    const Box leaf = square_at(0, 0, leaf_side).moved(corner);
    return ++seen_.leaves_read <= options_.most_leaves &&
           patch_of(around, corner).for_each_islet([&](Cell /*cell*/, std::optional<Islet>& islet) {
             const ShipKind* const kind = islet ? kinds_.find(islet->image) : nullptr;
             if (!islet || kind == nullptr) {
               return false;
             }
             // A ship belongs to the leaf of its first cell.
             const Cell first{islet->corner.x + kind->phases[0][0].x, islet->corner.y};
             if (leaf.meets({first, first})) {
               seen_.ships.push_back({kind, islet->corner, options_.time});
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

  [[nodiscard]] Patch patch_of(const Around& around, Cell corner) const {
    Patch patch{corner, leaf_side, {}};
    std::uint64_t* next = patch.rows.data();
    for (int band = 0; band < 3; ++band) {
      const Leaf& west = squares_.leaf(around[3 * band]);
      const Leaf& middle = squares_.leaf(around[3 * band + 1]);
      const Leaf& east = squares_.leaf(around[3 * band + 2]);
      const int end = band == 2 ? tile_margin : leaf_side;
      for (int row = band == 0 ? leaf_side - tile_margin : 0; row < end; ++row) {
        *next++ = west.rows[row] >> (leaf_side - tile_margin) |
                  (middle.rows[row] | std::uint64_t{east.rows[row]} << leaf_side) << tile_margin;
      }
    }
    return patch;
  }

  const Squares& squares_;
  ShipKinds& kinds_;
  Options options_;
  Sightings seen_;
};

}  // namespace vivace::detail
