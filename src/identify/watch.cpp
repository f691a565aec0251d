// The population is watched until its gain repeats, which suggests a period. Over that period the
// pattern either comes back whole, or has a diagram to be proved. The proof jumps ahead. If a jump
// ends with an unexpected population, then something has happened on the way, such as a collision
// far from the start. The watch then begins again from there.
#include "identify/watch.hpp"

#include <algorithm>

#include "identify/moves.hpp"
#include "identify/output.hpp"
#include "identify/settling.hpp"
#include "identify/whole.hpp"
#include "objects/evolver.hpp"
#include "objects/growth.hpp"
#include "support/integer.hpp"

namespace vivace::detail::identify {
namespace {

// A whole round of tiles, and a multiple of the period of the common ships.
constexpr std::int64_t watch_interval = 8;

// A generation of the budget pays for stepping so many tiles, and counting a cell costs a small
// share of a tile. With these values, the default budget lasts about five seconds at most.
constexpr double tiles_per_generation = 10;
constexpr double tiles_per_cell = 1.0 / 250;

// A proof may jump to this many times the budget, but must keep coordinates exact as doubles.
constexpr std::int64_t horizon_per_generation = 4096;
constexpr std::int64_t furthest_horizon = std::int64_t{1} << 44U;

// A turned or mirrored phase has the same population, and so do twin engines that take turns. So
// the true period may be up to this many times the period of the population.
constexpr std::int64_t most_multiples = 12;

class PlaneWatch {
 public:
  PlaneWatch(Job& job, std::int64_t budget)
      : job_(job),
        timeline_(job.timeline),
        evolver_(timeline_.world, timeline_.memory_bytes()),
        budget_(budget),
        horizon_(at_most(Integer(budget) * horizon_per_generation, furthest_horizon)) {}

  Identity run() {
    watch_from_now();
    for (std::size_t next_look = 0; watch();) {
      if (populations_.size() < next_look) {
        continue;
      }
      const std::optional<SteadyGain> gain = steady_gain(populations_);
      // Looks grow rarer, above all after a failed proof, to keep their cost in proportion.
      next_look = populations_.size() + populations_.size() / (gain ? 4 : 32);
      if (const std::optional<Identity> identity = gain ? attempt(*gain) : std::nullopt) {
        return *identity;
      }
      if (gain && timeline_.time() > 4 * watched_until() && !is_as_predicted(*gain)) {
        if (timeline_.now().population() > most_cells_listed) {
          return unresolved_identity(Reason::growth);
        }
        watch_from_now();
        next_look = 0;
      }
    }
    const std::optional<double> power = growth_power(populations_);
    // Oscillators of many periods may never repeat together, and yet each be plain to see.
    const Identity ash =
        power ? Identity()
              : by_settling(job_, std::min(evolver_.time(), AnalysisOptions().generations));
    return ash.kind == PatternKind::unresolved || ash.kind == PatternKind::grows ? growing(power)
                                                                                 : ash;
  }

 private:
  void watch_from_now() {
    since_ = timeline_.time();
    evolver_.load(local_cells(timeline_.now(), 2 * timeline_.memory_bytes(), timeline_.world.task));
    populations_ = {evolver_.population()};
  }

  // Takes one more sample, unless the budget is spent.
  bool watch() {
    const auto budget = static_cast<double>(budget_);
    generations_ += watch_interval;
    work_ += static_cast<double>(evolver_.plane().work()) +
             static_cast<double>(populations_.back()) * tiles_per_cell;
    const double spent = std::max(generations_, work_ / tiles_per_generation) / (budget + 1);
    job_.task.set_share_done(spent);
    job_.has_begun = true;
    if (spent >= 1) {
      return false;
    }
    evolver_.advance(watch_interval);
    populations_.push_back(evolver_.population());
    return true;
  }

  [[nodiscard]] std::int64_t watched_until() const { return since_ + evolver_.time(); }

  [[nodiscard]] bool is_as_predicted(const SteadyGain& gain) const {
    return timeline_.now().population() ==
           gain.predict(populations_, (timeline_.time() - since_) / watch_interval);
  }

  std::optional<Identity> attempt(const SteadyGain& gain) {
    // Looking as far ahead again costs little, and sees through most quiet stretches.
    timeline_.advance(
        std::max<std::int64_t>(watched_until() + evolver_.time() - timeline_.time(), 0));
    const auto is_worth_proving = [&] {
      return timeline_.time() <= horizon_ && is_as_predicted(gain);
    };
    const std::int64_t lag = gain.lag * watch_interval;
    const bool is_bounded = gain.is_zero(populations_);
    for (std::int64_t period = lag;
         period <= std::clamp(evolver_.time(), 4 * lag, most_multiples * lag) && is_worth_proving();
         period += lag) {
      if (const std::optional<Identity> ash = is_bounded ? as_ash(period, lag) : std::nullopt) {
        return ash;
      }
      if (const std::optional<std::vector<Cell>> moves = find_moves(timeline_, period)) {
        const std::optional<Diagram> diagram =
            prove_diagram(timeline_, period, *moves, is_worth_proving);
        return diagram ? std::optional(describe(*diagram)) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  // The quick ways to prove a pattern that has stopped growing.
  [[nodiscard]] std::optional<Identity> as_ash(std::int64_t period, std::int64_t lag) const {
    if (whole_recurrence(timeline_, timeline_.now(), period)) {
      return traced_back(job_, {timeline_.now()}, period);
    }
    // This runs every generation from the start again. After a jump, that could take far longer
    // than all the work so far, and the diagram is the quicker proof.
    if (period > lag || lag > ordinary_period || since_ > 0) {
      return std::nullopt;
    }
    const Identity ash = by_settling(job_, watched_until() + 3 * ordinary_period);
    return ash.kind == PatternKind::settles ? std::optional(ash) : std::nullopt;
  }

  Identity describe(const Diagram& diagram) {
    return diagram.links.empty() ? traced_back(job_, clumps_of(timeline_, diagram), diagram.period)
                                 : identify_engine(timeline_, diagram).value_or(growing(1));
  }

  Job& job_;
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

Identity watch_plane(Job& job, std::int64_t budget) { return PlaneWatch(job, budget).run(); }

}  // namespace vivace::detail::identify
