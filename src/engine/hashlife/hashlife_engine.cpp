#include "engine/hashlife/hashlife_engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/engine_table.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

// A large pattern whose leaves occur this often on average is likely to be a regular one.
constexpr double regular_repeats = 4;

// The store leaves 1/32 of the memory limit free, so that most snapshots need no collection.
constexpr std::size_t snapshot_share = 32;

// A collection keeps this share of the limit. Keeping more saves some results, but needs more
// collections.
constexpr double kept_share = 0.6;

// If a collection must keep more than this share, the next one would follow too soon to be worth
// it.
constexpr double most_kept_share = 0.8;

// A task adds at most ten nodes, or four leaves and six nodes.
constexpr std::size_t most_bytes_per_task = 6 * InternTable<MemoNode>::bytes_per_entry;

// Calls `work`, which polls `task`. Returns false if the task stopped the work.
bool runs_to_end(const Task& task, auto&& work) {
  try {
    work();
    return true;
  } catch (const StopError&) {
    if (!task.reason()) {
      throw;  // It came from the caller's progress callback.
    }
    return false;
  }
}

std::string hashlife_needs(const EngineSetup& setup) {
  const Rule& rule = setup.rule.rule();
  if (!traits_of(rule).suits_hashlife) {
    return "the 3 x 3 neighbourhood, and not a Larger than Life rule";
  }
  return traits_of(rule).fills_empty_space ? "a rule that leaves empty space empty"
                                           : Surface(setup.topology).needs(rule);
}

Fit hashlife_fit(const CellSet& cells, const EngineSetup& setup) {
  // Rule tables are mostly written for machines, which suit HashLife, and they are slow on tiles.
  if (std::holds_alternative<RuleTree>(data_of(setup.rule.rule()).family)) {
    return Fit::favorite;
  }
  const double leaves = cells.leaf_count();
  const bool is_regular = leaves > regular_repeats * cells.distinct_leaf_count();
  if (setup.topology.is_finite() && is_two_state(setup.rule.rule())) {
    return is_regular || is_thin_grid(cells, setup.topology) ? Fit::contender : Fit::reserve;
  }
  return is_regular && Policy::is_slow_to_hand_over(leaves) ? Fit::favorite : Fit::contender;
}

}  // namespace

const EngineEntry engine_entry{.engine = Engine::hashlife,
                               .name = "hashlife",
                               .memoizes = true,
                               .needs = hashlife_needs,
                               .fit = hashlife_fit,
                               // This counts the pattern's own squares, and as much again for
                               // their results.
                               .bytes =
                                   [](const CellSet& cells, const EngineSetup& setup) {
                                     return 2 * Surface(setup.topology).sheet_count() *
                                            std::max(static_cast<double>(cells.bytes()),
                                                     cells.distinct_leaf_count() * sizeof(Leaf));
                                   },
                               .make = make_engine<HashLifeEngine>};

HashLifeEngine::HashLifeEngine(const CellSet& cells, const Integer& generation,
                               const EngineSetup& setup, Clock clock)
    : EngineBase(generation),
      alternates_(setup.rule.alternates()),
      scale_(scale_of(setup.rule.rule())),
      layers_(layers_for(setup.rule.rule().states())),
      memory_bytes_(std::min(setup.memory_bytes, NodeStore::max_bytes)),
      clock_(std::move(clock)),
      surface_(setup.topology, scale_),
      workers_(setup.threads),
      solver_(store_, setup.rule, workers_, memory_bytes_),
      step_sizer_(surface_.longest_step(), scale_) {
  Task task(memory_bytes_);
  const auto add = [&](const auto& square) {
    task.check(2 * store_.bytes());  // The other half is for the tree itself.
    return store_.intern(square);
  };
  if (scale_ > 1) {
    root_ = square_of_states(cells.layers(task), add, add);
  } else {
    const Quadtree tree = surface_.unfolded(cells.tree(task), task);
    root_ = {tree.level(), copy_square(tree, tree.level(), tree.root(), add)};
  }
  snapshot_bytes_ = store_.bytes();
}

std::size_t HashLifeEngine::snapshot_bytes(const auto& squares, Square root, Task& task) const {
  const std::size_t own = bytes_below(squares, root.id, task);
  return scale_ > 1 ? std::max(own, layers_ * layer_bytes_of_square(squares, root)) : own;
}

