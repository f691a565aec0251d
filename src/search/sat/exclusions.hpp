#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <span>
#include <vector>

namespace vivace::detail::sat {

struct Range {
  std::size_t least = 0;
  std::size_t most = 0;
};

/// A clause, as the values that it rules out: a range for each input, and then for the result.
using Exclusion = std::vector<Range>;

/// Prime implicates that define a function, whose inputs each run from 0 to their `highest`.
std::vector<Exclusion> exclusions_of(
    std::vector<std::size_t> highest,
    absl::FunctionRef<bool(std::span<const std::size_t> inputs)> function);

}  // namespace vivace::detail::sat
