// Finding a needle in every orientation and phase, and replacing it.
#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "algebra/morphology.hpp"
#include "algebra/operand.hpp"
#include "algebra/seams.hpp"
#include "objects/timeline.hpp"
#include "pattern/marks.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/background.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::algebra {
namespace {

// A needle that never repeats is run this far, which for a small one takes about 10 ms.
constexpr std::int64_t longest_period = 4096;

// A needle whose population has changed this much, either way, is taken not to come back.
bool dwarfs(const Integer& population, const Integer& other) {
  return population > 16 * other + 10'000;
}

// A Match and its two integers, and as much again for the caller to print or convert it.
constexpr double bytes_per_match = 256;

// A shape is moved so that its bounds begin here. A small shape, with the dead cells round it, then
// fits in one stencil.
constexpr int shape_corner = 1;

Move move_to_corner(const CellSet& shape) {
  const Bounds area = *shape.bounds();
  return {shape_corner - area.x, shape_corner - area.y};
}

// The pattern on the infinite plane, under the rule of the pattern that is searched.
Pattern alone_under(const Rule& rule, const Pattern& pattern, Task& task) {
  return make_pattern({.cells = operand_with_states(pattern, task),
                       .rule = rule,
                       .generation = pattern.generation()});
}

// Only the tiles are quick at one generation at a time.
constexpr Engine stepwise = Engine::tiles;

// Nothing unless the pattern itself comes back.
std::optional<std::int64_t> period_of(const Pattern& pattern, Task& task) {
  if (pattern.empty() || traits_of(pattern.rule()).fills_empty_space) {
    return std::nullopt;
  }
  Timeline timeline(pattern, task, stepwise);
  const Integer first = pattern.population();
  const auto repeat = timeline.run_to_repeat(longest_period, [&](const Integer& population) {
    return dwarfs(population, first) || dwarfs(first, population);
  });
  return repeat && repeat->period == timeline.time() ? std::optional(repeat->period) : std::nullopt;
}

const CellSet& run_to(Timeline& timeline, std::int64_t phase) {
  timeline.advance(phase - timeline.time());
  return cells_of(timeline.now());
}

// One set of cells that counts as the needle, and where it occurs.
struct Variant {
  std::int64_t phase;
  Transform transform;
  // What takes the needle, once advanced and transformed, to `shape`.
  Move move;
  CellSet shape;
  // The further moves that put `shape` on a match.
  Quadtree places{};
};

// Keeps each set of cells once, with the earliest phase and then the first transform that give it.
class Variants {
 public:
  explicit Variants(Task& task) : task_(task) {}

  void add(const CellSet& cells, std::int64_t phase, Transform transform) {
    const CellSet turned = pattern::transformed(cells, transform, task_);
    const Move move = move_to_corner(turned);
    const CellSet shape = turned.translated(move.dx, move.dy, task_);
    std::vector<CellSet>& alike = by_digest_[PatternAccess::make({.cells = shape}).digest()];
    if (std::ranges::find(alike, shape) == alike.end()) {
      task_.hold(shape.bytes());
      alike.push_back(shape);
      variants_.push_back({phase, transform, move, shape});
    }
  }

  [[nodiscard]] std::vector<Variant> take() { return std::move(variants_); }

 private:
  Task& task_;
  absl::flat_hash_map<std::uint64_t, std::vector<CellSet>> by_digest_;
  std::vector<Variant> variants_;
};

// A pattern that lies across a seam would be in pieces on the plane, and so be something else.
void require_whole(const Pattern& pattern, std::string_view what, Task& task) {
  if (has_seams(pattern.topology()) && crosses_seam(cells_of(pattern), pattern.topology(), task)) {
    throw InputError(
        fmt::format("{} lies across a joined edge of its own grid, {}; give it in one piece", what,
                    pattern.topology().name()));
  }
}

std::vector<Variant> variants_of(const Pattern& needle, const Pattern& haystack, bool exact,
                                 Task& task) {
  Timeline phases(alone_under(haystack.rule(), needle, task), task, stepwise);
  if (needle.empty()) {
    throw InputError("the needle has no live cells, so there is nothing to find");
  }
  require_whole(needle, "the needle", task);
  // The two may have been swapped by mistake. Running so large a needle could take minutes.
  if (dwarfs(needle.population(), haystack.population())) {
    return {};
  }
  const std::optional<std::int64_t> period = exact ? std::nullopt : period_of(phases.start, task);
  // Where the background flashes, only the phases that share the haystack's can occur in it.
  const int stride = background_period(haystack.rule());
  const Integer lag = haystack.generation() - needle.generation();
  Variants variants(task);
  for (std::int64_t phase = period ? floor_modulo(lag, stride) : 0; phase < period.value_or(1);
       phase += stride) {
    const CellSet cells = run_to(phases, phase);
    for (std::size_t index = 0; index < (exact ? 1 : square_orientations.size()); ++index) {
      variants.add(cells, phase, static_cast<Transform>(index));
    }
  }
  return variants.take();
}

// The variants that occur, in the order of their phases.
std::vector<Variant> search(std::vector<Variant> variants, CellSet haystack, const Topology& grid,
                            Task& task) {
  if (has_seams(grid)) {
    // A larger shape could meet the same cell twice.
    std::erase_if(variants,
                  [&](const Variant& variant) { return !fits(*variant.shape.bounds(), grid); });
    Bounds size;
    for (const Variant& variant : variants) {
      size.width = std::max(size.width, variant.shape.bounds()->width);
      size.height = std::max(size.height, variant.shape.bounds()->height);
    }
    haystack = unfolded(haystack, grid, size, task);
    task.hold(haystack.bytes());
  }
  std::size_t memo_size = 0;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    task.set_share_done(static_cast<double>(index) / static_cast<double>(variants.size()));
    const CellSet& shape = variants[index].shape;
    Quadtree& places = variants[index].places;
    places = isolated_copies(shape, haystack, task, memo_size);
    if (has_seams(grid)) {
      require_clear_of_corners(places, *shape.bounds(), grid, "a match", task);
      places = distinct_moves(places, *shape.bounds(), grid, task);
    }
    task.hold(places.bytes());
  }
  std::erase_if(variants, [](const Variant& variant) { return variant.places.empty(); });
  return variants;
}

