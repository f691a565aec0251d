// The population is watched until its gain repeats. That suggests a period, over which the pattern
// either comes back whole or has a diagram to be proved. If the proof's jumps meet a surprise, such
// as a stream that reaches something far away, the watch begins again from there.
#include "identify/search.hpp"

#include <algorithm>

#include "analysis/evolver.hpp"
#include "analysis/growth.hpp"
#include "identify/moves.hpp"
#include "identify/output.hpp"
#include "identify/whole.hpp"
#include "support/integer.hpp"

namespace vivace::detail {
namespace {

// A whole round of tiles, and a multiple of the period of the common ships.
constexpr std::int64_t watch_interval = 8;

// The work that a generation of the budget pays for, in tiles stepped, and what counting a cell
// costs beside that. The default budget then lasts about five seconds on what never repeats.
constexpr double tiles_per_generation = 10;
constexpr double tiles_per_cell = 1.0 / 250;

// A proof may jump to this many times the budget, but must keep coordinates exact as doubles.
constexpr std::int64_t horizon_per_generation = 4096;
constexpr std::int64_t furthest_horizon = std::int64_t{1} << 44U;

// The population is blind to turns, mirror images and twin engines, so the true period may be this
// many of its own.
constexpr std::int64_t most_multiples = 12;

// Up to this period ash is ordinary, and `analyze` takes it apart quickly.
constexpr std::int64_t ordinary_period = 240;

// A watch lists the cells to begin with, and more than this would soon spend any budget.
constexpr int most_cells_resumed = 4'000'000;

class PlaneSearch {
 public:
  PlaneSearch(Timeline& timeline, std::int64_t budget)
      : timeline_(timeline),
        evolver_(timeline.world, timeline.memory_bytes()),
        budget_(budget),
        horizon_(at_most(Integer(budget) * horizon_per_generation, furthest_horizon)) {}

  Identity run() {
    watch_from_now();
    for (std::size_t next_look = 0; watch();) {
      if (populations_.size() < next_look) {
        continue;
      }
      const std::optional<SteadyGain> gain = steady_gain(populations_);
      // Looks grow rarer, and failed attempts more so, to keep their cost in proportion.
      next_look = populations_.size() + populations_.size() / (gain ? 4 : 32);
      if (const std::optional<Identity> identity = gain ? attempt(*gain) : std::nullopt) {
        return *identity;
      }
      if (gain && timeline_.time() > 4 * watched_until() && !is_foretold(*gain)) {
        if (timeline_.now().population() > most_cells_resumed) {
          return {.reason = "growth"};
        }
        watch_from_now();
        next_look = 0;
      }
    }
    const std::optional<double> power = growth_power(populations_);
    // Oscillators of many periods may never repeat together, and yet each be plain to see.
    const Identity ash =
        power ? Identity()
              : analyzed(timeline_, std::min(evolver_.time(), AnalysisOptions().generations));
    return ash.kind == Identity::Kind::unresolved || ash.kind == Identity::Kind::grows
               ? growing(power)
               : ash;
  }

 private:
  void watch_from_now() {
    since_ = timeline_.time();
    evolver_.load(local_cells(timeline_.now(), 2 * timeline_.memory_bytes(), timeline_.world.poll));
    populations_ = {evolver_.population()};
  }

  // Takes one more sample, unless the budget is spent.
  bool watch() {
    timeline_.world.poll();
    const auto budget = static_cast<double>(budget_);
    generations_ += watch_interval;
    work_ += static_cast<double>(evolver_.plane().work()) +
             static_cast<double>(populations_.back()) * tiles_per_cell;
    timeline_.share_done = std::max(generations_, work_ / tiles_per_generation) / (budget + 1);
    if (timeline_.share_done >= 1) {
      return false;
    }
    evolver_.advance(watch_interval);
    populations_.push_back(evolver_.population());
    return true;
  }

  [[nodiscard]] std::int64_t watched_until() const { return since_ + evolver_.time(); }

  [[nodiscard]] bool is_foretold(const SteadyGain& gain) const {
    return timeline_.now().population() ==
           gain.foretell(populations_, (timeline_.time() - since_) / watch_interval);
  }

  std::optional<Identity> attempt(const SteadyGain& gain) {
    // Looking as far ahead again costs little, and sees through most quiet stretches.
    timeline_.advance(
        std::max<std::int64_t>(watched_until() + evolver_.time() - timeline_.time(), 0));
    const auto faith = [&] { return timeline_.time() <= horizon_ && is_foretold(gain); };
    const std::int64_t lag = gain.lag * watch_interval;
    const bool is_bounded = gain.is_zero(populations_);
    for (std::int64_t period = lag;
         period <= std::clamp(evolver_.time(), 4 * lag, most_multiples * lag) && faith();
         period += lag) {
      if (const std::optional<Identity> ash = is_bounded ? as_ash(period, lag) : std::nullopt) {
        return ash;
      }
      if (const std::optional<std::vector<Cell>> moves = find_moves(timeline_, period)) {
        const std::optional<Diagram> diagram = prove_diagram(timeline_, period, *moves, faith);
        return diagram ? std::optional(describe(*diagram)) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  // The quick ways to prove a pattern that has stopped growing.
  [[nodiscard]] std::optional<Identity> as_ash(std::int64_t period, std::int64_t lag) const {
    if (whole_recurrence(timeline_, timeline_.now(), period)) {
      return traced_back(timeline_, {timeline_.now()}, period);
    }
    if (period > lag || lag > ordinary_period || watched_until() > budget_) {
      return std::nullopt;
    }
    const Identity ash = analyzed(timeline_, watched_until() + 3 * ordinary_period);
    return ash.kind == Identity::Kind::settles ? std::optional(ash) : std::nullopt;
  }

  Identity describe(const Diagram& diagram) {
    return diagram.links.empty()
               ? traced_back(timeline_, clumps_of(timeline_, diagram), diagram.period)
               : identify_engine(timeline_, diagram).value_or(growing(1));
  }

  Timeline& timeline_;
  Evolver evolver_;
  std::int64_t budget_;
  std::int64_t horizon_;
  // What has been spent of the budget.
  double generations_ = 0;
  double work_ = 0;
  // The time of the first sample.
  std::int64_t since_ = 0;
  std::vector<std::uint64_t> populations_;
};

}  // namespace

Identity search_plane(Timeline& timeline, std::int64_t budget) {
  return PlaneSearch(timeline, budget).run();
}

}  // namespace vivace::detail
