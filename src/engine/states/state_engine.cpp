#include "engine/states/state_engine.hpp"

#include <algorithm>
#include <atomic>

#include "engine/engine_table.hpp"
#include "pattern/state_builder.hpp"
#include "pattern/states.hpp"
#include "rule/rule_text.hpp"
#include "support/memory.hpp"

namespace vivace::detail::engine::states {
namespace {

// Work is counted in cells. The overhead of one tile's job costs about as much as this many cells.
constexpr std::size_t work_per_job = 256;
constexpr std::size_t work_between_polls = 1 << 17;

// Less work than this is finished before another thread could wake.
constexpr std::size_t least_shared_work = 1 << 16;

// Each thread does about this much work before the threads meet and the task is asked whether to
// stop.
constexpr std::size_t work_per_batch = 1 << 20;

// A tile's entry in the map, its job and its change.
constexpr std::size_t tile_overhead = 256;

std::string state_engine_needs(const EngineSetup& setup) {
  const Rule& rule = setup.rule.rule();
  if (is_two_state(rule)) {
    return "a rule with more states";
  }
  if (traits_of(rule).reach > 1 && !has_plain_edges(setup.topology)) {
    return "dead edges or a torus without a shift, under " + quoted_rule(rule.name());
  }
  if (traits_of(rule).fills_empty_space && !setup.topology.is_finite()) {
    return "a finite grid under " + quoted_rule(rule.name()) +
           ", which changes cells in empty space";
  }
  return "";
}

// The memory for 32 x 32 cells, including their part of a snapshot.
std::size_t state_leaf_bytes(const Rule& rule) {
  return sizeof(StateLeaf) + layers_for(rule.states()) * TreeBuilder::bytes_per_leaf;
}

std::size_t tile_bytes(int side, const Rule& rule) {
  const std::size_t leaves = (side / leaf_side) * static_cast<std::size_t>(side / leaf_side);
  return tile_overhead + leaves * state_leaf_bytes(rule);
}

}  // namespace

const EngineEntry engine_entry{
    .engine = Engine::tiles,
    .name = "tiles",
    .memoizes = false,
    .needs = state_engine_needs,
    .fit = [](const CellSet& /*cells*/, const EngineSetup& /*setup*/) { return Fit::contender; },
    // Scattered leaves also need tiles for some of their neighbours.
    .bytes =
        [](const CellSet& cells, const EngineSetup& setup) {
          return (4 * cells.leaf_count() + 1024) *
                 static_cast<double>(tile_bytes(leaf_side, setup.rule.rule()));
        },
    .make = make_engine<StateEngine>};

StateEngine::StateEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
    : EngineBase(generation),
      setup_(setup),
      reach_(traits_of(setup.rule.rule()).reach),
      wrapping_{setup.topology.width(), setup.topology.height(),
                setup.topology.kind() == Topology::Kind::torus && has_plain_edges(setup.topology)},
      is_twisted_(!has_plain_edges(setup.topology)),
      workers_(setup.threads),
      steppers_([&] {
        std::vector<StateStepper> first;
        first.emplace_back(setup.rule);
        return first;
      }()),
      bytes_per_tile_(tile_bytes(steppers_[0].best_side(), setup.rule.rule())),
      plane_(steppers_[0].best_side()) {
  while (std::ssize(steppers_) < workers_.count() &&
         (steppers_.size() + 1) * steppers_[0].bytes() < setup.memory_bytes / 4) {
    steppers_.push_back(steppers_[0].twin());
  }
  load(cells);
}

void StateEngine::load(const CellSet& cells) {
  require_memory(cells.leaf_count() * state_leaf_bytes(setup_.rule.rule()), setup_.memory_bytes,
                 "the pattern, as tiles,");
  const Bounds area = cells.extent().value_or(Bounds{});
  // Tiles line up with the pattern's leaves where they can. A triangular rule needs an even origin
  // instead, because the parity of x + y says which way a cell points.
  const bool lines_up = !traits_of(setup_.rule.rule()).is_triangular;
  origin_x_ = wrapping_.width != 0 ? Integer(-(wrapping_.width / 2))
                                   : area.x - floor_modulo(area.x, leaf_side);
  origin_y_ = wrapping_.height != 0
                  ? Integer(-(wrapping_.height / 2))
                  : area.y - floor_modulo(area.y - (lines_up ? root_center_y : 0), leaf_side);
  const Cell inset{to_int64(area.x - origin_x_), to_int64(area.y - origin_y_)};
  for_each_state_leaf(cells, area, [&](std::int64_t x, std::int64_t y, const StateLeaf& leaf) {
    const Box place = box_at(x + inset.x, y + inset.y, leaf_side, leaf_side);
    changes_.push_back(place.cut_to(wrapping_.grid()));
    plane_.cover(
        changes_.back(), [&] { check_memory(plane_.size() + 1); },
        [&](StatePlane::Tile& tile, const Box& part) {
          copy_area(part, {leaf.rows[0].data(), leaf_side, place.least}, tile.bytes());
          tile.live = tile.live.hull_with(part);
        });
  });
  if (traits_of(setup_.rule.rule()).fills_empty_space) {
    changes_ = {wrapping_.grid()};
    require_memory(static_cast<double>(changes_[0].size()), setup_.memory_bytes, "the grid");
  }
}

std::size_t StateEngine::bytes_with(std::size_t tiles) const {
  return tiles * bytes_per_tile_ + results_.bytes() + steppers_.size() * steppers_[0].bytes();
}

void StateEngine::check_memory(std::size_t tiles) const {
  if (bytes_with(tiles) > setup_.memory_bytes) {
    throw_out_of_memory(setup_.memory_bytes);
  }
}

void StateEngine::advance_to(const Integer& target, Task& task) {
  while (generation() < target) {
    if (changes_.empty()) {
      count_generations(target - generation());
      return;
    }
    try {
      plan();
    } catch (const LimitError&) {
      drop_empty_tiles();
      plan();
    }
    if (!compute(task)) {
      return;
    }
    commit();
  }
}

void StateEngine::for_each_twisted(const Box& area, auto&& visit) const {
  const Box grid = wrapping_.grid();
  if (!is_twisted_ || area.cut_to(grid) == area) {
    return;
  }
  const Cell corner{-(wrapping_.width / 2), -(wrapping_.height / 2)};
  for (std::int64_t y = area.least.y; y <= area.most.y; ++y) {
    for (std::int64_t x = area.least.x; x <= area.most.x; ++x) {
      if (grid.meets({{x, y}, {x, y}})) {
        x = grid.most.x;
      } else if (const auto seen = setup_.topology.resolve({x + corner.x, y + corner.y})) {
        visit(Cell{x, y}, box_at(seen->x - corner.x, seen->y - corner.y, 1, 1));
      }
    }
  }
}

// It changes no cell, so it can begin again after a stop or an error.
void StateEngine::plan() {
  if (is_mid_step()) {
    return;
  }
  if (plane_.size() > 2 * tiles_after_dropping_ + 16) {
    drop_empty_tiles();
  }
  for (const Box& change : changes_) {
    const Box seeing = change.grown(reach_);
    wrapping_.for_each_image(seeing, [&](const Box& part, auto /*x*/, auto /*y*/) { wake(part); });
    for_each_twisted(seeing, [&](Cell /*place*/, const Box& cell) {
      wake(cell.grown(1).cut_to(wrapping_.grid()));
    });
  }
  std::size_t results = 0;
  for (Job& job : jobs_) {
    job.first_result = std::exchange(results, results + job.tile->due.size());
  }
  if (results > results_.size()) {
    results_ = {};
    check_memory(plane_.size() + ceil_divide(results + results / 8, bytes_per_tile_));
    results_ = PageArray<std::uint8_t>(results + results / 8);
  }
}

void StateEngine::wake(const Box& area) {
  plane_.cover(
      area, [&] { check_memory(plane_.size() + 1); },
      [&](StatePlane::Tile& tile, const Box& part) {
        if (tile.due.empty()) {
          jobs_.push_back({&tile});
        }
        tile.due = tile.due.hull_with(part);
      });
}

void StateEngine::drop_empty_tiles() {
  for (const Job& job : std::exchange(jobs_, {})) {
    job.tile->due = empty_box;
  }
  jobs_done_ = 0;
  plane_.drop_empty_tiles();
  tiles_after_dropping_ = plane_.size();
}

bool StateEngine::compute(Task& task) {
  while (jobs_done_ < jobs_.size()) {
    const std::span<Job> rest = std::span(jobs_).subspan(jobs_done_);
    std::size_t count = 0;
    std::size_t work = 0;
    for (; count < rest.size() &&
           (work < steppers_.size() * work_per_batch || count < steppers_.size());
         ++count) {
      work += rest[count].tile->due.grown(reach_).size() + work_per_job;
    }
    if (unpolled_work_ >= work_between_polls) {
      unpolled_work_ = 0;
      if (task.should_stop()) {
        return false;
      }
    }
    unpolled_work_ += work;
    std::atomic<std::size_t> next = 0;
    workers_.run(static_cast<int>(std::clamp<std::size_t>(work / least_shared_work, 1,
                                                          std::min(count, steppers_.size()))),
                 [&](int part) {
                   for (std::size_t index = 0; (index = next++) < count;) {
                     run(rest[index], steppers_[part]);
                   }
                 });
    jobs_done_ += count;
  }
  return true;
}

Bytes StateEngine::results_of(const Job& job) {
  return {results_.data() + job.first_result, job.changed.width(), job.changed.least};
}

Box StateEngine::live_cells_seen_from(const Box& area) const {
  Box live = empty_box;
  wrapping_.for_each_image(
      area.grown(reach_), [&](const Box& image, std::int64_t x, std::int64_t y) {
        plane_.for_each_live_part(image, [&](const StatePlane::Tile& /*tile*/, const Box& part) {
          live = live.hull_with(part.moved({x, y}));
        });
      });
  return live;
}

void StateEngine::run(Job& job, StateStepper& stepper) {
  const StatePlane::Tile& tile = *job.tile;
  const std::optional<int> birth_reach = is_twisted_ ? std::nullopt : stepper.birth_reach();
  const std::optional<Box> seen =
      birth_reach ? std::optional(live_cells_seen_from(tile.due)) : std::nullopt;
  const Box due = seen ? tile.due.cut_to(seen->grown(*birth_reach)) : tile.due;
  job.live = tile.live;
  if (due.empty() || (seen && seen->empty())) {
    return;
  }
  const Bytes window = stepper.begin(due, seen);
  wrapping_.for_each_image(due.grown(reach_), [&](const Box& part, std::int64_t x, std::int64_t y) {
    plane_.read(part, window.moved(-x, -y));
  });
  for_each_twisted(due.grown(reach_), [&](Cell place, const Box& cell) {
    plane_.read(cell, window.moved(cell.least.x - place.x, cell.least.y - place.y));
  });
  const ConstBytes next = stepper.step(parity());
  job.changed = stepper.changes(setup_.rule.alternates());
  copy_area(job.changed, next, results_of(job));
  // The box can shrink only if all of it has been stepped.
  const bool is_renewed = birth_reach && tile.live.cut_to(due) == tile.live;
  job.live = is_renewed ? stepper.live_cells() : tile.live.hull_with(job.changed);
}

void StateEngine::commit() {
  changes_.reserve(jobs_.size());
  changes_.clear();
  for (const Job& job : jobs_) {
    job.tile->due = empty_box;
    job.tile->live = job.live;
    if (!job.changed.empty()) {
      copy_area(job.changed, results_of(job), job.tile->bytes());
      changes_.push_back(job.changed);
    }
  }
  jobs_.clear();
  jobs_done_ = 0;
  static const Integer one = 1;
  count_generations(one);
}

CellSet StateEngine::cells() {
  // The tiles have already set this memory aside.
  StateBuilder builder(origin_x_, origin_y_, setup_.rule.rule().states(), SIZE_MAX);
  plane_.for_each_tile([&](const StatePlane::Tile& tile) {
    const Box area = tile.area.cut_to(wrapping_.grid());
    for (std::int64_t y = area.least.y; y <= area.most.y; y += leaf_side) {
      for (std::int64_t x = area.least.x; x <= area.most.x; x += leaf_side) {
        StateLeaf leaf;
        copy_area(box_at(x, y, leaf_side, leaf_side), tile.bytes(),
                  {leaf.rows[0].data(), leaf_side, {x, y}});
        builder.add_leaf(x, y, leaf);
      }
    }
  });
  return std::move(builder).finish();
}

Integer StateEngine::population() {
  std::uint64_t count = 0;
  plane_.for_each_tile([&](const StatePlane::Tile& tile) {
    std::uint32_t live = 0;
    for (const std::uint8_t cell : tile.cells) {
      live += cell != 0 ? 1 : 0;
    }
    count += live;
  });
  return count;
}

// Handing over this many bytes of tiles takes about as long as handing over one two-state leaf.
double StateEngine::handover_leaves() const {
  constexpr double bytes_per_plain_leaf = 256;
  return static_cast<double>(plane_.size() * bytes_per_tile_) / bytes_per_plain_leaf;
}

bool StateEngine::make_room(std::size_t bytes, Task& /*task*/) {
  return bytes_with(plane_.size()) + bytes <= setup_.memory_bytes;
}

}  // namespace vivace::detail::engine::states
