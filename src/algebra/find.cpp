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
#include "pattern/marks.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/background.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/universe.hpp"

namespace vivace {
namespace detail {
namespace {

// A needle that never repeats is run this far, which for a small one takes about 10 ms.
constexpr std::int64_t longest_period = 4096;

// A needle whose population has changed this much, either way, is taken not to come back.
bool dwarfs(const Integer& population, const Integer& other) {
  return population > 16 * other + 10'000;
}

constexpr int transform_count = 8;

// A Match and its two integers, and as much again for the caller to print or convert it.
constexpr double bytes_per_match = 256;

// Where a shape's bounds begin: with the dead cells round it, a small one then fills one stencil.
constexpr int shape_corner = 1;

struct Move {
  Integer east;
  Integer south;
};

Move move_to_corner(const CellSet& shape) {
  const Bounds area = *shape.bounds();
  return {shape_corner - area.x, shape_corner - area.y};
}

// A pattern's phases: on the infinite plane, under the rule of the pattern that is searched.
class Phases {
 public:
  Phases(const Pattern& pattern, const Rule& rule, Task& task)
      : start_(make_pattern({.cells = operand_with_states(pattern, task),
                             .rule = rule,
                             .generation = pattern.generation()})),
        task_(task) {}

  // Nothing if it does not repeat.
  [[nodiscard]] std::optional<std::int64_t> period() const {
    if (traits_of(start_.rule()).fills_empty_space) {
      return std::nullopt;
    }
    const Integer population = start_.population();
    const int stride = background_period(start_.rule());
    Universe universe(start_, options());
    for (std::int64_t time = stride; time <= longest_period; time += stride) {
      task_.poll();
      universe.advance(stride);
      const Integer count = universe.population();
      if (count == 0 || dwarfs(count, population) || dwarfs(population, count)) {
        break;
      }
      if (count == population && has_first_shape(universe.pattern())) {
        return time;
      }
    }
    return std::nullopt;
  }

  // Each call's `phase` is at least that of the one before.
  [[nodiscard]] CellSet at(std::int64_t phase) {
    if (phase == 0) {
      return cells_of(start_);
    }
    if (!universe_) {
      universe_.emplace(start_, options());
    }
    universe_->advance(start_.generation() + phase - universe_->generation());
    return cells_of(universe_->pattern());
  }

 private:
  // A generation at a time suits the tiles, and nothing else.
  [[nodiscard]] UniverseOptions options() const {
    return {.engine = Engine::tiles, .threads = 1, .memory_bytes = task_.limit_bytes()};
  }

  [[nodiscard]] bool has_first_shape(const Pattern& later) const {
    const Bounds first = *start_.bounds();
    const Bounds now = *later.bounds();
    return now.width == first.width && now.height == first.height &&
           cells_of(later).translated(first.x - now.x, first.y - now.y, task_) == cells_of(start_);
  }

  Pattern start_;
  Task& task_;
  std::optional<Universe> universe_;
};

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

// Each set of cells once, under its earliest phase and then its first transform.
class Variants {
 public:
  explicit Variants(Task& task) : task_(task) {}

  void add(const CellSet& cells, std::int64_t phase, Transform transform) {
    const CellSet turned = transformed(cells, transform, task_);
    const Move move = move_to_corner(turned);
    const CellSet shape = turned.translated(move.east, move.south, task_);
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

// Off its grid it would be in pieces, and so be something else.
void require_whole(const Pattern& pattern, std::string_view what, Task& task) {
  if (has_seams(pattern.topology()) && crosses_seam(cells_of(pattern), pattern.topology(), task)) {
    throw InputError(
        fmt::format("{} lies across a joined edge of its own grid, {}; give it in one piece", what,
                    pattern.topology().name()));
  }
}

std::vector<Variant> variants_of(const Pattern& needle, const Pattern& haystack, bool exact,
                                 Task& task) {
  Phases phases(needle, haystack.rule(), task);
  if (needle.empty()) {
    throw InputError("the needle has no live cells, so there is nothing to find");
  }
  require_whole(needle, "the needle", task);
  // As when the two are swapped by mistake: running so large a needle could take minutes.
  if (dwarfs(needle.population(), haystack.population())) {
    return {};
  }
  const std::optional<std::int64_t> period = exact ? std::nullopt : phases.period();
  // Where the background flashes, only the phases that share the haystack's can occur in it.
  const int stride = background_period(haystack.rule());
  const Integer lag = haystack.generation() - needle.generation();
  Variants variants(task);
  for (std::int64_t phase = period ? floor_modulo(lag, stride) : 0; phase < period.value_or(1);
       phase += stride) {
    const CellSet cells = phases.at(phase);
    for (int index = 0; index < (exact ? 1 : transform_count); ++index) {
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
  for (std::size_t index = 0; index < variants.size(); ++index) {
    task.set_share_done(static_cast<double>(index) / static_cast<double>(variants.size()));
    const CellSet& shape = variants[index].shape;
    Quadtree& places = variants[index].places;
    places = isolated_copies(shape, haystack, task);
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
  matches.reserve(count.get_ui());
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
}  // namespace detail

std::vector<Match> Pattern::find(const Pattern& needle, const FindOptions& options,
                                 const Control& control) const {
  using namespace detail;
  if (has_marks(rule()) || has_marks(needle.rule())) {
    return without_marks(*this).find(without_marks(needle), options, control);
  }
  Task task(control, {.memory_bytes = options.memory_bytes});
  const CellSet haystack = operand_with_states(*this, task);
  return list_matches(
      search(variants_of(needle, *this, options.exact, task), haystack, topology(), task), task);
}

Pattern Pattern::replace(const Pattern& needle, const Pattern& other, const FindOptions& options,
                         const Control& control) const {
  using namespace detail;
  if (has_marks(rule()) || has_marks(needle.rule()) || has_marks(other.rule())) {
    const Pattern live =
        without_marks(*this).replace(without_marks(needle), without_marks(other), options, control);
    return with_live_cells(*this, live, options, control);
  }
  const Rule shared = shared_rule(*this, other);
  Task task(control, {.memory_bytes = options.memory_bytes});
  require_whole(other, "the replacement", task);
  const CellSet haystack = operand_with_states(*this, task);
  const std::vector<Variant> variants =
      search(variants_of(needle, *this, options.exact, task), haystack, topology(), task);
  Phases phases(other, shared, task);
  const bool keeps_in_step = !variants.empty() && variants.back().phase > 0 && phases.period();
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
    const CellSet turned = detail::transformed(phases.at(advance), transform, task);
    const CellSet placed = turned.translated(move.east, move.south, task);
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
