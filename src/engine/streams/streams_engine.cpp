#include "engine/streams/streams_engine.hpp"

#include <algorithm>
#include <bit>

#include "engine/engine_table.hpp"
#include "engine/streams/oncoming.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail::engine::streams {
namespace {

// A lifted ship takes an entry and a scheduled check. While a snapshot is made, it also takes two
// copies of its leaf.
constexpr std::size_t bytes_per_entry = 192;
constexpr std::size_t bytes_per_ship = bytes_per_entry + 2 * TreeBuilder::bytes_per_leaf;

// Reading this many leaves takes about a tenth of a second. A larger pattern is lifted over several
// updates.
constexpr std::size_t leaves_per_update = 1 << 17;

// An update briefly takes about 400 bytes for each leaf, which must be a small part of the memory
// limit.
constexpr std::size_t limit_bytes_per_leaf_read = std::size_t{16} * 400;

// Keeps coordinates and times far enough below 2^63 that a VelocityGroup can multiply them by
// speeds.
constexpr int widest_level = 44;

constexpr std::int64_t least_interval = 32;
constexpr std::int64_t first_interval = 256;

// A longer interval needs fewer updates, but leaves more of the streams to HashLife. The overhead
// is the work of the updates plus that of HashLife's short results. The interval is doubled or
// halved to keep the overhead between these shares of all the work.
constexpr double least_overhead = 0.3;
constexpr double most_overhead = 0.65;

// The cost of an update, in units of one HashLife task: a fixed part, and a part for each leaf or
// ship.
constexpr std::size_t tasks_per_update = 16;
constexpr std::size_t tasks_per_item = 2;

// The interval is adjusted after this many updates, which evens out a machine's busy and quiet
// times. It is adjusted sooner if the updates have already taken about half a second.
constexpr int updates_per_adjustment = 16;
constexpr std::uint64_t most_work_per_adjustment = 1 << 21;

// The first look for streams comes after about a quarter of a second. Each later look comes when
// the total work has grown by half.
constexpr std::uint64_t tasks_before_look = 1 << 20;

}  // namespace

const EngineEntry engine_entry{
    .engine = Engine::streams,
    .name = "streams",
    .memoizes = true,
    .needs = [](const EngineSetup& setup) -> std::string {
      const Topology& grid = setup.topology;
      return grid == Topology() ? needs_empty_space(setup)
                                : "the infinite plane, not the grid " + grid.name();
    },
    .fit =
        [](const CellSet& cells, const EngineSetup& setup) {
          return has_oncoming_streams(cells, setup.rule) ? Fit::favorite : Fit::reserve;
        },
    .bytes = [](const CellSet& cells,
                const EngineSetup& setup) { return hashlife::engine_entry.bytes(cells, setup); },
    .make = make_engine<StreamsEngine>};

StreamsEngine::StreamsEngine(const CellSet& cells, const Integer& generation,
                             const EngineSetup& setup, std::optional<int> fixed_interval)
    : EngineBase(generation),
      rule_(setup.rule),
      most_ships_(setup.memory_bytes / 2 / bytes_per_ship),
      most_leaves_(std::min(leaves_per_update, setup.memory_bytes / limit_bytes_per_leaf_read)),
      fixed_interval_(fixed_interval),
      tree_(cells, generation, setup),
      kinds_(setup.rule),
      next_look_(tasks_before_look) {
  if (fixed_interval ? !rule_.alternates() : has_oncoming_streams(cells, rule_)) {
    begin_lifting();
  }
}

void StreamsEngine::begin_lifting() {
  is_lifting_ = true;
  lifting_since_ = generation();
  interval_ = fixed_interval_.value_or(first_interval);
  safe_until_ = 0;
  update_work_ = updates_ = 0;
  work_before_ = tree_.statistics().work;
}

void StreamsEngine::advance_to(const Integer& target, Task& task) {
  while (generation() < target && !task.should_stop()) {
    if (is_lifting_ && time() < safe_until_) {
      tree_.advance_to(std::min<Integer>(target, lifting_since_ + safe_until_), task);
    } else if (is_lifting_) {
      tree_.edit([&](hashlife::SquareEditor& editor,
                     hashlife::Square root) { return update(editor, root); },
                 task);
    } else if (is_time_to_look()) {
      look_for_streams();
    } else {
      Task until_look(task, [&] { return is_time_to_look(); });
      tree_.advance_to(target, until_look);
    }
  }
}

