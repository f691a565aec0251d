// Counts in unary, as a SAT solver likes them.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>

#include "search/sat/formula.hpp"

namespace vivace::detail::sat {

/// Element i holds if the count is over i.
using Count = absl::InlinedVector<Literal, 6>;

inline Literal at_least(const Count& count, std::size_t number) {
  return number == 0 ? always : number > count.size() ? never : count[number - 1];
}

/// The sum, or `most` if that is less. It takes clauses for each pair of values.
Count exact_sum(Formula& formula, const Count& a, const Count& b, std::size_t most);

/// A count that may be too high but never too low, which is all that a limit needs, in half the
/// clauses. Large ones take n log n of them.
Count upper_sum(Formula& formula, const Count& a, const Count& b, std::size_t most);

}  // namespace vivace::detail::sat
