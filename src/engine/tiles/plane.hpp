// Cells on the infinite plane. They are held in whichever of four ways steps them fastest.
//
//   - A Bitboard holds a small pattern until it outgrows the board, if the options allow that.
//   - A BlockPlane holds them in 16 x 16 blocks next, if the options allow that.
//   - A TilePlane holds them in 48 x 48 tiles once too many blocks are awake, and from then on. A
//     block or tile is awake while its cells may change, and only then is it stepped.
//   - LiftedShips holds the small ships that fly in open space. It takes them out of the blocks or
//     tiles, and keeps only the kind, place and time of each.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/tiles/bitboard.hpp"
#include "engine/tiles/block_plane.hpp"
#include "engine/tiles/lifted_ships.hpp"
#include "engine/tiles/lifting_payoff.hpp"
#include "engine/tiles/tile_plane.hpp"

namespace vivace::detail::engine::tiles {

/// Coordinates are relative to an origin of the caller's choice. A call that throws LimitError
/// leaves the cells exactly those of `time()`.
class Plane {
 public:
  struct Options {
    unsigned threads = 1;
    std::size_t memory_bytes = SIZE_MAX;
    bool starts_on_bitboard = false;
    std::size_t most_awake_blocks = 0;
    bool lifts_ships = true;
    /// Lets tests count the lifted ships, which otherwise depend on the clock.
    bool lifts_at_any_cost = false;
  };

  /// The most awake blocks for which blocks beat tiles on a long run under this rule.
  [[nodiscard]] static std::size_t awake_blocks_for(const kernel::CompiledRule& rule);

  Plane(const kernel::CompiledRule& rule, const Options& options);

  /// Removes every cell, keeps the memory, and starts again at time 0, whose generation has this
  /// parity. Cells can be added until the first step.
  void clear(int parity);

  /// This is fastest if the cells come row by row, from west to east.
  void add_cells(std::span<const Cell> cells);

  /// Adds the live cells of a leaf whose top-left cell is (x, y).
  void add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf);

  /// Advances by one round, which is from 1 to `tile_margin` generations.
  void step(int generations);

  /// Lets the caller step the tiles by one generation. The options must allow no bitboard, no
  /// blocks and no lifting.
  void step_tiles_by(absl::FunctionRef<void(TilePlane& tiles, int parity)> step);

  [[nodiscard]] const TilePlane& tiles() const { return tiles_; }
  [[nodiscard]] const LiftedShips& lifted_ships() const { return ships_; }
  [[nodiscard]] const Bitboard& bitboard() const { return bitboard_; }
  [[nodiscard]] bool is_on_bitboard() const { return is_on_bitboard_; }
  [[nodiscard]] bool is_in_blocks() const { return is_in_blocks_; }

  [[nodiscard]] std::int64_t time() const { return time_; }

  /// Whether more whole rounds would change nothing.
  [[nodiscard]] bool is_at_rest() const;

  /// The cost of the last round, in units of one tile's step.
  [[nodiscard]] std::size_t work() const;

  /// About how many leaves `for_each_leaf` gives.
  [[nodiscard]] double leaf_estimate() const;

  /// The bytes of the memory limit that are still free.
  [[nodiscard]] std::size_t room() const;

  [[nodiscard]] std::uint64_t population() const;

  /// Leaves may overlap, and lie anywhere.
  void for_each_leaf(LeafVisitor visit) const;

  /// In no particular order.
  [[nodiscard]] std::vector<Cell> cells() const;

  void for_each_lifted_cell(absl::FunctionRef<void(Cell)> visit) const;

  /// Visits each square that may have live cells. Lifted ships are not included.
  void for_each_patch(absl::FunctionRef<void(const ships::Patch&)> visit) const;

 private:
  [[nodiscard]] int parity() const { return static_cast<int>((first_parity_ + time_) % 2); }
  void for_each_block(LeafVisitor visit) const;
  void add_row(Cell first, std::uint32_t cells);
  void leave_bitboard();
  void leave_blocks_if_many();
  void update();
  void step_round(int generations);

  Options options_;
  std::size_t most_blocks_;
  Bitboard bitboard_;
  BlockPlane blocks_;
  TilePlane tiles_;
  LiftedShips ships_;
  LiftingPayoff payoff_;
  /// While this is set, the blocks and tiles are empty.
  bool is_on_bitboard_ = false;
  bool is_in_blocks_ = false;
  int first_parity_ = 0;
  std::int64_t time_ = 0;
};

}  // namespace vivace::detail::engine::tiles
