// The layout of the dense engine's kernel, which is known as bit slicing.
//
// A board is cut into equal parts, like a chessboard. Each bit of a vector belongs to another part:
// the lanes go across the board, and the bits of a word go down it. A vector holds the cell that is
// at the same place in every part. So a cell's eight neighbours are the same bit of eight other
// vectors, and nothing is shifted.
//
// The vectors are stored as one part would be, in lines. Round them is a halo, which is filled from
// the opposite side of the neighbouring parts. That takes a move of lanes for the ends of a line,
// and a shift of bits for the lines above and below.
//
// A board need not use all the lanes and bits, so small boards can share the vectors. At the
// extreme, each board is a single part, and has one bit.
#pragma once

#include <array>
#include <cstdint>

#include "kernel/circuit.hpp"

namespace vivace::detail::kernel {

/// The words in the widest vector. Buffers for the kernels are aligned to this.
constexpr std::int64_t line_words = 8;

/// How a board is cut in one direction.
struct SliceAxis {
  /// The cells in each part, and in the last, which may have fewer.
  std::int64_t size;
  std::int64_t last_size;
  int parts;
  bool wraps;
};

/// How a plain row is cut into a part for each lane. Word i of every part goes into one vector of
/// square i.
struct RowCut {
  std::int64_t part_bytes;
  std::int64_t squares;
  /// The words from one square to the next.
  std::int64_t apart;
};

/// What fills the halo. Each member is a vector.
struct alignas(8 * line_words) HaloMasks {
  using Vector = std::array<std::uint64_t, line_words>;

  /// For each lane, the lane to its west and to its east, and all ones unless it is at a dead edge.
  Vector west_lanes;
  Vector east_lanes;
  Vector has_west;
  Vector has_east;
  /// All ones in the lanes of the last parts.
  Vector last_lanes;
  /// The bits of the first parts, and of the last.
  Vector first_bits;
  Vector last_bits;
};

/// What decides a cell's next state.
struct SliceRule {
  enum class Kind : std::uint8_t {
    circuit,  ///< One rule for all the bits.
    counts,   ///< Each bit has a CountRule. Vector i of `masks` has bit i of each.
    table,    ///< The same for a RuleTable.
  };

  Kind kind = Kind::circuit;
  const Circuit* circuit = nullptr;
  const std::uint64_t* masks = nullptr;

  /// About the time that it takes to step a cell, where Life takes 1.
  [[nodiscard]] int relative_cost() const {
    if (kind == Kind::circuit) {
      return (circuit->cost() - 1) / Circuit().cost() + 1;
    }
    return kind == Kind::counts ? 4 : 80;
  }
};

/// The cells of all the parts, as they lie in memory.
struct SlicedCells {
  /// The first cell of the first line.
  std::uint64_t* first;
  /// The words from one line to the next.
  std::int64_t stride;
  SliceAxis across;
  SliceAxis down;
  const HaloMasks* halo;
};

/// A job that advances some columns by one generation, in place. To do that without a second copy,
/// each cell is written where its north-western neighbour was, or with `moves_down` where its
/// south-western one was.
struct SlicesJob {
  SlicedCells cells;
  bool moves_down;
  /// They may reach into the ends of the lines, which must have been filled.
  std::int64_t first_column;
  std::int64_t end_column;
  /// Whether the ends have been stepped since they were filled, so that cells may have been born
  /// beyond a dead edge.
  bool has_stepped_ends;
};

}  // namespace vivace::detail::kernel