bool StreamsEngine::is_time_to_look() const { return tree_.statistics().work.tasks >= next_look_; }

void StreamsEngine::look_for_streams() {
  next_look_ = tree_.statistics().work.tasks / 2 * 3;
  if (has_oncoming_streams(tree_.cells(), rule_)) {
    begin_lifting();
  }
}

hashlife::Square StreamsEngine::update(hashlife::SquareEditor& editor, hashlife::Square root) {
  const std::int64_t now = time();
  const auto toggle = [&](std::span<Cell> cells) {
    update_work_ += cells.size();
    root = editor.toggled(root, cells);
  };
  adjust_interval();
  // HashLife is better alone if the interval has grown so long that no ship is lifted, or if the
  // ships have outgrown their memory.
  const bool is_idle = !fixed_interval_ && now > 0 && lifted_.size() == 0;
  if (is_idle || lifted_.size() >= most_ships_ || root.level > widest_level ||
      now + interval_ > std::int64_t{1} << widest_level) {
    lifted_.drop_all(now, toggle);
    is_lifting_ = false;
    next_look_ = std::max(tasks_before_look, 2 * tree_.statistics().work.tasks);
  } else {
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    const int region_level = std::countr_zero<std::uint64_t>(interval_) - 1;
    FoundShips seen =
        ShipFinder<hashlife::NodeStore>(editor.store(), kinds_,
                                        {std::max(region_level, leaf_level), most_leaves_, now})
            .look(root.level, root.id, {-half, -half});
    update_work_ += tasks_per_update + tasks_per_item * (seen.leaves_read + seen.ships.size() +
                                                         2 * seen.obstacles.size());
    lifted_.update(std::move(seen), now, now + interval_, toggle);
    safe_until_ = now + interval_;
  }
  // The memory of dropped ships' entries stays with the heap, so it still counts.
  const std::size_t ships = std::min(lifted_.size(), most_ships_);
  peak_ships_ = std::max(peak_ships_, ships);
  tree_.set_aside(ships * bytes_per_ship + (peak_ships_ - ships) * bytes_per_entry);
  return root;
}

void StreamsEngine::adjust_interval() {
  if (fixed_interval_ ||
      (++updates_ < updates_per_adjustment && update_work_ < most_work_per_adjustment)) {
    return;
  }
  const hashlife::Work work = tree_.statistics().work;
  const auto overhead =
      static_cast<double>(update_work_ + work.short_tasks - work_before_.short_tasks);
  const auto all = static_cast<double>(update_work_ + work.tasks - work_before_.tasks);
  if (overhead > most_overhead * all) {
    interval_ *= 2;
  } else if (overhead < least_overhead * all) {
    interval_ = std::max(interval_ / 2, least_interval);
  }
  update_work_ = updates_ = 0;
  work_before_ = work;
}

CellSet StreamsEngine::cells() {
  CellSet rest = tree_.cells();
  if (!is_lifting_) {
    return rest;
  }
  Task set_aside(SIZE_MAX);
  TreeBuilder ships(0, root_center_y, SIZE_MAX);
  const std::int64_t now = time();
  lifted_.for_each_ship([&](const ships::Ship& ship) {
    ship.for_each_cell(now, [&](Cell cell) { ships.add_bits(cell.x, cell.y, 1); });
  });
  return combined(rest.tree(set_aside), std::move(ships).finish(), Operation::bit_or, set_aside);
}

Integer StreamsEngine::population() {
  std::uint64_t lifted = 0;
  const std::int64_t now = is_lifting_ ? time() : 0;
  lifted_.for_each_ship([&](const ships::Ship& ship) { lifted += ship.population(now); });
  return tree_.population() + lifted;
}

double StreamsEngine::handover_leaves() const { return static_cast<double>(lifted_.size()); }

bool StreamsEngine::make_room(std::size_t bytes, Task& task) {
  return tree_.make_room(bytes, task);
}

}  // namespace vivace::detail::engine::streams
