#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "vivace/control.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

/// The distinct primes that divide a number above 0.
std::vector<Integer> prime_factors(Integer number, const Poll& poll);

/// The least period of something that has `period`, and goes through its own a number of times
/// that divides `laps`. Each period for which `holds` is true is less than those before it.
Integer least_period(Integer period, Integer laps, const Poll& poll,
                     absl::FunctionRef<bool(const Integer&)> holds);

}  // namespace vivace::detail
