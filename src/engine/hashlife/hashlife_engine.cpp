#include "engine/hashlife/hashlife_engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/engine_table.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail {
namespace {

// A large pattern whose leaves occur this often on average is likely to be a regular one.
constexpr double regular_repeats = 4;

// The store leaves this share of the limit free, so that most snapshots need no collection.
constexpr std::size_t snapshot_share = 32;

// What a collection keeps of the limit. More saves some results, but costs more collections.
constexpr double kept_share = 0.6;

// If it must keep more than this, the next would follow too soon to be worth it.
constexpr double most_kept_share = 0.8;

// A task adds at most ten nodes, or four leaves and six nodes.
constexpr std::size_t most_bytes_per_task = 6 * InternTable<MemoNode>::bytes_per_entry;

// About half a millisecond of an editor's squares.
constexpr std::size_t squares_per_check = 4096;

std::string hashlife_needs(const EngineSetup& setup) {
  const Rule& rule = setup.rule.rule();
  if (!traits_of(rule).suits_hashlife) {
    return "the 3 x 3 neighbourhood, and not a Larger than Life rule";
  }
  return traits_of(rule).fills_empty_space ? "a rule that leaves empty space empty"
                                           : Surface(setup.topology).needs(rule);
}

Fit hashlife_fit(const CellSet& cells, const EngineSetup& setup) {
  // Tables are mostly made for machines, and are too slow on tiles to begin there.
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

const EngineEntry hashlife_entry{.engine = Engine::hashlife,
                                 .name = "hashlife",
                                 .memoizes = true,
                                 .needs = hashlife_needs,
                                 .fit = hashlife_fit,
                                 // The pattern's own squares, and as much again for their results.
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
      pace_(surface_.longest_step(), scale_) {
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

std::size_t HashLifeEngine::snapshot_bytes(const auto& squares, Square root, WorkPoll poll) const {
  const std::size_t own = bytes_below(squares, root.id, poll);
  return scale_ > 1 ? std::max(own, layers_ * layer_bytes_of_square(squares, root)) : own;
}

void HashLifeEngine::advance_to(const Integer& target, Interrupt interrupted) {
  const auto poll = [&] {
    if (interrupted()) {
      statistics_.stopped_collections += collection_ ? 1 : 0;
      throw Stopped();
    }
  };
  while (generation() < target && !interrupted()) {
    const Integer remaining = target - generation();
    if (root_.id == 0 || (period_ != 0 && remaining >= period_)) {
      count_generations(root_.id == 0 ? remaining : Integer(remaining - remaining % period_));
      continue;
    }
    try {
      take_step(remaining, poll);
    } catch (const Stopped&) {
      return;
    }
  }
}

void HashLifeEngine::take_step(const Integer& remaining, WorkPoll poll) {
  finish_collection(poll);
  if (step_ && step_->generations > remaining) {
    abandon_step();
  }
  const Integer generations =
      step_ ? step_->generations : pace_.next_step(remaining, alternates_, parity());
  try {
    if (!step_) {
      begin_step(generations, poll);
    }
    for (; !Pace::is_overdue(generations, step_->cost); poll()) {
      make_way(poll);
      if (const std::optional<Square> result = run_burst(*step_)) {
        return end_step(*result, poll);
      }
    }
    ++statistics_.overdue_steps;
    abandon_step();
    pace_.shorten(generations);
  } catch (const OutOfRoom&) {
    // A shorter step holds fewer moments of the pattern at once.
    abandon_step();
    pace_.shorten(generations);
    landmark_ = {};
    if (generations == 1 && std::exchange(has_failed_, true)) {
      throw_out_of_memory(memory_bytes_);
    }
    collect(0, poll);
  }
}

void HashLifeEngine::begin_step(const Integer& generations, WorkPoll poll) {
  make_way(poll);
  const Square frame = edited(
      [&](SquareEditor& editor) { return surface_.framed(editor, root_, generations); }, poll);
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

// After a stop in here the step begins again, and finds its result at once.
void HashLifeEngine::end_step(Square result, WorkPoll poll) {
  const Step step = *std::exchange(step_, std::nullopt);
  const Square next = edited(
      [&](SquareEditor& editor) {
        return editor.padded(surface_.unframed(editor, result),
                             scale_ > 1 ? state_leaf_level + 1 : 0);
      },
      poll);
  // A snapshot is a second copy, so the pattern itself may take only half of the memory.
  const std::size_t half = (memory_bytes_ - set_aside_bytes_) / 2;
  const std::uint64_t tasks = solver_.work().tasks;
  if (store_.bytes() * layers_ > half / 2 &&
      snapshot_bytes_ + (tasks - tasks_at_snapshot_) * most_bytes_per_task * layers_ > half) {
    snapshot_bytes_ = snapshot_bytes(store_, next, poll);
    tasks_at_snapshot_ = tasks;
    if (snapshot_bytes_ > half) {
      throw OutOfRoom();
    }
  }
  root_ = next;
  has_failed_ = false;
  count_generations(step.generations);
  pace_.note_step(step.generations, step.cost);
  if (surface_.longest_step() && period_ == 0) {
    look_for_period();
  }
}

void HashLifeEngine::abandon_step() {
  step_.reset();
  solver_.abandon();
}

// Equal squares have equal ids, so this is a proof.
void HashLifeEngine::look_for_period() {
  const Integer since = generation() - landmark_.generation;
  if (root_ == landmark_.root) {
    period_ = alternates_ && since % 2 != 0 ? 0 : since;
  }
  if (--landmark_.steps_left == 0) {
    landmark_ = {root_, generation(), 2 * landmark_.patience, 2 * landmark_.patience};
  }
}

double HashLifeEngine::generations_in_hand() const {
  return step_ ? approximate(step_->generations) * pace_.share_done(step_->cost) : 0;
}

// The store cannot be collected meanwhile, so it may use the room that it leaves for a snapshot.
Square HashLifeEngine::edited(absl::FunctionRef<Square(SquareEditor&)> change, WorkPoll poll) {
  std::size_t squares = 0;
  const auto check = [&] {
    if (++squares % squares_per_check == 0) {
      poll();
      if (store_.bytes() > memory_bytes_) {
        throw OutOfRoom();
      }
    }
  };
  SquareEditor editor(store_, check);
  return change(editor);
}

bool HashLifeEngine::edit(absl::FunctionRef<Square(SquareEditor&, Square)> change,
                          Interrupt interrupted) {
  const auto poll = [&] {
    if (interrupted()) {
      throw Stopped();
    }
  };
  try {
    finish_collection(poll);
    if (step_) {
      abandon_step();
    }
    make_way(poll);
  } catch (const Stopped&) {
    return false;
  } catch (const OutOfRoom&) {
    throw_out_of_memory(memory_bytes_);
  }
  const auto carry_on = [] {};
  SquareEditor editor(store_, carry_on);
  root_ = editor.shrunk(change(editor, root_));
  return true;
}

std::size_t HashLifeEngine::store_limit() const {
  return memory_bytes_ - memory_bytes_ / snapshot_share - set_aside_bytes_;
}

void HashLifeEngine::make_way(WorkPoll poll) {
  if (!solver_.make_way(store_limit(), poll)) {
    const auto limit = static_cast<double>(store_limit());
    collect(static_cast<std::size_t>(kept_share * limit), poll);
    if (static_cast<double>(surviving_bytes_) > most_kept_share * limit ||
        !solver_.make_way(store_limit(), poll)) {
      throw OutOfRoom();
    }
  }
}

void HashLifeEngine::collect(std::size_t wanted_bytes, WorkPoll poll) {
  finish_collection(poll);
  std::vector<NodeId*> roots{&root_.id, &landmark_.root.id};
  solver_.lend_roots(roots);
  collection_ = std::make_unique<Collection>(store_, std::move(roots), wanted_bytes);
  ++statistics_.collections;
  finish_collection(poll);
}

void HashLifeEngine::finish_collection(WorkPoll poll) {
  if (collection_) {
    collection_->carry_on(workers_, poll);
    surviving_bytes_ = std::exchange(collection_, nullptr)->marked_bytes();
  }
}

// What is quickest to get back goes first.
bool HashLifeEngine::make_room(std::size_t bytes, Interrupt interrupted) {
  const auto poll = [&] {
    if (interrupted()) {
      throw Stopped();
    }
  };
  const std::size_t taken = bytes + set_aside_bytes_ + solver_.bytes();
  const auto fits = [&] { return store_.bytes() + taken <= memory_bytes_; };
  if (taken > memory_bytes_) {
    return false;
  }
  try {
    if (!fits()) {
      store_.drop_slots();
    }
    if (!fits()) {
      collect((memory_bytes_ - taken) / 4 * 3, poll);
    }
    if (!fits()) {
      abandon_step();
      landmark_ = {};
      collect(0, poll);
    }
  } catch (const Stopped&) {
    return false;
  }
  return fits();
}

void HashLifeEngine::make_room_for_snapshot() {
  if (store_.bytes() * layers_ > memory_bytes_ / 4) {
    const auto carry_on = [] {};
    make_room(
        with_squares([&](const auto& squares) { return snapshot_bytes(squares, root_, carry_on); }),
        [] { return false; });
  }
}

// A copy, since a collection renumbers this store's squares.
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
  make_room_for_snapshot();  // The counts of the squares take about as much.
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

}  // namespace vivace::detail
