#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

// Row y of generation t is row `y * period + t * cells` of the sequence. If the two numbers share a
// factor, several generations would fall on one place, so they take the places of a level in turn.
std::vector<int> Speed::steps_back() const {
  const auto place = [&](int generation) {
    return generation * cells + generation % period / (period / level_rows());
  };
  std::vector<int> steps(period);
  for (int generation = 1; generation <= period; ++generation) {
    steps[place(generation) % period] = place(generation) - place(generation - 1);
  }
  return steps;
}

int Strip::width() const {
  return form == Form::asymmetric ? columns
         : form == Form::odd      ? 2 * columns - 1
         : form == Form::even     ? 2 * columns
                                  : 2 * columns + 1;
}

std::vector<Cell> Strip::cells_of(const Path& path, int period) const {
  std::vector<Cell> cells;
  for (std::int64_t y = 0; y * period < std::ssize(path); ++y) {
    for (int x = 0; x < width(); ++x) {
      const int from_edge = form == Form::asymmetric ? x : std::min(x, width() - 1 - x);
      if (from_edge < columns && (path[y * period] >> (columns - 1 - from_edge) & 1U) != 0) {
        cells.push_back({x, y});
      }
    }
  }
  return cells;
}

}  // namespace vivace::detail::search::ships
