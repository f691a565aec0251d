#include "search/sat/problem.hpp"

#include <span>

#include "search/sat/bystanders.hpp"

namespace vivace::detail::search::sat {

Object Problem::object_in(const Portfolio& solution) const {
  Object object{{}, move_};
  for (const Layer& layer : layers_) {
    object.phases.push_back(layer.live_in(solution));
  }
  return object;
}

void Problem::require_live(std::size_t layers, const Box& area) {
  std::vector<Literal> clause;
  for (const Layer& layer : std::span(layers_).first(layers)) {
    area.for_each([&](Cell cell) { clause.push_back(layer.at(cell)); });
  }
  formula_.add(clause);
}

void Problem::require_exact_period(const SearchOptions& options) {
  for (const auto& [generations, move] : shorter_recurrences(options)) {
    const Layer moved = first().moved(move);
    const Layer& later = layers_[generations];
    std::vector<Literal> somewhere;
    moved.area().joined(later.area()).for_each([&](Cell cell) {
      const Literal here = somewhere.emplace_back(formula_.fresh());
      formula_.add({-here, moved.at(cell), later.at(cell)});
      formula_.add({-here, -moved.at(cell), -later.at(cell)});
    });
    formula_.add(somewhere);
  }
}

}  // namespace vivace::detail::search::sat