void HashLifeEngine::advance_to(const Integer& target, Task& task) {
  while (generation() < target && !task.should_stop()) {
    const Integer remaining = target - generation();
    if (root_.id == 0 || (period_ != 0 && remaining >= period_)) {
      count_generations(root_.id == 0 ? remaining : Integer(remaining - remaining % period_));
      continue;
    }
    if (!runs_to_end(task, [&] { take_step(remaining, task); })) {
      statistics_.stopped_collections += collection_ ? 1 : 0;
    }
  }
}

void HashLifeEngine::take_step(const Integer& remaining, Task& task) {
  finish_collection(task);
  if (step_ && step_->generations > remaining) {
    abandon_step();
  }
  const Integer generations =
      step_ ? step_->generations : step_sizer_.next_step(remaining, alternates_, parity());
  try {
    if (!step_) {
      begin_step(generations, task);
    }
    for (; !StepSizer::is_overdue(generations, step_->cost); task.poll()) {
      prepare_burst(task);
      if (const std::optional<Square> result = run_burst(*step_)) {
        return end_step(*result, task);
      }
    }
    ++statistics_.overdue_steps;
    abandon_step();
    step_sizer_.shorten(generations);
  } catch (const OutOfRoom&) {
    // A shorter step needs fewer generations of the pattern in memory at once.
    abandon_step();
    step_sizer_.shorten(generations);
    saved_ = {};
    if (generations == 1 && std::exchange(has_failed_, true)) {
      throw_out_of_memory(memory_bytes_);
    }
    collect(0, task);
  }
}

void HashLifeEngine::begin_step(const Integer& generations, Task& task) {
  prepare_burst(task);
  SquareEditor editor = step_editor(task);
  const Square frame = surface_.framed(editor, root_, generations);
  solver_.begin(frame, StepPlan(generations * scale_, alternates_ ? parity() : 0));
  step_ = {generations, {}};
}

std::optional<Square> HashLifeEngine::run_burst(Step& step) {
  const double start = clock_();
  const Work before = solver_.work();
  try {
    const std::optional<Square> result = solver_.run_burst();
    const Work after = solver_.work();
    step.cost.seconds += clock_() - start;
    step.cost.work.tasks += after.tasks - before.tasks;
    step.cost.work.short_tasks += after.short_tasks - before.short_tasks;
    return result;
  } catch (...) {
    abandon_step();
    throw;
  }
}

// If a stop comes in here, the step begins again, and finds its result at once in the store.
void HashLifeEngine::end_step(Square result, Task& task) {
  const Step step = *std::exchange(step_, std::nullopt);
  SquareEditor editor = step_editor(task);
  const Square next =
      editor.padded(surface_.unframed(editor, result), scale_ > 1 ? state_leaf_level + 1 : 0);
  // A snapshot is a second copy, so the pattern itself may take only half of the memory.
  const std::size_t half = (memory_bytes_ - set_aside_bytes_) / 2;
  const std::uint64_t tasks = solver_.work().tasks;
  if (store_.bytes() * layers_ > half / 2 &&
      snapshot_bytes_ + (tasks - tasks_at_snapshot_) * most_bytes_per_task * layers_ > half) {
    snapshot_bytes_ = snapshot_bytes(store_, next, task);
    tasks_at_snapshot_ = tasks;
    if (snapshot_bytes_ > half) {
      throw OutOfRoom();
    }
  }
  root_ = next;
  has_failed_ = false;
  count_generations(step.generations);
  step_sizer_.note_step(step.generations, step.cost);
  if (surface_.longest_step() && period_ == 0) {
    look_for_period();
  }
}

void HashLifeEngine::abandon_step() {
  step_.reset();
  solver_.abandon();
}

// Equal squares have equal ids, so equal roots prove the period.
void HashLifeEngine::look_for_period() {
  const Integer since = generation() - saved_.generation;
  if (root_ == saved_.root) {
    period_ = alternates_ && since % 2 != 0 ? 0 : since;
  }
  if (--saved_.steps_left == 0) {
    saved_ = {root_, generation(), 2 * saved_.interval, 2 * saved_.interval};
  }
}

double HashLifeEngine::generations_under_way() const {
  return step_ ? approximate(step_->generations) * step_sizer_.share_done(step_->cost) : 0;
}

