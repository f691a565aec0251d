#include "vivace/universe.hpp"

#include <utility>

#include "engine/runner.hpp"
#include "pattern/pattern_data.hpp"
#include "support/memory.hpp"

namespace vivace {

class Universe::State {
 public:
  State(detail::PatternData start, const UniverseOptions& options)
      : data(std::move(start)),
        runner(std::exchange(data.cells, {}), data.generation,
               {detail::CompiledRule::of_any_family(data.rule), data.topology, options.threads,
                detail::memory_limit(options.memory_bytes)},
               options.engine) {}

  /// What travels with the cells. The cells and the generation are the runner's.
  detail::PatternData data;
  detail::Runner runner;
};

Universe::Universe(const Pattern& pattern, const UniverseOptions& options)
    : state_(std::make_unique<State>(detail::PatternAccess::data(pattern), options)) {}

Universe::Universe(Universe&&) noexcept = default;
Universe& Universe::operator=(Universe&&) noexcept = default;
Universe::~Universe() = default;

bool Universe::advance(const Integer& generations, const Control& control) {
  return state_->runner.advance(generations, control);
}

Integer Universe::generation() const { return state_->runner.generation(); }

Integer Universe::population() const { return state_->runner.population(); }

Pattern Universe::pattern() const {
  detail::PatternData data = state_->data;
  data.cells = state_->runner.cells();
  data.generation = generation();
  return detail::PatternAccess::make(std::move(data));
}

Engine Universe::engine() const noexcept { return state_->runner.engine(); }

Pattern evolve(const Pattern& pattern, const Integer& generations, const UniverseOptions& options,
               const Control& control) {
  Universe universe(pattern, options);
  if (!universe.advance(generations, control)) {
    throw StopError();
  }
  return universe.pattern();
}

}  // namespace vivace
