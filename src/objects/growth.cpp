#include "objects/growth.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vivace::detail::inline objects {
namespace {

// With fewer confirming samples than this, chaos passes by chance.
constexpr std::int64_t least_confirmations = 8;

// A rise counts as growth if it is at least this share of the population, or this many cells.
constexpr double least_share_gained = 0.1;
constexpr double least_cells_gained = 1000;

}  // namespace

Integer SteadyGain::predict(Populations populations, std::int64_t sample) const {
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

double cumulative_power(Populations populations, int doublings) {
  double sum = 0;
  double count = 0;
  std::array<double, 4> sums{};  // Of x, y, x x and x y.
  for (std::size_t sample = 0; sample < populations.size(); ++sample) {
    sum += static_cast<double>(populations[sample]);
    if (sample + 1 >= populations.size() >> doublings) {
      const double time = static_cast<double>(sample) + 0.5;
      const double x = std::log(time);
      const double y = std::log(sum);
      sums = {sums[0] + x / time, sums[1] + y / time, sums[2] + x * x / time,
              sums[3] + x * y / time};
      count += 1 / time;
    }
  }
  return (count * sums[3] - sums[0] * sums[1]) / (count * sums[2] - sums[0] * sums[0]);
}

}  // namespace vivace::detail::inline objects
