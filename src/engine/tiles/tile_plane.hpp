// The infinite plane as a set of 48 x 48 tiles, with a bit for each cell. A missing tile is empty.
//
// A tile's window is the 64 x 64 cells made of the tile and a margin of 8 cells from its
// neighbours. A round advances tiles by up to 8 generations. For each tile, the kernel copies the
// window, steps it, and keeps the middle. Each tile has two buffers. A round reads one buffer and
// writes the other, so tiles can be stepped in any order and on any thread.
//
// A tile is awake if the last round changed a cell in its window. Otherwise it sleeps and is not
// stepped, because another round of the same length would again change nothing. Nor would a round
// whose length is a multiple of that length. So with rounds of 8, objects of period 1, 2, 4 and 8
// all sleep.
//
// Invariants:
//   - Both buffers of a sleeping tile hold its cells.
//   - Tile 0 stands for every missing tile. It is empty, and is never stepped.
//   - An empty tile that sleeps is freed within a few rounds, and its id is used again.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/ships/patch.hpp"
#include "pattern/cell_set.hpp"
#include "support/page_array.hpp"
#include "support/workers.hpp"

namespace vivace::detail::engine::tiles {

class TilePlane final : public ships::PlaneOfSquares {
 public:
  /// What a tile costs: its buffers, links and map entry, and its four leaves in a snapshot.
  static constexpr std::size_t bytes_per_tile = 1800;

  /// Cell coordinates are relative to an origin of the caller's choice.
  TilePlane(const kernel::CompiledRule& rule, unsigned threads, std::size_t memory_bytes);

  /// Removes every cell, and keeps the memory.
  void clear();

  /// Throws LimitError.
  void add_cell(Cell cell);

  /// Adds the live cells of a leaf whose top-left cell is (x, y). Throws LimitError.
  void add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf);

  /// One round of 1 to `tile_margin` generations. On LimitError the cells are unchanged.
  void step(int parity, int generations);

  /// Whether more rounds of this length would change nothing.
  [[nodiscard]] bool is_at_rest(int generations) const;

  /// The tiles that the last round stepped.
  [[nodiscard]] std::size_t work() const { return stepped_.size(); }

  [[nodiscard]] std::size_t tile_count() const { return ids_.size(); }

  [[nodiscard]] std::uint64_t population() const;

  /// The bytes of the memory limit that are still free.
  [[nodiscard]] std::size_t room() const {
    return memory_bytes_ - std::min(memory_bytes_, tiles_.size() * bytes_per_tile + set_aside_);
  }

  /// Counts `bytes` of other data against the memory limit. Each call replaces the last.
  void set_aside(std::size_t bytes) { set_aside_ = bytes; }

  [[nodiscard]] bool all_within(const Box& box, Visitor visit) const override;
  void for_each_awake(absl::FunctionRef<void(Cell corner)> visit) const override;
  [[nodiscard]] ships::Patch patch_at(Cell corner) const override;
  void toggle(std::span<const Cell> cells) override;

  /// Visits each tile that may have live cells, with its top-left cell, in no particular order.
  void for_each_tile(
      absl::FunctionRef<void(Cell corner, const kernel::TileRows& rows)> visit) const;

  /// Visits the live cells in leaves whose corners are at multiples of 32. A leaf may be visited
  /// several times, with a part of its cells each time.
  void for_each_leaf(LeafVisitor visit) const;

  /// The rows of the tile that holds `cell`, to be changed. Throws LimitError.
  kernel::TileRows& edit(Cell cell);

 private:
  using TileId = std::uint32_t;
  using Place = std::pair<std::int64_t, std::int64_t>;

  struct Tile {
    std::array<kernel::TileRows, 2> buffers;
  };

  struct Links {
    Place place() const { return {column, row}; }

    /// The tile and its eight neighbours, in reading order. The middle entry is 0 if the id is
    /// free.
    std::array<TileId, kernel::tile_neighborhood> around;
    /// Bit i is set where `around[i]` is 0.
    std::uint16_t missing;
    /// The result of the tile's last step, as `Kernels::step_tile` gives it.
    std::uint16_t report;
    std::int64_t column;
    std::int64_t row;
  };

  TileId find_or_create(Place place);
  TileId allocate();
  void release(TileId id);
  [[nodiscard]] bool sleep_holds_for(int generations) const;
  void wake(TileId id, unsigned tiles);
  void wake_all();
  void wake_pending();
  void list_awake();
  void step_tiles(std::span<const TileId> ids, int parity, int generations);
  void free_empty_tiles();

  kernel::CompiledRule rule_;
  Workers workers_;
  std::size_t memory_bytes_;
  std::size_t set_aside_ = 0;
  PageArray<Tile> tiles_;
  PageArray<Links> links_;
  absl::flat_hash_map<Place, TileId> ids_;
  /// A box that holds every tile there has been since `clear`.
  Box reach_{};
  std::vector<TileId> free_ids_;
  /// A byte for each tile, so that threads can wake tiles with plain stores.
  std::vector<std::uint8_t> awake_;
  std::vector<TileId> stepped_;
  /// The first `growing_count_` are the tiles whose changes reach a missing neighbour.
  std::vector<TileId> growing_;
  std::size_t growing_count_ = 0;
  std::vector<TileId> edited_;
  int current_ = 0;
  /// The length of the last round, or 0 if nothing is known about which tiles may sleep.
  int last_generations_ = 0;
  bool at_rest_ = false;
  std::size_t work_since_freeing_ = 0;
};

}  // namespace vivace::detail::engine::tiles
