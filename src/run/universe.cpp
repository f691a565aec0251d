#include "vivace/universe.hpp"

#include <optional>
#include <utility>

#include "engine/marks_replay.hpp"
#include "engine/runner.hpp"
#include "pattern/marks.hpp"
#include "run/short_run.hpp"
#include "run/torus_jumper.hpp"
#include "run/universe_access.hpp"
#include "support/memory.hpp"

namespace vivace {

class Universe::State {
 public:
  /// With `defers_marks`, the runner has only the live cells.
  State(const Pattern& start, const UniverseOptions& wanted, bool defers_marks)
      : data(detail::PatternAccess::data(start)),
        options(wanted),
        replay(defers_marks ? std::optional(detail::engine::MarksReplay(start, wanted))
                            : std::nullopt),
        runner(defers_marks ? data.cells.odd() : data.cells, data.generation,
               {detail::kernel::CompiledRule::of_any_family(
                    defers_marks ? detail::data_of(data.rule).base.value() : data.rule),
                data.topology, options.threads, detail::memory_limit(options.memory_bytes)},
               options.engine),
        jumper(options.engine == Engine::automatic ? detail::run::TorusJumper::of(runner.setup())
                                                   : std::nullopt) {
    data.cells = {};
  }

  /// The pattern's rule, grid and other details, and its first generation. The runner has the
  /// cells.
  detail::PatternData data;
  UniverseOptions options;
  std::optional<detail::engine::MarksReplay> replay;
  detail::engine::Runner runner;
  std::optional<detail::run::TorusJumper> jumper;
};

Universe::Universe(const Pattern& pattern, const UniverseOptions& options)
    : state_(std::make_unique<State>(
          pattern, options,
          detail::has_marks(pattern.rule()) && detail::walls_of(pattern).empty())) {}

Universe::Universe(Universe&&) noexcept = default;
Universe& Universe::operator=(Universe&&) noexcept = default;
Universe::~Universe() = default;

bool Universe::advance(const Integer& generations, const Control& control) {
  detail::Task task(control);
  if (control.progress) {
    state_->runner.measure_progress(task, generations);
  }
  return state_->jumper ? state_->jumper->advance(state_->runner, generations, task)
                        : state_->runner.advance(generations, task);
}

void Universe::run_marks(const Control& control) {
  if (state_->replay) {
    detail::PatternData now = detail::PatternAccess::data(pattern());
    now.cells = detail::CellSet(now.cells.completed(control));
    state_ = std::make_unique<State>(detail::PatternAccess::make(now), state_->options, false);
  }
}

Integer Universe::generation() const { return state_->runner.generation(); }

Integer Universe::population() const {
  const bool runs_marks = detail::has_marks(state_->data.rule) && !state_->replay;
  return runs_marks ? pattern().population() : state_->runner.population();
}

Pattern Universe::pattern() const {
  detail::PatternData data = state_->data;
  const detail::CellSet& cells = state_->runner.cells();
  data.cells = cells;
  data.has_margins = detail::margins_of(data).has_value();
  if (state_->replay) {
    data.cells = state_->replay->after(generation() - data.generation, cells);
  }
  data.generation = generation();
  return detail::PatternAccess::make(std::move(data));
}

Engine Universe::engine() const noexcept { return state_->runner.engine(); }

bool detail::run::UniverseAccess::is_mid_step(const Universe& universe) {
  return universe.state_->runner.is_mid_step();
}

Pattern evolve(const Pattern& pattern, const Integer& generations, const UniverseOptions& options,
               const Control& control) {
  if (options.engine == Engine::automatic && options.memory_bytes == 0 &&
      !detail::Task(control).should_stop()) {
    if (const std::optional<Pattern> end = detail::run::evolve_if_short(pattern, generations)) {
      return *end;
    }
  }
  Universe universe(pattern, options);
  if (!universe.advance(generations, control)) {
    throw StopError(control.why_stopped());
  }
  return universe.pattern();
}

}  // namespace vivace
