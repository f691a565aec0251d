// The kernels are the inner loops that step cells with vector instructions. Most of them keep a bit
// for each cell, in 64-bit words. A vector is several words, and each word is one lane. The rule is
// a circuit of logic gates (circuit.hpp), so one instruction works on up to 512 cells.
//
// Each kernel is written once, with the Highway library, and is compiled for several instruction
// sets, called targets. A `Kernels` holds one target's functions. This header has the layouts of
// their data, and no vector types.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "compiler/program.hpp"
#include "kernel/bitboard_job.hpp"
#include "kernel/circuit.hpp"
#include "kernel/flips_job.hpp"
#include "kernel/range_job.hpp"
#include "kernel/slices_job.hpp"
#include "vivace/matrix.hpp"

namespace vivace::detail::kernel {

/// The kernels are fastest on a multiple of this many rows.
constexpr int sweep_rows = 8;

/// A job that steps a block of rows by one generation. The first and the last column come out
/// wrong.
struct RowsJob {
  /// `rows + 2` rows. There must be a spare vector before and after them.
  const std::uint64_t* input;
  /// `rows` rows: the next state of all input rows but the first and the last.
  std::uint64_t* output;
  std::int64_t rows;
  /// A whole number of vectors.
  std::int64_t row_words;
};

/// Rows at a bit per cell, which begin at any byte. Bit i of byte b is column 8 b + i.
template <class Byte>
struct BasicBitRows {
  Byte* first = nullptr;
  std::int64_t stride = 0;

  operator BasicBitRows<const Byte>() const { return {first, stride}; }
};

using BitRows = BasicBitRows<std::uint8_t>;
using ConstBitRows = BasicBitRows<const std::uint8_t>;

/// A window is 64 x 64 cells. A tile is the middle of a window, and is still correct after the
/// window has been stepped alone for `tile_margin` generations. Only 56% of a window is its tile.
/// Even so, under Life, smaller windows measured no faster, nor did stepping only the rows near a
/// change.
constexpr int window_side = 64;
constexpr int tile_margin = 8;
constexpr int tile_side = window_side - 2 * tile_margin;

/// A tile's cells, with a word for each row. Column c is bit `tile_margin + c`, and the bits on
/// either side are zero.
struct alignas(64) TileRows {
  std::array<std::uint64_t, tile_side> rows{};

  friend bool operator==(const TileRows&, const TileRows&) = default;
};

/// The bits of a row that hold the tile's own cells.
constexpr std::uint64_t own_columns = ((std::uint64_t{1} << tile_side) - 1) << tile_margin;

/// A tile and the eight around it, in reading order.
constexpr int tile_neighborhood = 9;
constexpr int own_tile = 4;
using TilesAround = std::array<const TileRows*, tile_neighborhood>;

/// Set in the result of `step_tile` if the tile has a live cell.
constexpr unsigned tile_alive_bit = 1U << tile_neighborhood;

constexpr int block_side = 16;

/// Bit c of `rows[r]` is the cell in column c of row r.
struct alignas(32) Block {
  std::array<std::uint16_t, block_side> rows{};

  [[nodiscard]] bool empty() const {
    const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(rows);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
  }
};

/// A block, the one beside it, the one above or below it, and the one across their corner.
using BlockLinks = std::array<std::uint32_t, 4>;

/// A job that steps some blocks by some generations: see `engine/tiles/block_plane.hpp`.
struct BlocksJob {
  /// One of the two buffers, with what a step from that buffer needs. Each array has an entry for
  /// every block.
  struct Buffer {
    Block* cells;
    const BlockLinks* links;
    /// Bit `i - 1` is set if the block at link i is asleep, and so must be woken by a change that
    /// reaches it.
    const std::uint8_t* sleepers;
  };

  std::array<Buffer, 2> buffers;
  int first_buffer;
  int generations;
  /// Whether the last generation records a wake-up for every block that a change reaches, even one
  /// that is awake. That generation must read buffer 1.
  bool reports_all;
  std::span<const std::uint32_t> ids;
  /// Receives the wake-ups. Each is `4 * id + link`, for the block at that link of the block `id`.
  /// It must have room for four from each block.
  std::uint32_t* wakeups;
};

struct BlocksDone {
  int generations;
  std::size_t wakeups;
};

/// Four leaves in reading order. Each is 32 rows, aligned as in a Leaf.
using LeafQuarters = std::array<const std::uint32_t*, 4>;

struct Kernels {
  const char* name;

  /// The words in a vector.
  std::int64_t lanes;

  compiler::InstructionSet instruction_set;

  /// Runs a compiled rule without machine code. The program must make one row, from gates of two
  /// inputs.
  void (*interpret)(const compiler::Program& program, compiler::NeighborLayout layout,
                    const compiler::Sweep& sweep);

