#include "analysis/growth.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vivace::detail {
namespace {

// With fewer confirming samples than this, chaos passes by chance.
constexpr std::int64_t least_confirmations = 8;

// A rise counts if it is this share of the population, or this many cells.
constexpr double least_share_gained = 0.1;
constexpr double least_cells_gained = 1000;

}  // namespace

Integer SteadyGain::foretell(Populations populations, std::int64_t sample) const {
  const std::int64_t base = first + (sample - first) % lag;
  return populations[base] +
         (Integer(populations[base + lag]) - populations[base]) * ((sample - first) / lag);
}

bool SteadyGain::is_zero(Populations populations) const {
  return std::ranges::equal(populations.subspan(first, lag), populations.subspan(first + lag, lag));
}

std::optional<SteadyGain> steady_gain(Populations populations, std::int64_t longest) {
  const std::int64_t count = std::ssize(populations);
  for (std::int64_t lag = 1; lag <= longest && 2 * lag < count; ++lag) {
    std::int64_t first = count - 2 * lag;
    while (first > 0 && populations[first - 1] + populations[first - 1 + 2 * lag] ==
                            2 * populations[first - 1 + lag]) {
      --first;
    }
    // Large machines have long quiet stretches, which a few samples would take for a short period.
    if (2 * first <= count && count - 2 * lag - first >= std::max(lag / 2, least_confirmations)) {
      return SteadyGain{first, lag};
    }
  }
  return std::nullopt;
}

std::optional<double> growth_power(const std::array<double, 3>& levels) {
  const auto [early, middle, late] = levels;
  if (middle <= early || late <= middle ||
      late - early < std::min(least_share_gained * early, least_cells_gained)) {
    return std::nullopt;
  }
  return std::log2((late - middle) / (middle - early));
}

std::optional<double> growth_power(Populations populations) {
  const std::size_t eighth = populations.size() / 8;
  const auto mean_from = [&](std::size_t first) {
    const Populations doubling = populations.subspan(first, first);
    return std::accumulate(doubling.begin(), doubling.end(), 0.0) / static_cast<double>(first);
  };
  return eighth == 0 ? std::nullopt
                     : growth_power(std::array{mean_from(eighth), mean_from(2 * eighth),
                                               mean_from(4 * eighth)});
}

}  // namespace vivace::detail
