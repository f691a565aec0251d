#include "engine/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>

#include "support/integer.hpp"

namespace vivace::detail::engine {
namespace {

// Leaves room under `max_tree_level` for the pattern's own size.
constexpr int max_generations_log2 = 4000;

// A trial does not time an engine's first generations, which step every cell and touch fresh
// memory.
constexpr int untimed_generations = 16;

// A caller who asks for fewer generations at a time may fetch the cells after each step. This is an
// estimate of the generations that another device runs in the time of one such fetch.
constexpr int least_step_on_device = 256;

}  // namespace

Runner::Runner(CellSet cells, Integer generation, EngineSetup setup, Engine wanted,
               EngineTable table, Clock clock)
    : setup_(std::move(setup)),
      table_(table),
      automatic_(wanted == Engine::automatic),
      snapshot_(std::move(cells)),
      turn_start_(std::move(generation)),
      policy_(std::move(clock)) {
  automatic_ ? rank_engines() : choose_named(wanted);
  require_countable(*snapshot_, setup_.memory_bytes);
  current_ = candidates_.front();
  policy_.begin_turn(current_);
}

void Runner::choose_named(Engine wanted) {
  std::string refusal = "there is no such engine";
  for (std::size_t engine = 0; engine < table_.size() && candidates_.empty(); ++engine) {
    if (const EngineEntry& entry = *table_[engine]; entry.engine == wanted) {
      std::string needs = entry.needs(setup_);
      if (needs.empty() && entry.lacks != nullptr) {
        needs = entry.lacks();
      }
      refusal = fmt::format("the {} engine needs {}", entry.name, needs);
      candidates_.assign(needs.empty() ? 1 : 0, engine);
    }
  }
  if (candidates_.empty()) {
    throw InputError(refusal);
  }
}

void Runner::rank_engines() {
  std::vector<Fit> fits(table_.size());
  for (std::size_t engine = 0; engine < table_.size(); ++engine) {
    if (const EngineEntry& entry = *table_[engine]; entry.needs(setup_).empty()) {
      candidates_.push_back(engine);
      fits[engine] = entry.fit(*snapshot_, setup_);
      if (fits[engine] != Fit::reserve) {
        policy_.enter(engine, entry.memoizes);
      }
    }
  }
  if (candidates_.empty()) {
    choose_named(table_.front()->engine);  // This throws, with the most general reason.
  }
  std::ranges::sort(candidates_, [&](std::size_t left, std::size_t right) {
    return fits[left] != fits[right] ? fits[left] > fits[right] : left < right;
  });
}

const Integer& Runner::generation() const { return engine_ ? engine_->generation() : turn_start_; }

const CellSet& Runner::cells() {
  if (!snapshot_) {
    snapshot_ = engine_->cells();
  }
  return *snapshot_;
}

const Integer& Runner::population() {
  if (!population_) {
    population_ = snapshot_ ? snapshot_->population() : engine_->population();
  }
  return *population_;
}

void Runner::start_engine() {
  if (!engine_) {
    engine_ = table_[current_]->make(*snapshot_, turn_start_, setup_);
  }
  snapshot_.reset();
  population_.reset();
}

// The old engine is freed before the new one is made, so that each has the whole memory limit.
void Runner::switch_to(std::size_t engine) {
  snapshot_ = cells();
  turn_start_ = generation();
  engine_ = nullptr;
  current_ = engine;
  policy_.begin_turn(engine);
}

void Runner::measure_progress(Task& task, const Integer& generations) const {
  task.measure_progress_by([this, start = generation(), generations] {
    const Integer under_way(engine_ ? engine_->generations_under_way() : 0);
    const Integer done = std::min<Integer>(generation() - start + under_way, generations);
    return generations > 0 ? mpq_class(done, generations).get_d() : 1;
  });
}

void Runner::require_runnable(const Integer& generations) {
  require_forwards(generations);
  if (generations > power_of_two(max_generations_log2)) {
    throw LimitError(fmt::format("a run is at most 2^{} generations", max_generations_log2));
  }
}

bool Runner::advance(const Integer& generations, Task& task) {
  require_runnable(generations);
  const Integer target = generation() + generations;
  // If every engine fails, the error to report is that of the last engine that managed to start.
  std::exception_ptr failure;
  std::size_t failed = current_;
  while (generation() < target && !task.should_stop()) {
    try {
      run(target, task);
    } catch (const LimitError&) {
      if (engine_ || !failure) {
        failure = std::current_exception();
        failed = current_;
      }
      std::erase(candidates_, current_);
      policy_.retire(current_);
      if (const std::size_t next = candidates_.empty() ? failed : candidates_.front();
          next != current_) {
        switch_to(next);
      }
      if (candidates_.empty()) {
        std::rethrow_exception(failure);
      }
    }
  }
  return generation() == target;
}

void Runner::run(const Integer& target, Task& task) {
  using Action = Policy::Advice::Action;
  if (trial_) {
    run_trial(task);
    return;
  }
  start_engine();
  if (!policy_.is_racing()) {
    run_engine(target, task);
    return;
  }
  const auto [action, rival] = race(target, task);
  if (action == Action::try_out && is_worth_trying(*table_[rival], target)) {
    reconsider_reserves();
    begin_trial(rival, task);
  } else if (action == Action::switch_to) {
    fits_in_memory(*table_[rival]) ? switch_to(rival) : policy_.retire(rival);
  }
}

// Another device takes time to start, and its cells take time to fetch even for a look.
bool Runner::is_worth_trying(const EngineEntry& rival, const Integer& target) const {
  if (rival.start_seconds > 0) {
    return target - generation() >= least_step_on_device &&
           policy_.repays_start(rival.start_seconds);
  }
  return table_[current_]->start_seconds == 0 ||
         policy_.trial_seconds(engine_->handover_leaves()) > 0;
}

// The pattern may have changed so that it now suits an engine in reserve. Judging that takes a
// snapshot, so it is done before a trial, which needs one anyway.
void Runner::reconsider_reserves() {
  for (const std::size_t engine : candidates_) {
    const EngineEntry& entry = *table_[engine];
    if (entry.memoizes && !policy_.has_entered(engine) &&
        entry.fit(cells(), setup_) != Fit::reserve) {
      policy_.enter(engine, entry.memoizes);
    }
  }
}

bool Runner::fits_in_memory(const EngineEntry& entry) {
  return entry.bytes(cells(), setup_) <= static_cast<double>(setup_.memory_bytes);
}

void Runner::run_engine(const Integer& target, Task& task) {
  if (automatic_ && setup_.topology != Topology() && !table_[current_]->memoizes) {
    skipper_.advance_to(*engine_, target, task);
  } else {
    engine_->advance_to(target, task);
  }
}

// Runs the present engine until the policy advises a switch or a trial, or the run ends.
Policy::Advice Runner::race(const Integer& target, Task& task) {
  Policy::Advice advice;
  const auto has_advice = [&] {
    const Integer done = generation() - turn_start_;
    // A caller who takes many short steps is likely to go on for as long again.
    const Integer remaining = std::max<Integer>(target - generation(), done);
    advice = policy_.advise(approximate(done), approximate(remaining), engine_->handover_leaves());
    return advice.action != Policy::Advice::Action::keep_running;
  };
  Task until_advice(task, std::cref(has_advice));  // A copy would need an allocation.
  policy_.resume();
  run_engine(target, until_advice);
  policy_.pause();
  return advice;
}

// The present engine first frees memory for the copy.
void Runner::begin_trial(std::size_t rival, Task& task) {
  const EngineEntry& entry = *table_[rival];
  // Another device takes the grid whole, so only the snapshot costs time.
  const bool is_device = entry.start_seconds > 0;
  const double allowed =
      policy_.trial_seconds(is_device ? engine_->handover_leaves() : cells().leaf_count());
  if (allowed == 0 || !fits_in_memory(entry)) {
    return;
  }
  EngineSetup setup = setup_;
  setup.memory_bytes = static_cast<std::size_t>(entry.bytes(cells(), setup_));
  if (!engine_->make_room(setup.memory_bytes, task)) {
    return;
  }
  try {
    trial_ = {rival, entry.make(cells(), generation(), setup), generation() + untimed_generations,
              allowed};
  } catch (const LimitError&) {
    // The pattern is too wide or too large for now, but a device's grid will never be smaller.
    if (is_device) {
      policy_.retire(rival);
    }
    return;
  }
  run_trial(task);
}

void Runner::run_trial(Task& task) {
  Trial trial = *std::exchange(trial_, std::nullopt);
  try {
    trial.engine->advance_to(trial.first, task);
    const double start = policy_.now() - trial.seconds;
    Task timed(task, [&] { return policy_.now() - start > trial.allowed_seconds; });
    trial.engine->advance_to(trial.first + INT64_MAX, timed);
    trial.seconds = policy_.now() - start;
  } catch (const LimitError&) {
    return;  // Too wide or too large for that engine.
  }
  const double generations = approximate(trial.engine->generation() - trial.first);
  if (task.reason() && (generations <= 0 || trial.seconds < trial.allowed_seconds)) {
    trial_ = std::move(trial);
  } else if (generations > 0 &&
             policy_.trial_wins(generations / trial.seconds, engine_->generations_under_way())) {
    trial.engine = nullptr;
    switch_to(trial.rival);
  }
}

}  // namespace vivace::detail::engine
