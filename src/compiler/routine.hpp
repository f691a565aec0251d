// A routine is a netlist that steps one or more rows of vectors. It holds a copy of the rule's
// circuit for each row, and the loads and shifts that fetch the neighbours from memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "compiler/netlist.hpp"

namespace vivace::detail::compiler {

/// Where the western and eastern neighbours of a vector's cells are found. The northern and
/// southern ones are always in other rows.
enum class NeighborLayout : std::uint8_t {
  sliced,    ///< In the vectors on either side. A sweep goes along a row, and not down a column.
  plain,     ///< In the bits on either side, and across the ends of a word in the next word.
  window,    ///< In the bits on either side, within one word.
  gathered,  ///< In the vectors on either side. Each row of output has three of input to itself.
};

constexpr std::size_t layout_count = 4;

/// A job that steps a column of vectors by one generation. Output row i is the next state of input
/// row `i + 1`. The output must not overlap the input. Strides are in words.
///
/// In the layout `sliced`, output i is instead the next state of vector `i + 1` of the second input
/// row. It may overwrite vector i of the first row or the third.
struct Sweep {
  const std::uint64_t* input;
  std::int64_t input_stride;
  std::uint64_t* output;
  std::int64_t output_stride;
  std::int64_t rows;
};

struct RoutineShape {
  NeighborLayout layout;
  /// The words in a vector.
  int lanes;
  int rows;
  /// Turns the netlist upside down for every other row, so that pairs of rows share more gates.
  /// Only for a rule that is the same both ways up.
  bool mirrors;

  /// How far the input moves on after the routine, in rows and in words.
  [[nodiscard]] int advance_rows() const {
    return layout == NeighborLayout::sliced ? 0
                                            : (layout == NeighborLayout::gathered ? 3 : 1) * rows;
  }
  [[nodiscard]] int advance_words() const {
    return layout == NeighborLayout::sliced ? rows * lanes : 0;
  }

  /// The last row that the routine reads, or moves on to.
  [[nodiscard]] int last_row() const {
    return layout == NeighborLayout::sliced ? 2 : std::max(advance_rows(), rows + 1);
  }
};

/// Makes the routine for a netlist from `synthesize`. A gate that two rows both need is computed
/// once. The layout `sliced` swaps rows and columns, so it needs the netlist of the transposed
/// rule.
Netlist unrolled(const Netlist& rule, const RoutineShape& shape);

/// The same function in fewer gates, most of which have three inputs.
Netlist with_three_inputs(const Netlist& netlist);

}  // namespace vivace::detail::compiler
