#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <span>
#include <vector>

namespace vivace::detail::search::sat {

struct Range {
  std::size_t least = 0;
  std::size_t most = 0;
};

/// A combination of values that cannot occur: a range for each input of a function, and then a
/// range for its result. Each Exclusion becomes one clause.
using Exclusion = std::vector<Range>;

/// Exclusions that together define a function. Input i runs from 0 to `highest[i]`. No exclusion
/// could be made wider, so the clauses are the function's prime implicates.
std::vector<Exclusion> exclusions_of(
    std::vector<std::size_t> highest,
    absl::FunctionRef<bool(std::span<const std::size_t> inputs)> function);

}  // namespace vivace::detail::search::sat
