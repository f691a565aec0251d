#include "objects/settler.hpp"

#include <algorithm>

#include "support/integer.hpp"

namespace vivace::detail::inline objects {
namespace {

// With 24 generations to a sample, this finds every period up to 512, and many longer ones.
constexpr std::int64_t longest_lag = 512;

}  // namespace

Cells Ash::cells_at(std::int64_t moment) const {
  Cells cells;
  for (const Cluster& cluster : clusters) {
    cluster.add_cells(moment - time, cells);
  }
  sort_cells(cells);
  return cells;
}

std::uint64_t Ash::population_at(std::int64_t moment) const {
  std::uint64_t count = 0;
  for (const Cluster& cluster : clusters) {
    const Object& object = cluster.shape->object;
    count += object.phases[floor_modulo(moment - time, object.period())].size();
  }
  return count;
}

Settler::Settler(const World& world, std::size_t memory_bytes)
    : evolver_(world, memory_bytes / 2), separator_(world, memory_bytes / 2) {}

// For how many of the last samples the population has been repeating, or 0.
std::int64_t Settler::steady_samples() const {
  const std::int64_t count = std::ssize(populations_);
  const auto newest = populations_.rbegin();
  for (std::int64_t lag = 1; lag <= longest_lag && 2 * lag + 2 <= count; ++lag) {
    // One whole repeat and two samples more. With fewer, chaos passes by chance too often.
    const std::int64_t repeats =
        std::mismatch(newest + lag, populations_.rend(), newest).second - newest;
    if (repeats >= lag + 2) {
      return repeats;
    }
  }
  return 0;
}

// The population of oscillators with many different periods may not repeat for ages. So when the
// budget ends, a pattern that is not growing is tried once with periods of up to this many samples.
// That try costs about as much as the run did.
std::int64_t Settler::last_resort_samples() const {
  const std::int64_t count = std::ssize(populations_);
  const std::uint64_t early =
      *std::max_element(populations_.begin(), populations_.begin() + count / 2 + 1);
  return populations_.back() <= early ? std::max<std::int64_t>(count / 64, 1) : 1;
}

std::optional<Ash> Settler::settle(const Cells& start, std::int64_t budget, Observer observe) {
  evolver_.load(start);
  populations_.clear();
  std::int64_t next_attempt = 0;
  while (true) {
    const std::int64_t time = evolver_.time();
    populations_.push_back(evolver_.population());
    if (observe(evolver_, populations_.back())) {
      return std::nullopt;
    }
    const bool is_last = time + sample_interval > budget;
    const std::int64_t steady = time >= next_attempt || is_last ? steady_samples() : 0;
    if (steady > 0 || is_last || populations_.back() == 0) {
      const std::int64_t longest =
          std::max(steady, is_last ? last_resort_samples() : 1) * sample_interval;
      if (auto clusters = separator_.separate(evolver_, longest)) {
        return Ash{time, std::move(*clusters)};
      }
      // Failed attempts grow rarer, so that their cost stays in proportion to the run's.
      next_attempt = time + longest / 2;
    }
    if (is_last) {
      evolver_.advance(budget - time);
      observe(evolver_, evolver_.population());
      return std::nullopt;
    }
    evolver_.advance(sample_interval);
  }
}

// The populations nearly always tell the time to within a sample, so that is tried first.
std::int64_t Settler::lifespan(const Cells& start, const Ash& ash) {
  std::int64_t early = ash.time;
  while (early > 0 && populations_[early / sample_interval] == ash.population_at(early)) {
    early -= sample_interval;
  }
  const auto evolved = [&](const Cells& cells, std::int64_t from, std::int64_t to) {
    return evolver_.evolved(cells, early + from, early + to);
  };
  const auto has_settled = [&](const Cells& cells, std::int64_t time) {
    return cells.size() == ash.population_at(early + time) && cells == ash.cells_at(early + time);
  };
  const Cells unsettled = evolver_.evolved(start, 0, early);
  std::int64_t late = std::min(sample_interval, ash.time - early);
  if (evolver_.advance(late); !has_settled(evolver_.cells(), late)) {
    late = ash.time - early;
  }
  return early + settling_time(unsettled, late, evolved, has_settled);
}

}  // namespace vivace::detail::inline objects
