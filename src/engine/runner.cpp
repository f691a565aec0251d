#include "engine/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "engine/dense/dense_engine.hpp"
#include "engine/hashlife/hashlife_engine.hpp"
#include "engine/tiles/tile_engine.hpp"
#include "support/memory.hpp"
#include "support/watch.hpp"

namespace vivace::detail {
namespace {

// Leaves room under `max_tree_level` for the pattern's own size.
constexpr int max_generations_log2 = 4000;

// Tiles beat the dense engine on a grid where fewer than one leaf in this many is in use, even if
// the pattern lies along an edge, where they take one generation at a time.
constexpr double sparse_ratio = 1000;

// A tile has the area of a little over two leaves.
constexpr double leaves_per_tile = 2;

std::unique_ptr<EngineBase> make_engine(Engine kind, const CellSet& cells,
                                        const Integer& generation, const EngineSetup& setup) {
  switch (kind) {
    case Engine::dense:
      return std::make_unique<DenseEngine>(cells, generation, setup);
    case Engine::hashlife:
      return std::make_unique<HashLifeEngine>(cells, generation, setup);
    default:
      return std::make_unique<TileEngine>(cells, generation, setup);
  }
}

}  // namespace

Runner::Runner(CellSetPtr cells, Integer generation, const EngineSetup& setup, Engine wanted)
    : setup_(setup),
      automatic_(wanted == Engine::automatic),
      kind_(wanted),
      snapshot_(std::move(cells)),
      stint_start_(std::move(generation)) {
  if (wanted == Engine::dense && !setup_.topology.is_finite()) {
    throw InputError("the dense engine needs a finite grid, and this one is infinite");
  }
  if (wanted == Engine::hashlife && setup_.topology != Topology()) {
    throw InputError(fmt::format("the hashlife engine needs the infinite plane, not the grid {}",
                                 setup_.topology.name()));
  }
  require_countable(*snapshot_, setup_.memory_bytes);
  if (automatic_) {
    kind_ = first_engine();
    policy_.begin_stint(kind_ == Engine::hashlife);
  }
}

Engine Runner::first_engine() const {
  const Topology& grid = setup_.topology;
  const double leaves = snapshot_->leaf_count();
  if (grid == Topology()) {
    const auto* tree = dynamic_cast<const Quadtree*>(snapshot_.get());
    const double distinct =
        tree != nullptr ? static_cast<double>(tree->nodes().size(leaf_level)) : leaves;
    return Policy::prefers_hashlife(leaves, distinct) ? Engine::hashlife : Engine::tiles;
  }
  const bool sparse =
      (leaves + 1) * sizeof(Leaf) * sparse_ratio < BitGrid::bytes_for(grid.width(), grid.height());
  return grid.is_finite() && !sparse ? Engine::dense : Engine::tiles;
}

// The other engine that can run this grid; the same one if there is none.
Engine Runner::rival() const {
  if (kind_ != Engine::tiles) {
    return Engine::tiles;
  }
  if (setup_.topology == Topology()) {
    return Engine::hashlife;
  }
  return setup_.topology.is_finite() ? Engine::dense : Engine::tiles;
}

const Integer& Runner::generation() const { return engine_ ? engine_->generation() : stint_start_; }

const CellSetPtr& Runner::cells() {
  if (!snapshot_) {
    snapshot_ = engine_->cells();
  }
  return snapshot_;
}

void Runner::start_engine() {
  if (!engine_) {
    engine_ = make_engine(kind_, *snapshot_, stint_start_, setup_);
  }
  snapshot_ = nullptr;
}

// The old engine goes before the new one comes, so that each has the whole memory limit.
void Runner::switch_to(Engine kind) {
  snapshot_ = cells();
  stint_start_ = generation();
  stint_time_ = {};
  engine_ = nullptr;
  kind_ = kind;
  policy_.begin_stint(kind == Engine::hashlife);
}

bool Runner::advance(const Integer& generations, const Control& control) {
  if (generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
  if (generations > power_of_two(max_generations_log2)) {
    throw LimitError(fmt::format("a run is at most 2^{} generations", max_generations_log2));
  }
  const Integer start = generation();
  const Integer target = start + generations;
  Watch watch(control);
  const auto interrupted = [&] {
    return watch.should_stop([&] { return mpq_class(generation() - start, generations).get_d(); });
  };
  std::exception_ptr first_failure;
  while (generation() < target && !interrupted()) {
    try {
      run(target, interrupted);
    } catch (const LimitError&) {
      // A rival that cannot even start has less to say than the engine that suited the pattern.
      if (first_failure && !engine_) {
        switch_to(rival());
        std::rethrow_exception(first_failure);
      }
      first_failure = std::current_exception();
      if (!automatic_ || rival() == kind_ || exhausted_ == rival()) {
        throw;
      }
      exhausted_ = kind_;
      switch_to(rival());
    }
  }
  return generation() == target;
}

void Runner::run(const Integer& target, Interrupt interrupted) {
  start_engine();
  if (!automatic_ || (setup_.topology == Topology() && exhausted_ == rival())) {
    engine_->advance_to(target, interrupted);
  } else if (setup_.topology == Topology()) {
    run_measured(target, interrupted);
  } else {
    const bool has_room = kind_ != Engine::dense || 2 * DenseEngine::bytes_for(setup_.topology) <=
                                                        static_cast<double>(setup_.memory_bytes);
    skipper_.advance_to(*engine_, target, has_room, interrupted);
  }
}

void Runner::run_measured(const Integer& target, Interrupt interrupted) {
  const auto* tiles = dynamic_cast<const TileEngine*>(engine_.get());
  Clock::time_point last = Clock::now();
  const auto count_time = [&] {
    const Clock::time_point now = Clock::now();
    stint_time_ += now - std::exchange(last, now);
  };
  Policy::Advice advice = Policy::Advice::carry_on;
  engine_->advance_to(target, [&] {
    count_time();
    advice = policy_.advise(
        stint_time_.count(), approximate(generation() - stint_start_),
        // A caller who takes many short steps is likely to go on for as long again.
        approximate(std::max<Integer>(target - generation(), generation() - stint_start_)),
        tiles != nullptr ? static_cast<double>(tiles->tile_count()) * leaves_per_tile : 0);
    return advice != Policy::Advice::carry_on || interrupted();
  });
  count_time();
  if (advice == Policy::Advice::switch_to_hashlife) {
    switch_to(Engine::hashlife);
  } else if (advice == Policy::Advice::try_tiles) {
    try_tiles(interrupted);
  }
}

// Times tiles on a copy, in memory that HashLife makes room for, and lets them take over if they
// win.
void Runner::try_tiles(Interrupt interrupted) {
  const double leaves = cells()->leaf_count();
  const std::chrono::duration<double> allowed(policy_.trial_seconds(leaves));
  const double bytes = (2 * leaves + 64) * TilePlane::bytes_per_tile;
  if (allowed.count() == 0 || bytes > static_cast<double>(setup_.memory_bytes)) {
    return;
  }
  EngineSetup setup = setup_;
  setup.memory_bytes = static_cast<std::size_t>(bytes);
  if (!dynamic_cast<HashLifeEngine&>(*engine_).make_room(setup.memory_bytes)) {
    return;
  }
  double rate = 0;
  try {
    TileEngine trial(*snapshot_, generation(), setup);
    // The first rounds step every tile, and touch fresh memory.
    trial.advance_to(generation() + 2 * tile_margin, interrupted);
    const Integer first = trial.generation();
    const Clock::time_point start = Clock::now();
    trial.advance_to(first + INT64_MAX,
                     [&] { return Clock::now() - start > allowed || interrupted(); });
    rate = approximate(trial.generation() - first) /
           std::chrono::duration<double>(Clock::now() - start).count();
  } catch (const LimitError&) {
    return;  // Too wide or too large for tiles.
  }
  if (policy_.tiles_win(rate)) {
    switch_to(Engine::tiles);
  }
}

}  // namespace vivace::detail
