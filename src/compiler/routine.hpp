// A routine is a rule's netlist, laid over some rows of vectors as they lie in memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/netlist.hpp"

namespace vivace::detail {

/// Where the neighbours of a vector's cells are. Those above and below are in other rows.
enum class Lineup : std::uint8_t {
  interleaved,  ///< In the vectors on either side.
  plain,        ///< In the bits on either side, and across the ends of a word in the next word.
  window,       ///< In the bits on either side, within one word.
  gathered,     ///< As interleaved, but each row of output has three rows of input to itself.
};

constexpr std::size_t lineup_count = 4;

/// The input rows from one row of output to the next.
constexpr int rows_per_output(Lineup lineup) { return lineup == Lineup::gathered ? 3 : 1; }

/// One generation of a column of vectors. Output row i is the next state of input row `i + 1`, and
/// must not overlap the input. Strides are in words.
struct Sweep {
  const std::uint64_t* input;
  std::ptrdiff_t input_stride;
  std::uint64_t* output;
  std::ptrdiff_t output_stride;
  std::int64_t rows;
};

struct RoutineShape {
  Lineup lineup;
  /// The words in a vector.
  int lanes;
  int rows;
  /// Turns the netlist upside down for every other row, so that pairs of rows share more gates.
  /// Only for a rule that is the same both ways up.
  bool mirrors;
};

/// `rule` is as `synthesize` gives it. Whatever two rows both compute is computed once.
Netlist unrolled(const Netlist& rule, const RoutineShape& shape);

/// The same function in fewer gates, most of which have three inputs.
Netlist with_three_inputs(const Netlist& netlist);

}  // namespace vivace::detail
