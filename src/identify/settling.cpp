#include "identify/settling.hpp"

#include <algorithm>
#include <utility>

#include "rule/family.hpp"
#include "support/integer.hpp"

namespace vivace::detail::identify {
namespace {

// A pattern that gains this many cells is growing explosively. It would take hours to use up its
// budget, and would never settle.
constexpr std::uint64_t most_growth = 1'000'000;

// The population is noted at this time, and then each time that the run's length has doubled.
constexpr std::int64_t first_sample_time = 96;

}  // namespace

Identity periodic_identity(const Integer& period, const Move& move) {
  const PatternKind standing = period == 1 ? PatternKind::still_life : PatternKind::oscillator;
  return {.kind = move.dx != 0 || move.dy != 0 ? PatternKind::spaceship : standing,
          .period = period,
          .dx = move.dx,
          .dy = move.dy};
}

Identity unresolved_identity(Reason reason) { return {.reason = std::string(reason_name(reason))}; }

SettlingRun::SettlingRun(const Pattern& subject, std::int64_t generations, bool keeps_places,
                         Task& task)
    : pattern(subject),
      world(subject, task),
      budget_(generations),
      objects_(keeps_places),
      latest_{0, static_cast<std::uint64_t>(at_most(subject.population(), INT64_MAX))} {
  growth_.push_back(latest_);
}

bool SettlingRun::observe(std::int64_t time, std::uint64_t population) {
  latest_ = {time, population};
  world.task.set_share_done(static_cast<double>(time) / (static_cast<double>(budget_) + 1));
  if (time >= std::max(2 * growth_.back().time, first_sample_time)) {
    growth_.push_back(latest_);
  }
  if (!world.grid.is_finite() && population > growth_.front().population + most_growth) {
    reason_ = Reason::growth;
  }
  return reason_ == Reason::growth;
}

Classification SettlingRun::unresolved(Reason reason) const {
  Classification result{unresolved_identity(reason), latest_.population};
  for (const Sample& sample : growth_) {
    if (sample.time < latest_.time) {
      result.growth.push_back({pattern.generation() + sample.time, sample.population});
    }
  }
  result.growth.push_back({pattern.generation() + latest_.time, latest_.population});
  return result;
}

Classification SettlingRun::settled(std::int64_t time, std::uint64_t population) {
  Classification result{{.kind = population == 0 ? PatternKind::dies : PatternKind::settles,
                         .period = objects_.standing_period(),
                         .settles_at = pattern.generation() + time},
                        population};
  objects_.move_into(result.identity);
  return result;
}

Classification SettlingRun::periodic(const Recurrence& recurrence,
                                     std::span<const std::uint64_t> populations,
                                     std::optional<CanonicalForm> form) {
  Classification result{
      .identity = periodic_identity(recurrence.period, {recurrence.shift.x, recurrence.shift.y}),
      .population = populations.front(),
      .repeats_whole = true};
  Identity& identity = result.identity;
  identity.min_population = std::ranges::min(populations);
  identity.max_population = std::ranges::max(populations);
  if (form) {
    identity.apgcode = std::move(form->apgcode);
    result.alone = std::move(form->cells);
  } else if (is_two_state(world.rule)) {
    identity.apgcode = oversized_code(recurrence, populations.front());
  }
  objects_.move_into(identity);
  return result;
}

Classification run_until_settled(const Pattern& pattern, std::int64_t budget, bool keeps_places,
                                 Task& task) {
  SettlingRun run(pattern, budget, keeps_places, task);
  if (pattern.population() == 0 && !traits_of(pattern.rule()).fills_empty_space) {
    return run.settled(0, 0);
  }
  Classification result;
  std::optional<Cells> start;
  const auto work = [&] {
    result = run.world.is_two_state_plane()
                 ? run.on_plane(start.emplace(local_cells(pattern, task.limit_bytes(), task)))
                 : run.on_grid();
  };
  try {
    return task.completes(work) ? std::move(result) : run.unresolved(task.reason().value());
  } catch (const LimitError&) {
    if (!start && !run.has_begun()) {
      throw;
    }
    return run.unresolved(Reason::memory);
  }
}

}  // namespace vivace::detail::identify