// Wrapped round a grid, the cells must not meet each other.
void require_room(const CellSet& cells, const Quadtree& places, const Topology& grid, Task& task) {
  const std::optional<Bounds>& area = cells.bounds();
  if (!area || !has_seams(grid)) {
    return;
  }
  if (!fits(*area, grid)) {
    throw InputError(fmt::format("the replacement, {} x {}, does not fit in the grid {}",
                                 area->width.get_str(), area->height.get_str(), grid.name()));
  }
  require_clear_of_corners(places, *area, grid, "a replacement", task);
}

std::vector<Match> list_matches(const std::vector<Variant>& variants, Task& task) {
  Integer count;
  for (const Variant& variant : variants) {
    count += variant.places.population();
  }
  require_memory(approximate(count) * bytes_per_match, task.limit_bytes(),
                 fmt::format("the list of {} matches", describe_count(count)));
  std::vector<Match> matches;
  matches.reserve(to_uint64(count));
  for (const Variant& variant : variants) {
    variant.places.for_each_far_leaf([&](const Integer& column, const Integer& row, auto& leaf) {
      task.check(0);
      leaf.for_each_cell([&](int x, int y) {
        matches.push_back({column * leaf_side + (x + shape_corner),
                           row * leaf_side + (y + root_center_y + shape_corner), variant.transform,
                           variant.phase});
      });
    });
  }
  std::ranges::sort(matches, {}, [](const Match& match) {
    return std::tie(match.y, match.x, match.phase, match.transform);
  });
  return matches;
}

}  // namespace
}  // namespace detail::algebra

std::vector<Match> Pattern::find(const Pattern& needle, const FindOptions& options,
                                 const Control& control) const {
  using namespace detail;
  using namespace detail::algebra;
  if (has_marks(rule()) || has_marks(needle.rule())) {
    return without_marks(*this).find(without_marks(needle), options, control);
  }
  Task task(control, {.threads = 1, .memory_bytes = options.memory_bytes});
  const CellSet haystack = operand_with_states(*this, task);
  return list_matches(
      search(variants_of(needle, *this, options.exact, task), haystack, topology(), task), task);
}

Pattern Pattern::replace(const Pattern& needle, const Pattern& other, const FindOptions& options,
                         const Control& control) const {
  using namespace detail;
  using namespace detail::algebra;
  if (has_marks(rule()) || has_marks(needle.rule()) || has_marks(other.rule())) {
    const Pattern live =
        without_marks(*this).replace(without_marks(needle), without_marks(other), options, control);
    return with_live_cells(*this, live, options, control);
  }
  const Rule shared = shared_rule(*this, other);
  Task task(control, {.threads = 1, .memory_bytes = options.memory_bytes});
  require_whole(other, "the replacement", task);
  const CellSet haystack = operand_with_states(*this, task);
  const std::vector<Variant> variants =
      search(variants_of(needle, *this, options.exact, task), haystack, topology(), task);
  Timeline phases(alone_under(shared, other, task), task, stepwise);
  const bool keeps_in_step =
      !variants.empty() && variants.back().phase > 0 && period_of(phases.start, task);
  CellSet removed;
  CellSet added;
  const auto stamp = [&](CellSet& onto, const CellSet& shape, const Quadtree& places) {
    // State by state, since the bits of copies that overlap would make up other states.
    for_each_state(shape, task, [&](int state, const Quadtree& cells) {
      onto = combined(onto, in_state(dilated(places, cells, task), state), Operation::bit_or, task);
      return true;
    });
  };
  for (const auto& [phase, transform, move, shape, places] : variants) {
    const std::int64_t advance = keeps_in_step ? phase : 0;
    if (!other.empty() &&
        (other.generation() + advance - generation()) % background_period(shared) != 0) {
      throw_other_background(shared);
    }
    const CellSet turned = detail::transformed(run_to(phases, advance), transform, task);
    const CellSet placed = turned.translated(move.dx, move.dy, task);
    require_room(placed, places, topology(), task);
    stamp(removed, shape.tree(task), places);
    stamp(added, placed, places);
  }
  if (has_seams(topology())) {
    removed = folded(removed, topology(), task);
    added = folded(added, topology(), task);
  }
  const CellSet rest = combined(haystack, removed, Operation::minus, task);
  return with_cell_set(*this, combined(rest, added, Operation::bit_or, task));
}

}  // namespace vivace
