#include "search/phases.hpp"

#include <algorithm>

#include "objects/timeline.hpp"

namespace vivace::detail::search {

std::vector<Pattern> exact_phases(const Pattern& pattern, std::int64_t period, Cell move,
                                  Task& task) {
  Timeline timeline(pattern, task);
  std::vector<Pattern> phases;
  std::optional<Move> moved;
  while (!moved && timeline.time() < period && timeline.now().bounds()) {
    phases.push_back(timeline.now());
    timeline.advance(1);
    moved = shift_between(pattern, timeline.now(), task);
  }
  if (!moved || timeline.time() != period || moved->dx != move.x || moved->dy != move.y) {
    phases.clear();
  }
  return phases;
}

std::vector<Pattern> fitting_phases(const Pattern& pattern, const SearchOptions& options,
                                    Task& task) {
  std::vector<Pattern> phases =
      exact_phases(pattern, options.period, {options.dx, options.dy}, task);
  const auto fits = [&](const Pattern& phase) {
    const Bounds bounds = *phase.bounds();
    return bounds.width <= options.width && bounds.height <= options.height;
  };
  if (!std::ranges::all_of(phases, fits) ||
      to_uint64(pattern.population()) > options.max_cells.value_or(UINT64_MAX)) {
    phases.clear();
  }
  return phases;
}

void require_passed(bool has_passed) {
  if (!has_passed) {
    throw Error("the pattern found is not what was asked for, which is a fault in Vivace");
  }
}

}  // namespace vivace::detail::search
