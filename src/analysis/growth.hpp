// What populations, taken at equal intervals, suggest about growth. Nothing here is a proof.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "vivace/pattern.hpp"

namespace vivace::detail {

using Populations = std::span<const std::uint64_t>;

/// From the sample `first` on, the gain over `lag` samples repeats every `lag` samples.
struct SteadyGain {
  std::int64_t first;
  std::int64_t lag;

  /// The population at any sample from `first` on, if the gain goes on as it has.
  [[nodiscard]] Integer foretell(Populations populations, std::int64_t sample) const;

  [[nodiscard]] bool is_zero(Populations populations) const;
};

/// The least lag, up to `longest`, that has held for the last half of the samples.
std::optional<SteadyGain> steady_gain(Populations populations, std::int64_t longest = INT64_MAX);

/// The power of time that a population follows, from its levels at t, 2t and 4t. Nothing unless it
/// clearly rises.
std::optional<double> growth_power(const std::array<double, 3>& levels);

/// The same from its means over the last three doublings of a run.
std::optional<double> growth_power(Populations populations);

}  // namespace vivace::detail