  /// Packs `count` rows of a board into bits, from row `first` on, and returns whether every cell
  /// was 0 or 1. It writes whole words, with zeros past the last column. If `bits` is null, it only
  /// checks the cells.
  bool (*pack_rows)(const ErasedBoard& board, std::int64_t first, std::int64_t count, BitRows bits);

  /// The inverse. It reads whole words too.
  void (*unpack_rows)(const ErasedBoard& board, std::int64_t first, std::int64_t count,
                      ConstBitRows bits);

  /// Deals a row to the squares. It reads a whole number of vectors from the start of each part.
  void (*cut_row)(const std::uint64_t* row, const RowCut& cut, std::uint64_t* words);

  /// The inverse. It writes whole vectors too.
  void (*join_row)(const std::uint64_t* words, const RowCut& cut, std::uint64_t* row);

  /// Takes 64 vectors as a square of 64 x 64 bits in each lane, and transposes each square. `from`
  /// may be `to`.
  void (*transpose_squares)(const std::uint64_t* from, std::uint64_t* to);

  /// Fills `reach` columns of halo at each end of the lines. No part may be narrower than that.
  void (*fill_line_ends)(const SlicedCells& cells, std::int64_t reach);

  void (*step_slices)(const SliceRule& rule, const SlicesJob& job);

  Flips (*pick_flips)(const FlipsJob& job);

  void (*step_rows)(const Circuit& circuit, const RowsJob& job);

  /// Advances the middle tile by 1 to `tile_margin` generations. Bit i of the result is set if a
  /// cell changed within the window of tile i of the neighbourhood.
  unsigned (*step_tile)(const CompiledRule& rule, int parity, int generations,
                        const TilesAround& around, TileRows& next);

  /// Returns the number of boxes that hold changes.
  std::size_t (*step_bitboard)(const CompiledRule& rule, const BitboardJob& job);

  /// All the live cells must lie in `hull`.
  std::uint64_t (*count_bitboard)(const BitColumns& board, const Box& hull);

  /// Stops early after a generation that records a wake-up.
  BlocksDone (*step_blocks)(const CompiledRule& rule, int parity, const BlocksJob& job);

  std::uint64_t (*count_cells)(std::span<const Block> blocks);

  /// Advances four leaves by 0 to 16 generations, and writes the 32 x 32 cells in their middle.
  void (*step_leaves)(const CompiledRule& rule, int parity, int generations,
                      const LeafQuarters& quarters, std::uint32_t* middle);

  /// The same, but the cells of `walls` stay dead.
  void (*step_walled_leaves)(const CompiledRule& rule, int parity, int generations,
                             const LeafQuarters& quarters, const LeafQuarters& walls,
                             std::uint32_t* middle);

  /// The remaining kernels keep a byte for each cell. They may read and write up to `byte_slack`
  /// bytes past the end of a buffer.
  void (*count_range)(const RangeJob& job);
  void (*count_square_range)(const SquareRangeJob& job);

  /// 1 where a cell's state is 1, and elsewhere 0.
  void (*select_ones)(const std::uint8_t* cells, std::size_t count, std::uint8_t* ones);

  /// On entry, `lives` is 1 where the two-state rule gives a live cell, and 0 elsewhere. On return
  /// it holds each cell's next state under Generations.
  void (*decay)(const std::uint8_t* cells, std::size_t count, int states, std::uint8_t* lives);

  /// As `decay`, but `lives` has a bit for each cell. `next` is laid out as `cells` is.
  void (*decay_rows)(const ByteRows& cells, int states, ConstBitRows lives, std::uint8_t* next);

  /// Sets the bit of each cell whose state is wanted.
  void (*select_states)(const ByteRows& cells, const StateFilter& filter, BitRows bits);

  /// The smallest rectangle around the cells that differ. With `counts_live`, it also holds every
  /// cell that is not 0 before or after.
  Changes (*find_changes)(const ByteRows& before, const std::uint8_t* after, bool counts_live);

  /// Copies a multiple of 64 bytes, and sets a bit of `changed` for each that was different.
  void (*copy_changes)(const std::uint8_t* from, std::size_t count, std::uint8_t* to,
                       std::uint8_t* changed);
};

/// The kernels that this processor can run, fastest first.
std::span<const Kernels> supported_kernels();

/// The kernels in use: the fastest, or those that the environment variable VIVACE_TARGET names.
/// Throws InputError if this processor has no such target.
const Kernels& kernels();

/// Makes `choice` the kernels in use, so that tests can cover every target.
void use_kernels(const Kernels& choice);

}  // namespace vivace::detail::kernel
