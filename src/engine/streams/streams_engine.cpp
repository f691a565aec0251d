#include "engine/streams/streams_engine.hpp"

#include <algorithm>
#include <bit>

#include "engine/engine_table.hpp"
#include "engine/streams/oncoming.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail {
namespace {

// A ship's entry and its review, and two copies of its leaf while a snapshot is made.
constexpr std::size_t bytes_per_entry = 192;
constexpr std::size_t bytes_per_ship = bytes_per_entry + 2 * TreeBuilder::bytes_per_leaf;

// About a tenth of a second. A larger pattern is lifted over several surveys.
constexpr std::size_t leaves_per_survey = 1 << 17;

// A survey briefly takes about 400 bytes for each leaf, which must be a small part of the limit.
constexpr std::size_t limit_bytes_per_surveyed_leaf = std::size_t{16} * 400;

// Coordinates and times stay far enough below 2^63 for a Flow's products.
constexpr int widest_level = 44;

constexpr std::int64_t least_stride = 32;
constexpr std::int64_t first_stride = 256;

// A longer stride needs fewer surveys, but leaves more of the streams to HashLife. The stride
// changes to keep the surveys and the short results within these shares of the work.
constexpr double least_overhead = 0.3;
constexpr double most_overhead = 0.65;

// As many of HashLife's tasks take as long as an empty survey, and as a leaf or a ship in it.
constexpr std::size_t tasks_per_survey = 16;
constexpr std::size_t tasks_per_sighting = 2;

// Enough to even out the machines' rhythm, unless the surveys have already taken half a second.
constexpr int surveys_per_verdict = 16;
constexpr std::uint64_t most_work_per_verdict = 1 << 21;

// About a quarter of a second. Each wait for the next look is half of all the work so far.
constexpr std::uint64_t tasks_before_look = 1 << 20;

}  // namespace

const EngineEntry streams_entry{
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
                const EngineSetup& setup) { return hashlife_entry.bytes(cells, setup); },
    .make = make_engine<StreamsEngine>};

StreamsEngine::StreamsEngine(const CellSet& cells, const Integer& generation,
                             const EngineSetup& setup, std::optional<int> fixed_stride)
    : EngineBase(generation),
      rule_(setup.rule),
      most_ships_(setup.memory_bytes / 2 / bytes_per_ship),
      most_leaves_(std::min(leaves_per_survey, setup.memory_bytes / limit_bytes_per_surveyed_leaf)),
      fixed_stride_(fixed_stride),
      tree_(cells, generation, setup),
      kinds_(setup.rule),
      next_look_(tasks_before_look) {
  if (fixed_stride ? !rule_.alternates() : has_oncoming_streams(cells, rule_)) {
    begin_lifting();
  }
}

void StreamsEngine::begin_lifting() {
  is_lifting_ = true;
  lifting_since_ = generation();
  stride_ = fixed_stride_.value_or(first_stride);
  cleared_until_ = 0;
  survey_work_ = surveys_ = 0;
  work_before_ = tree_.statistics().work;
}

void StreamsEngine::advance_to(const Integer& target, Task& task) {
  while (generation() < target && !task.should_stop()) {
    if (is_lifting_ && time() < cleared_until_) {
      tree_.advance_to(std::min<Integer>(target, lifting_since_ + cleared_until_), task);
    } else if (is_lifting_) {
      tree_.edit([&](SquareEditor& editor, Square root) { return survey(editor, root); }, task);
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

Square StreamsEngine::survey(SquareEditor& editor, Square root) {
  const std::int64_t now = time();
  const auto flip = [&](std::span<Cell> cells) {
    survey_work_ += cells.size();
    root = editor.flipped(root, cells);
  };
  adjust_stride();
  // Once the stride spans the streams, or they outgrow their memory, HashLife is better alone.
  const bool is_idle = !fixed_stride_ && now > 0 && traffic_.size() == 0;
  if (is_idle || traffic_.size() >= most_ships_ || root.level > widest_level ||
      now + stride_ > std::int64_t{1} << widest_level) {
    traffic_.recall(now, flip);
    is_lifting_ = false;
    next_look_ = std::max(tasks_before_look, 2 * tree_.statistics().work.tasks);
  } else {
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    const int district_level = std::countr_zero<std::uint64_t>(stride_) - 1;
    Sightings seen = Lookout<NodeStore>(editor.store(), kinds_,
                                        {std::max(district_level, leaf_level), most_leaves_, now})
                         .look(root.level, root.id, {-half, -half});
    survey_work_ += tasks_per_survey + tasks_per_sighting * (seen.leaves_read + seen.ships.size() +
                                                             2 * seen.matter.size());
    traffic_.exchange(std::move(seen), now, now + stride_, flip);
    cleared_until_ = now + stride_;
  }
  // The heap keeps what the entries of recalled ships took.
  const std::size_t ships = std::min(traffic_.size(), most_ships_);
  peak_ships_ = std::max(peak_ships_, ships);
  tree_.set_aside(ships * bytes_per_ship + (peak_ships_ - ships) * bytes_per_entry);
  return root;
}

void StreamsEngine::adjust_stride() {
  if (fixed_stride_ || (++surveys_ < surveys_per_verdict && survey_work_ < most_work_per_verdict)) {
    return;
  }
  const Work work = tree_.statistics().work;
  const auto overhead =
      static_cast<double>(survey_work_ + work.short_tasks - work_before_.short_tasks);
  const auto all = static_cast<double>(survey_work_ + work.tasks - work_before_.tasks);
  if (overhead > most_overhead * all) {
    stride_ *= 2;
  } else if (overhead < least_overhead * all) {
    stride_ = std::max(stride_ / 2, least_stride);
  }
  survey_work_ = surveys_ = 0;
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
  traffic_.for_each_ship([&](const Ship& ship) {
    ship.for_each_cell(now, [&](Cell cell) { ships.add_bits(cell.x, cell.y, 1); });
  });
  return combined(rest.tree(set_aside), std::move(ships).finish(), Operation::bit_or, set_aside);
}

Integer StreamsEngine::population() {
  std::uint64_t lifted = 0;
  const std::int64_t now = is_lifting_ ? time() : 0;
  traffic_.for_each_ship([&](const Ship& ship) { lifted += ship.population(now); });
  return tree_.population() + lifted;
}

double StreamsEngine::handover_leaves() const { return static_cast<double>(traffic_.size()); }

bool StreamsEngine::make_room(std::size_t bytes, Task& task) {
  return tree_.make_room(bytes, task);
}

}  // namespace vivace::detail
