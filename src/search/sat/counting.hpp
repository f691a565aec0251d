// Adds counts within a formula. A count is written in unary, which SAT solvers handle well.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>

#include "search/sat/layer.hpp"

namespace vivace::detail::search::sat {

/// Element i is true if the count is greater than i.
using Count = absl::InlinedVector<Literal, 6>;

inline Literal at_least(const Count& count, std::size_t number) {
  return number == 0 ? always : number > count.size() ? never : count[number - 1];
}

/// Returns `a + b`, or `most` if that is less. It adds clauses for each pair of values of `a` and
/// `b`.
Count exact_sum(Formula& formula, const Count& a, const Count& b, std::size_t most);

/// Like `exact_sum`, but the result may be too high. It is never too low, which is all that an
/// upper limit needs. It takes half as many clauses, and for large counts only about n log n.
Count upper_sum(Formula& formula, const Count& a, const Count& b, std::size_t most);

/// The live cells of `layer` in `area`, added up by `upper_sum`.
Count population_of(Formula& formula, const Layer& layer, const Box& area, std::size_t most);

}  // namespace vivace::detail::search::sat
