#include "search/sat/partial_problem.hpp"

#include <algorithm>
#include <functional>

#include "rule/background.hpp"

namespace vivace::detail::search::sat {

PartialProblem::PartialProblem(const PartialData& drawing, const PartialCells& cells,
                               const SearchOptions& options, const Steps& steps, Formula& formula)
    : Problem(formula, {options.dx, options.dy}) {
  // The formula may have variables already.
  const Literal shift = formula.variables() - always;
  for (Literal variable = always; variable < cells.variables; ++variable) {
    formula.fresh();
  }
  layers_ = cells.layers;
  for (Layer& layer : layers_) {
    layer.area().for_each([&](Cell cell) {
      const Literal literal = layer.at(cell);
      layer.set(cell, is_known(literal) ? literal : literal + (literal > 0 ? shift : -shift));
    });
  }
  const Layer again = first().moved(move_);
  const auto layer_at = [&](std::int64_t time) -> const Layer& {
    return time < std::ssize(layers_) ? layers_[time] : again;
  };
  const int stride = background_period(options.rule);
  for (std::int64_t time = 0; time < step_count(drawing, options); ++time) {
    // Most of a stator would get the same clauses in every generation.
    const auto is_repeat = [&](Cell cell) {
      bool is_same = time >= stride && obeys_rule(drawing, options, time + 1 - stride, cell) &&
                     layer_at(time + 1).at(cell) == layer_at(time + 1 - stride).at(cell);
      box_around(cell, 1).for_each([&](Cell near) {
        is_same = is_same && layer_at(time).at(near) == layer_at(time - stride).at(near);
      });
      return is_same;
    };
    steps[time % 2].add_some(
        formula, layer_at(time), layer_at(time + 1), stepped_area(options), [&](Cell cell) {
          return obeys_rule(drawing, options, time + 1, cell) && !is_repeat(cell);
        });
  }
  if (options.period != 0) {
    require_exact_period(options);
    require_live(1, first().area());
  }
}

void PartialProblem::exclude(const Object& object) {
  std::vector<Literal> clause = first().literals_for(object.phases.front());
  std::ranges::transform(clause, clause.begin(), std::negate());
  formula_.add(clause);
}

}  // namespace vivace::detail::search::sat