// The store cannot be collected during an edit, so an edit may use the room that is left for a
// snapshot.
SquareEditor HashLifeEngine::step_editor(Task& task) { return {store_, task, memory_bytes_}; }

void HashLifeEngine::edit(absl::FunctionRef<Square(SquareEditor&, Square)> change, Task& task) {
  const auto prepare = [&] {
    finish_collection(task);
    if (step_) {
      abandon_step();
    }
    prepare_burst(task);
  };
  try {
    if (!runs_to_end(task, prepare)) {
      return;
    }
  } catch (const OutOfRoom&) {
    throw_out_of_memory(memory_bytes_);
  }
  Task unstoppable;
  SquareEditor editor(store_, unstoppable, SIZE_MAX);
  root_ = editor.shrunk(change(editor, root_));
}

std::size_t HashLifeEngine::store_limit() const {
  return memory_bytes_ - memory_bytes_ / snapshot_share - set_aside_bytes_;
}

void HashLifeEngine::prepare_burst(Task& task) {
  if (!solver_.prepare_burst(store_limit(), task)) {
    const auto limit = static_cast<double>(store_limit());
    collect(static_cast<std::size_t>(kept_share * limit), task);
    if (static_cast<double>(surviving_bytes_) > most_kept_share * limit ||
        !solver_.prepare_burst(store_limit(), task)) {
      throw OutOfRoom();
    }
  }
}

void HashLifeEngine::collect(std::size_t wanted_bytes, Task& task) {
  finish_collection(task);
  std::vector<NodeId*> roots{&root_.id, &saved_.root.id};
  solver_.add_roots(roots);
  collection_ = std::make_unique<GarbageCollection>(store_, std::move(roots), wanted_bytes);
  ++statistics_.collections;
  finish_collection(task);
}

void HashLifeEngine::finish_collection(Task& task) {
  if (collection_) {
    collection_->resume(workers_, task);
    surviving_bytes_ = std::exchange(collection_, nullptr)->marked_bytes();
  }
}

// Frees first what is quickest to rebuild: the hash slots, then old results, and then the
// unfinished step.
bool HashLifeEngine::make_room(std::size_t bytes, Task& task) {
  const std::size_t taken = bytes + set_aside_bytes_ + solver_.bytes();
  const auto fits = [&] { return store_.bytes() + taken <= memory_bytes_; };
  if (taken > memory_bytes_) {
    return false;
  }
  const auto free_memory = [&] {
    if (!fits()) {
      store_.drop_slots();
    }
    if (!fits()) {
      collect((memory_bytes_ - taken) / 4 * 3, task);
    }
    if (!fits()) {
      abandon_step();
      saved_ = {};
      collect(0, task);
    }
  };
  return runs_to_end(task, free_memory) && fits();
}

void HashLifeEngine::make_room_for_snapshot() {
  if (store_.bytes() * layers_ > memory_bytes_ / 4) {
    Task unstoppable;
    make_room(with_squares(
                  [&](const auto& squares) { return snapshot_bytes(squares, root_, unstoppable); }),
              unstoppable);
  }
}

// The snapshot is a copy, because a collection renumbers this store's squares.
CellSet HashLifeEngine::cells() {
  make_room_for_snapshot();
  Task set_aside(SIZE_MAX);
  if (scale_ > 1) {
    return CellSet(with_squares(
        [&](const auto& squares) { return layers_of_square(squares, root_, layers_, set_aside); }));
  }
  TreeWriter writer(set_aside);
  const NodeId copy = with_squares([&](const auto& squares) {
    return copy_square(squares, root_.level, root_.id,
                       [&](const auto& square) { return writer.add(square); });
  });
  return surface_.folded(writer.finish(root_.level, writer.squares().children(copy)), set_aside);
}

Integer HashLifeEngine::population() {
  make_room_for_snapshot();  // Counting the squares takes about as much memory as a snapshot.
  return with_squares([&](const auto& squares) {
           return scale_ > 1 ? population_of(squares, root_.level, root_.id, count_states)
                             : population_of(squares, root_.level, root_.id);
         }) /
         surface_.sheet_count();
}

HashLifeEngine::Statistics HashLifeEngine::statistics() const {
  Statistics all = statistics_;
  all.work = solver_.work();
  all.shared_bursts = solver_.shared_bursts();
  return all;
}

}  // namespace vivace::detail::engine::hashlife
