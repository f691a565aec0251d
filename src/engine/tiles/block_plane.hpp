// The infinite plane as a set of 16 x 16 blocks, with a bit for each cell. Blocks are stepped one
// generation at a time, with no margin, and only if they can change. A rule is computed as a
// circuit of bitwise operations, called gates. Blocks take more bookkeeping than tiles
// (tile_plane.hpp), but run the circuit on far fewer cells. So they suit small patterns, and rules
// whose circuits have many gates.
//
// Each block has two buffers, for even and odd steps. Buffer 1 covers a square that lies one cell
// further east and south than that of buffer 0. So a step needs only three of a block's neighbours.
// A step from buffer 0 reads those to the east, south and south-east. A step from buffer 1 reads
// those to the west, north and north-west. The three neighbours that a block reads in one step are
// also the only neighbours that read the block in the next step. A block's links are the ids of
// itself and of those three.
//
// A step overwrites the generation before last, and only a difference from that generation counts
// as a change. So objects of period 1 and 2 sleep, which means that their blocks are not stepped.
//
// The list of awake blocks is rebuilt only every few generations, and in between it can only grow.
// When a block changes along a border with a sleeping block, the kernel records a wake-up for the
// sleeping block.
//
// Invariants:
//   - A block that is not stepped already holds what the step would give it.
//   - Block 0 stands for every missing block. It is empty, and is never stepped.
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

namespace vivace::detail::engine::tiles {

class BlockPlane final : public ships::PlaneOfSquares {
 public:
  /// What a block costs: its buffers, links, lists and map entry, and its share of a snapshot.
  static constexpr std::size_t bytes_per_block = 700;

  explicit BlockPlane(kernel::CompiledRule rule);

  /// Removes every cell, and keeps the memory.
  void clear();

  /// Removes every cell, and gives the memory back.
  void release() { *this = BlockPlane(rule_); }

  /// Adds up to 16 cells of a row: bit i of `cells` is the cell i columns east of `first`. It may
  /// be called only before the first step.
  void add_cells(Cell first, std::uint16_t cells);

  /// Advances by at least one generation and at most `generations`, and returns by how many. If it
  /// throws, the cells are unchanged.
  int step(int parity, int generations);

  /// Whether every two more generations would change nothing.
  [[nodiscard]] bool is_at_rest() const { return must_relist_ && wakeup_count_ == 0; }

  [[nodiscard]] bool has_stepped() const { return steps_ != 0; }

  /// The blocks that the last generation stepped.
  [[nodiscard]] std::size_t work() const { return awake_count_; }

  /// This includes the free blocks.
  [[nodiscard]] std::size_t block_count() const { return count_; }

  [[nodiscard]] std::uint64_t population() const {
    return kernels_->count_cells({buffers_[buffer()].cells.data(), count_});
  }

  /// Visits each block that has live cells, with its top-left cell, in no particular order.
  void for_each_block(absl::FunctionRef<void(Cell corner, const kernel::Block& block)> visit) const;

  [[nodiscard]] bool all_within(const Box& box, Visitor visit) const override;
  void for_each_awake(absl::FunctionRef<void(Cell corner)> visit) const override;
  [[nodiscard]] ships::Patch patch_at(Cell corner) const override;
  void toggle(std::span<const Cell> cells) override;

 private:
  using BlockId = std::uint32_t;
  using Place = std::pair<std::int64_t, std::int64_t>;

  /// As `BlocksJob::Buffer`. A free block's link to itself is 0.
  struct Buffer {
    std::vector<kernel::Block> cells;
    std::vector<kernel::BlockLinks> links;
    std::vector<std::uint8_t> sleepers;
  };

  /// The blocks of a square this wide about the origin are found in an array rather than a hash
  /// map. A soup seldom leaves that square.
  static constexpr std::int64_t near_side = 64;

  [[nodiscard]] int buffer() const { return static_cast<int>(steps_ % 2); }
  [[nodiscard]] Cell corner_of(BlockId id) const;
  [[nodiscard]] Place place_of(Cell cell) const;
  [[nodiscard]] static std::optional<std::size_t> near_index(Place place);
  [[nodiscard]] BlockId find(Place place) const;
  [[nodiscard]] BlockId find_far(Place place) const;
  BlockId allocate();
  BlockId find_or_create(Place place);
  BlockId block_to_wake(std::uint32_t wakeup);
  void note_sleepers(BlockId id);
  void wake(BlockId id);
  void wake_readers(BlockId id);
  void relist();
  void apply_wakeups();
  void free_empty_blocks();

  kernel::CompiledRule rule_;
  const kernel::Kernels* kernels_ = &kernel::kernels();
  std::vector<BlockId> near_ids_;
  absl::flat_hash_map<Place, BlockId> far_ids_;
  /// A box of cells that holds every block there has been since `clear`.
  Box reach_{};
  std::vector<BlockId> free_ids_;
  /// These arrays, and `awake_` and `wakeups_`, have room for more than the `count_` blocks.
  std::array<Buffer, 2> buffers_;
  std::vector<Place> places_;
  std::vector<std::uint8_t> is_awake_;
  std::size_t count_ = 0;
  std::vector<BlockId> awake_;
  std::size_t awake_count_ = 0;
  /// The wake-ups from the last generation.
  std::vector<std::uint32_t> wakeups_;
  std::size_t wakeup_count_ = 0;
  /// Whether `wakeups_` covers every change, so that the list of awake blocks can be rebuilt from
  /// it.
  bool must_relist_ = false;
  std::uint64_t steps_ = 0;
  /// The step at which the list is next rebuilt. It is even, and at least two steps after any edit.
  std::uint64_t next_list_ = 0;
  std::size_t next_freeing_ = 0;
};

}  // namespace vivace::detail::engine::tiles
