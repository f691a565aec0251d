// Estimates how a pattern grows, from samples of its population that were taken at equal intervals.
// Nothing here is a proof.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "vivace/pattern.hpp"

namespace vivace::detail::inline objects {

using Populations = std::span<const std::uint64_t>;

/// From the sample `first` on, the gain over `lag` samples repeats every `lag` samples.
struct SteadyGain {
  std::int64_t first;
  std::int64_t lag;

  /// The population at any sample from `first` on, if the gain goes on as it has.
  [[nodiscard]] Integer predict(Populations populations, std::int64_t sample) const;

  [[nodiscard]] bool is_zero(Populations populations) const;
};

/// Finds the least lag, up to `longest`, whose gain has repeated for the last half of the samples.
std::optional<SteadyGain> steady_gain(Populations populations, std::int64_t longest = INT64_MAX);

/// The power of time that a population follows, from its levels at times t, 2t and 4t. Returns
/// nothing unless the population clearly rises.
std::optional<double> growth_power(const std::array<double, 3>& levels);

/// The same from its means over the last three doublings of a run.
std::optional<double> growth_power(Populations populations);

/// The power of time that the running sum of the population follows, which is 1 more than that of
/// the population. Catagolue defines its kinds of growth by this measure. It is a least-squares fit
/// of logarithms over the last few doublings of the time, and each doubling has the same weight.
double cumulative_power(Populations populations, int doublings);

}  // namespace vivace::detail::inline objects
