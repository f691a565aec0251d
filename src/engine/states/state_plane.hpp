#pragma once

#include <absl/container/node_hash_map.h>

#include <bit>
#include <utility>
#include <vector>

#include "engine/states/area.hpp"

namespace vivace::detail {

/// Cells at a byte each, in square tiles that exist only where they are needed.
class StatePlane {
 public:
  struct Tile {
    Area area;
    std::vector<std::uint8_t> cells;
    /// For the engine: the part that the next generation may change.
    Area due{};

    [[nodiscard]] Bytes bytes() { return {cells.data(), area.width(), {area.west, area.north}}; }
    [[nodiscard]] ConstBytes bytes() const {
      return {cells.data(), area.width(), {area.west, area.north}};
    }
  };

  /// The side is a power of two.
  explicit StatePlane(int side) : shift_(std::countr_zero<unsigned>(side)) {}

  [[nodiscard]] std::size_t size() const { return tiles_.size(); }

  /// Copies the cells of `area`, where there are tiles.
  void read(const Area& area, Bytes to) const {
    for_each_place(area, [&](Place place) {
      if (const auto found = tiles_.find(place); found != tiles_.end()) {
        copy_area(area.within(found->second.area), found->second.bytes(), to);
      }
    });
  }

  /// Calls `visit(tile, its part of the area)`, and first `before_growth()` if the tile is new.
  void cover(const Area& area, auto&& before_growth, auto&& visit) {
    for_each_place(area, [&](Place place) {
      auto found = tiles_.find(place);
      if (found == tiles_.end()) {
        before_growth();
        const std::int64_t side = std::int64_t{1} << shift_;
        const Area square = Area{0, 0, side, side}.moved(place.first * side, place.second * side);
        found = tiles_.emplace(place, Tile{square, std::vector<std::uint8_t>(side * side)}).first;
      }
      visit(found->second, area.within(found->second.area));
    });
  }

  void for_each_tile(auto&& visit) const {
    for (const auto& [place, tile] : tiles_) {
      visit(tile);
    }
  }

  void drop_empty_tiles() {
    absl::erase_if(tiles_, [](const auto& entry) {
      const std::vector<std::uint8_t>& cells = entry.second.cells;
      return cells[0] == 0 && std::memcmp(cells.data(), cells.data() + 1, cells.size() - 1) == 0;
    });
  }

 private:
  using Place = std::pair<std::int64_t, std::int64_t>;

  void for_each_place(const Area& area, auto&& visit) const {
    for (std::int64_t row = area.north >> shift_; row <= (area.south - 1) >> shift_; ++row) {
      for (std::int64_t column = area.west >> shift_; column <= (area.east - 1) >> shift_;
           ++column) {
        visit(Place{column, row});
      }
    }
  }

  int shift_;
  absl::node_hash_map<Place, Tile> tiles_;
};

}  // namespace vivace::detail
