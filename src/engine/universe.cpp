#include "vivace/universe.hpp"

#include <array>

#include "engine/dense/dense_engine.hpp"
#include "engine/tiles/tile_engine.hpp"
#include "pattern/pattern_data.hpp"
#include "support/memory.hpp"
#include "support/watch.hpp"

namespace vivace {
namespace {
constexpr std::array<std::string_view, 4> engine_names{"auto", "dense", "tiles", "hashlife"};
}  // namespace

std::string_view engine_name(Engine engine) noexcept {
  return engine_names[static_cast<std::size_t>(engine)];
}

Engine engine_named(std::string_view name) {
  for (std::size_t index = 0; index < engine_names.size(); ++index) {
    if (engine_names[index] == name) {
      return static_cast<Engine>(index);
    }
  }
  throw InputError("the engines are auto, dense, tiles and hashlife");
}

class Universe::State {
 public:
  detail::PatternData data;
  Engine kind{};
  std::unique_ptr<detail::EngineBase> engine;
};

Universe::Universe(const Pattern& pattern, const UniverseOptions& options)
    : state_(std::make_unique<State>()) {
  auto& [data, kind, engine] = *state_;
  data = detail::PatternAccess::data(pattern);
  const detail::EngineSetup setup{detail::Program(data.rule), data.topology, options.threads,
                                  detail::memory_limit(options.memory_bytes)};
  kind = data.topology.is_finite() ? Engine::dense : Engine::tiles;
  if ((options.engine != Engine::automatic && options.engine != kind) ||
      (kind == Engine::tiles && data.topology != Topology())) {
    throw InputError("that engine cannot run this grid");
  }
  if (kind == Engine::dense) {
    engine = std::make_unique<detail::DenseEngine>(*data.cells, data.generation, setup);
  } else {
    engine = std::make_unique<detail::TileEngine>(*data.cells, data.generation, setup);
  }
  data.cells = nullptr;
}

Universe::Universe(Universe&&) noexcept = default;
Universe& Universe::operator=(Universe&&) noexcept = default;
Universe::~Universe() = default;

bool Universe::advance(const Integer& generations, const Control& control) {
  if (generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
  const Integer start = generation();
  const Integer target = start + generations;
  detail::Watch watch(control);
  state_->engine->advance_to(target, [&] {
    return watch.should_stop([&] { return mpq_class(generation() - start, generations).get_d(); });
  });
  return generation() == target;
}

Integer Universe::generation() const { return state_->engine->generation(); }

Integer Universe::population() const { return state_->engine->cells()->population(); }

Pattern Universe::pattern() const {
  detail::PatternData data = state_->data;
  data.cells = state_->engine->cells();
  data.generation = generation();
  return detail::PatternAccess::make(std::move(data));
}

Engine Universe::engine() const noexcept { return state_->kind; }

}  // namespace vivace
