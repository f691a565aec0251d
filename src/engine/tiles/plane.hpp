// Cells on the infinite plane, held in whichever way steps them fastest:
//
//   - in a BlockPlane, while few blocks are awake, if the options allow any;
//   - from then on in a TilePlane;
//   - and in a Fleet, for the ships that it has lifted out of either.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/tiles/block_plane.hpp"
#include "engine/tiles/fleet.hpp"
#include "engine/tiles/tile_plane.hpp"

namespace vivace::detail {

/// Coordinates are relative to an origin of the caller's choice. A call that throws LimitError
/// leaves the cells exactly those of `time()`.
class Plane {
 public:
  struct Options {
    unsigned threads = 1;
    std::size_t memory_bytes = SIZE_MAX;
    std::size_t most_awake_blocks = 0;
    bool lifts_ships = true;
  };

  /// Up to how many awake blocks beat tiles on a long run under this rule.
  [[nodiscard]] static std::size_t awake_blocks_for(const CompiledRule& rule);

  Plane(const CompiledRule& rule, const Options& options);

  /// Removes every cell, keeps the memory, and starts again at time 0, whose generation has this
  /// parity. Cells can be added until the first step.
  void clear(int parity);

  /// Fastest in reading order.
  void add_cells(std::span<const Cell> cells);

  /// Adds the live cells of a leaf whose top-left cell is (x, y).
  void add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf);

  /// A round of 1 to `tile_margin` generations.
  void step(int generations);

  /// One generation that the caller makes, on a plane with no blocks and no lifting.
  void step_tiles_by(absl::FunctionRef<void(TilePlane& tiles, int parity)> step);

  [[nodiscard]] const TilePlane& tiles() const { return tiles_; }
  [[nodiscard]] const Fleet& fleet() const { return fleet_; }
  [[nodiscard]] bool is_in_blocks() const { return is_in_blocks_; }

  [[nodiscard]] std::int64_t time() const { return time_; }

  /// Whether more whole rounds would change nothing.
  [[nodiscard]] bool is_at_rest() const;

  /// What the last round took, in tiles.
  [[nodiscard]] std::size_t work() const;

  /// About how many leaves `for_each_leaf` gives.
  [[nodiscard]] double leaf_estimate() const;

  /// What the memory limit leaves beside the cells.
  [[nodiscard]] std::size_t room() const;

  [[nodiscard]] std::uint64_t population() const;

  /// Leaves may overlap, and lie anywhere.
  void for_each_leaf(LeafVisitor visit) const;

  /// In no particular order.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// All cells are in the squares of these patches, or in the fleet.
  void for_each_patch(absl::FunctionRef<void(const Patch&)> visit) const;

 private:
  [[nodiscard]] int parity() const { return static_cast<int>((first_parity_ + time_) % 2); }
  void for_each_block(LeafVisitor visit) const;
  void leave_blocks_if_many();
  void survey();

  Options options_;
  std::size_t most_blocks_;
  BlockPlane blocks_;
  TilePlane tiles_;
  Fleet fleet_;
  bool is_in_blocks_ = false;
  int first_parity_ = 0;
  std::int64_t time_ = 0;
};

}  // namespace vivace::detail
