// The vector code, behind plain function pointers. It is written once, in the `-inl.hpp` files,
// and the `.cpp` files of the same names compile it for each instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "compiler/program.hpp"
#include "kernel/circuit.hpp"
#include "kernel/range_job.hpp"
#include "vivace/matrix.hpp"

namespace vivace::detail {

/// The words in the widest vector. Buffers for the kernels are aligned to this.
constexpr std::int64_t line_words = 8;

/// The kernels are fastest on a multiple of this many rows.
constexpr int sweep_rows = 8;

/// An interleaved row has one of these two numbers of vectors, and then its guards.
constexpr int least_planes = 4;
constexpr int most_planes = 8;
constexpr int guard_vectors = 2;

/// How rows lie in a buffer, at a bit per cell. `rows-inl.hpp` explains interleaving.
struct RowLayout {
  /// The vectors of cells in a row.
  std::int64_t vectors;
  bool is_interleaved;
  /// The words from one row to the next.
  std::int64_t row_words;
};

/// One generation of a block of rows. The first and the last column come out wrong.
struct RowsJob {
  /// `rows + 2` rows, whose guards are overwritten. A spare vector lies before and after them.
  std::uint64_t* input;
  /// `rows` rows: the next state of all input rows but the first and the last.
  std::uint64_t* output;
  std::int64_t rows;
  RowLayout layout;
  /// Null, or one row: the columns that stay dead.
  const std::uint64_t* walls;
};

/// Rows at a bit per cell, which begin at any byte. Bit i of byte b is column 8 b + i.
template <class Byte>
struct BasicBitRows {
  Byte* first = nullptr;
  std::ptrdiff_t stride = 0;

  operator BasicBitRows<const Byte>() const { return {first, stride}; }
};

using BitRows = BasicBitRows<std::uint8_t>;
using ConstBitRows = BasicBitRows<const std::uint8_t>;

/// Sets the gaps between boards that lie side by side in plain rows: see `board/sheet.hpp`.
struct GapsJob {
  /// Two spare vectors lie before and after these rows.
  std::uint64_t* first;
  std::int64_t rows;
  std::int64_t row_words;
  /// Three rows of masks: the boards' cells, and the columns just west and just east of a board.
  /// Those two take the cell that is `columns` across, and the rest of a gap dies.
  const std::uint64_t* masks;
  std::int64_t columns;
};

/// A window is 64 x 64 cells. A tile is its middle, which stays exact for `tile_margin`
/// generations. Windows of 48 rows measure no faster.
constexpr int window_side = 64;
constexpr int tile_margin = 8;
constexpr int tile_side = window_side - 2 * tile_margin;

/// A row to a word. Column c is bit `tile_margin + c`, and the bits on either side are zero.
struct alignas(64) TileRows {
  std::array<std::uint64_t, tile_side> rows{};

  friend bool operator==(const TileRows&, const TileRows&) = default;
};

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

/// Some generations of some blocks: see `engine/tiles/block_plane.hpp`.
struct BlocksJob {
  /// For the steps that read one of the two buffers. Each array has an entry for every block.
  struct Side {
    Block* cells;
    const BlockLinks* links;
    /// Bit `i - 1` is set if a change that spreads along link i must raise an alarm.
    const std::uint8_t* watches;
  };

  std::array<Side, 2> sides;
  int first_side;
  int generations;
  /// Whether every change in the last generation raises its alarms, that of link 0 too. That
  /// generation must read side 1.
  bool reports_all;
  std::span<const std::uint32_t> ids;
  /// Each is `4 * id + link`. There is room for them all.
  std::uint32_t* alarms;
};

struct BlocksDone {
  int generations;
  std::size_t alarms;
};

/// Four squares of 32 aligned rows, in reading order.
using LeafQuarters = std::array<const std::uint32_t*, 4>;

struct Kernels {
  const char* name;

  /// The words in a vector.
  std::int64_t lanes;

  InstructionSet instruction_set;

  /// Runs a program of one row and of two-input gates.
  void (*interpret)(const Program& program, Lineup lineup, const Sweep& sweep);

  /// Packs `count` rows of a board from row `first` on, and returns whether each cell was 0 or 1.
  /// It writes whole words, with zeros past the last column; with null `bits`, nothing.
  bool (*pack_rows)(const ErasedBoard& board, std::int64_t first, std::int64_t count, BitRows bits);

  /// The inverse. It reads whole words too.
  void (*unpack_rows)(const ErasedBoard& board, std::int64_t first, std::int64_t count,
                      ConstBitRows bits);

  void (*fill_gaps)(const GapsJob& job);

  /// Turns plain rows into those of `layout`, or back.
  void (*transpose_rows)(const RowLayout& layout, std::uint64_t* first, std::int64_t rows);

  void (*step_rows)(const Circuit& circuit, const RowsJob& job);

  /// Advances the middle tile by 1 to `tile_margin` generations. Bit i of the result is set if a
  /// cell changed within the window of tile i of the neighbourhood.
  unsigned (*step_tile)(const CompiledRule& rule, int parity, int generations,
                        const TilesAround& around, TileRows& next);

  /// Stops early after a generation that raises an alarm.
  BlocksDone (*step_blocks)(const CompiledRule& rule, int parity, const BlocksJob& job);

  std::uint64_t (*count_cells)(std::span<const Block> blocks);

  /// Advances four leaves by 0 to 16 generations, and writes the 32 x 32 cells in their middle.
  void (*step_leaves)(const CompiledRule& rule, int parity, int generations,
                      const LeafQuarters& quarters, std::uint32_t* middle);

  /// The same, but the cells of `walls` stay dead.
  void (*step_walled_leaves)(const CompiledRule& rule, int parity, int generations,
                             const LeafQuarters& quarters, const LeafQuarters& walls,
                             std::uint32_t* middle);

  /// The rest work at a byte for each cell, and may pass the end by `byte_slack`.
  void (*count_range)(const RangeJob& job);

  /// 1 where a cell's state is 1, and elsewhere 0.
  void (*select_ones)(const std::uint8_t* cells, std::size_t count, std::uint8_t* ones);

  /// Turns whether each cell would live under two states into its next state under Generations.
  void (*decay)(const std::uint8_t* cells, std::size_t count, int states, std::uint8_t* lives);

  /// The same from a bit for each cell, into rows that are laid out as `cells`.
  void (*decay_rows)(const ByteRows& cells, int states, ConstBitRows lives, std::uint8_t* next);

  /// Sets the bit of each cell whose state is wanted.
  void (*select_states)(const ByteRows& cells, const StateFilter& filter, BitRows bits);

  /// The least rectangle of the cells that differ or, if `counts_live`, are not 0 in both.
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

}  // namespace vivace::detail
