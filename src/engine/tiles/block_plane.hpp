// The infinite plane as a set of 16 x 16 blocks, stepped one generation at a time. Only the blocks
// that can change are computed, with no margin. That takes more bookkeeping than tiles do, and far
// fewer gates, so it suits costly circuits and small patterns.
//
// Generations take turns in two buffers, and the second lies one cell further east and south. So a
// block needs only three neighbours: going forwards from the first buffer those to its east and
// south, and going backwards those to its west and north. The same three can be changed by it.
//
// A step overwrites the generation before last, and only a difference from that counts as a change,
// so periods 1 and 2 sleep. The list of awake blocks is made anew only every few generations. In
// between it can only grow: each block watches the edges that border on a sleeper, with one test.
// Invariants:
//   - A block that is not stepped already holds what the step would give it.
//   - Block 0 stands for every missing block: it is empty, and never stepped.
//   - A free block is empty.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/ships/patch.hpp"
#include "pattern/cell_set.hpp"

namespace vivace::detail {

class BlockPlane final : public Squares {
 public:
  /// What a block costs: its buffers, links, lists and map entry, and its share of a snapshot.
  static constexpr std::size_t bytes_per_block = 700;

  explicit BlockPlane(CompiledRule rule);

  /// Removes every cell, and keeps the memory.
  void clear();

  /// Removes every cell, and gives the memory back.
  void release() { *this = BlockPlane(rule_); }

  /// Adds the live cells among 16 from `first` eastwards. Only before the first step.
  void add_cells(Cell first, std::uint16_t cells);

  /// Advances by at least one generation and at most `generations`, and returns by how many. If it
  /// throws, the cells are unchanged.
  int step(int parity, int generations);

  /// Whether every two more generations would change nothing.
  [[nodiscard]] bool is_at_rest() const { return must_relist_ && alarm_count_ == 0; }

  /// The blocks that the last generation stepped.
  [[nodiscard]] std::size_t work() const { return awake_count_; }

  /// Those that are free included.
  [[nodiscard]] std::size_t block_count() const { return count_; }

  [[nodiscard]] std::uint64_t population() const {
    return kernels_->count_cells({sides_[side()].cells.data(), count_});
  }

  /// Visits each block that has live cells, with its top-left cell, in no particular order.
  void for_each_block(absl::FunctionRef<void(Cell corner, const Block& block)> visit) const;

  [[nodiscard]] bool all_within(const Box& box, Visitor visit) const override;
  void for_each_awake(absl::FunctionRef<void(Cell corner)> visit) const override;
  [[nodiscard]] Patch patch_at(Cell corner) const override;
  void flip(std::span<const Cell> cells) override;

 private:
  using BlockId = std::uint32_t;
  using Place = std::pair<std::int64_t, std::int64_t>;

  /// As `BlocksJob::Side`. A free block's link to itself is 0.
  struct Side {
    std::vector<Block> cells;
    std::vector<BlockLinks> links;
    std::vector<std::uint8_t> watches;
  };

  /// Blocks this near the origin are found in a table, which a soup seldom leaves.
  static constexpr std::int64_t near_side = 64;

  [[nodiscard]] int side() const { return static_cast<int>(steps_ % 2); }
  [[nodiscard]] Cell corner_of(BlockId id) const;
  [[nodiscard]] Place place_of(Cell cell) const;
  [[nodiscard]] static std::optional<std::size_t> near_index(Place place);
  [[nodiscard]] BlockId find(Place place) const;
  [[nodiscard]] BlockId find_far(Place place) const;
  BlockId allocate();
  BlockId find_or_create(Place place);
  BlockId alarmed(std::uint32_t alarm);
  void set_watches(BlockId id);
  void wake(BlockId id);
  void wake_readers(BlockId id);
  void relist();
  void heed_alarms();
  void free_empty_blocks();

  CompiledRule rule_;
  const Kernels* kernels_ = &kernels();
  std::vector<BlockId> near_ids_;
  absl::flat_hash_map<Place, BlockId> far_ids_;
  /// It has always held every block.
  Box reach_{};
  std::vector<BlockId> free_ids_;
  /// These arrays have room for more than the `count_` blocks, and so have the next two.
  std::array<Side, 2> sides_;
  std::vector<Place> places_;
  std::vector<std::uint8_t> is_awake_;
  std::size_t count_ = 0;
  std::vector<BlockId> awake_;
  std::size_t awake_count_ = 0;
  /// Those of the last generation.
  std::vector<std::uint32_t> alarms_;
  std::size_t alarm_count_ = 0;
  /// Whether those tell of every change.
  bool must_relist_ = false;
  std::uint64_t steps_ = 0;
  /// An even number of steps, which leaves an edited block awake for at least two.
  std::uint64_t next_list_ = 0;
  std::size_t next_freeing_ = 0;
};

}  // namespace vivace::detail
