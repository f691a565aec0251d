#pragma once

#include <absl/container/node_hash_map.h>

#include <bit>
#include <utility>
#include <vector>

#include "engine/states/bytes.hpp"

namespace vivace::detail::engine::states {

/// Cells at a byte each, in square tiles that exist only where they are needed.
class StatePlane {
 public:
  struct Tile {
    Box area;
    std::vector<std::uint8_t> cells;
    /// For the engine: the part that the next generation may change.
    Box due = empty_box;
    /// It holds every cell that is not dead, and perhaps more.
    Box live = empty_box;

    [[nodiscard]] Bytes bytes() { return {cells.data(), area.width(), area.least}; }
    [[nodiscard]] ConstBytes bytes() const { return {cells.data(), area.width(), area.least}; }
  };

  /// The side is a power of two.
  explicit StatePlane(int side) : shift_(std::countr_zero<unsigned>(side)) {}

  [[nodiscard]] std::size_t size() const { return tiles_.size(); }

  /// Calls `visit(tile, part)` for each part of `area` that may have cells.
  void for_each_live_part(const Box& area, auto&& visit) const {
    for_each_place(area, [&](Place place) {
      const auto found = tiles_.find(place);
      if (const Box part = found != tiles_.end() ? area.cut_to(found->second.live) : empty_box;
          !part.empty()) {
        visit(found->second, part);
      }
    });
  }

  /// Copies the cells of `area` that may not be dead.
  void read(const Box& area, Bytes to) const {
    for_each_live_part(
        area, [&](const Tile& tile, const Box& part) { copy_area(part, tile.bytes(), to); });
  }

  /// Calls `visit(tile, its part of the area)`, and first `before_growth()` if the tile is new.
  void cover(const Box& area, auto&& before_growth, auto&& visit) {
    for_each_place(area, [&](Place place) {
      auto found = tiles_.find(place);
      if (found == tiles_.end()) {
        before_growth();
        const std::int64_t side = std::int64_t{1} << shift_;
        const Box square = box_at(place.first * side, place.second * side, side, side);
        found = tiles_.emplace(place, Tile{square, std::vector<std::uint8_t>(side * side)}).first;
      }
      visit(found->second, area.cut_to(found->second.area));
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

  void for_each_place(const Box& area, auto&& visit) const {
    for (std::int64_t row = area.least.y >> shift_; row <= area.most.y >> shift_; ++row) {
      for (std::int64_t column = area.least.x >> shift_; column <= area.most.x >> shift_;
           ++column) {
        visit(Place{column, row});
      }
    }
  }

  int shift_;
  absl::node_hash_map<Place, Tile> tiles_;
};

}  // namespace vivace::detail::engine::states
