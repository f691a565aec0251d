#include "search/sat/predecessor.hpp"

#include <algorithm>

#include "search/sat/portfolio.hpp"
#include "support/integer.hpp"

namespace vivace::detail::search::sat {
namespace {

// Stretches the rectangle over the whole grid, in each direction in which the grid is finite.
Box widened(const Box& given, const Topology& grid) {
  const Box whole = box_at(-(grid.width() / 2), -(grid.height() / 2), grid.width(), grid.height());
  const Box& columns = grid.width() == 0 ? given : whole;
  const Box& rows = grid.height() == 0 ? given : whole;
  return {{columns.least.x, rows.least.y}, {columns.most.x, rows.most.y}};
}

Box clipped(const Box& area, const Topology& grid) { return area.cut_to(widened(area, grid)); }

}  // namespace

std::int64_t margin_from(const ReverseOptions& options) {
  require_forwards(options.generations);
  if (options.margin.value_or(0) < 0) {
    throw InputError("the margin cannot be negative");
  }
  if (std::max(options.generations, options.margin.value_or(0)) > Topology::max_side) {
    throw LimitError("the generations and the margin are each at most 2,000,000,000");
  }
  // An effect travels at most one cell in a generation. Two more cells leave room for live cells
  // whose only job is to stop others from spreading.
  return options.margin.value_or(options.generations + 2);
}

PredecessorProblem::PredecessorProblem(const Steps& steps, const Topology& grid, const Box& bounds,
                                       int parity, const ReverseOptions& options)
    : steps_(steps),
      grid_(grid),
      bounds_(bounds),
      free_((options.margin ? clipped : widened)(bounds.grown(margin_from(options)), grid)),
      generations_(options.generations),
      parity_(parity),
      has_margin_(options.margin.has_value()) {}

// Once it reaches a joined edge it covers the whole grid, because cells may come back in anywhere.
Box PredecessorProblem::reach(std::int64_t generation) const {
  const Box area = free_.grown(generation);
  const Box inside = clipped(area, grid_);
  return inside == area || grid_.kind() == Topology::Kind::plane ? inside : widened(area, grid_);
}

const RuleClauses& PredecessorProblem::step_from(std::int64_t generation) const {
  return steps_[floor_modulo(parity_ - generations_ + generation, 2)];
}

// Every layer is taken to be as large as the last, which is the largest.
double PredecessorProblem::bytes() const {
  const double cells = reach(generations_).area() * static_cast<double>(generations_);
  return std::max(steps_[0].size(cells).bytes(), steps_[1].size(cells).bytes());
}

Layer PredecessorProblem::run(Formula& formula, Layer layer, std::int64_t generations) const {
  for (std::int64_t generation = 0; generation < generations; ++generation) {
    layer = step_from(generation).next(formula, layer, reach(generation + 1), grid_);
  }
  return layer;
}

void PredecessorProblem::add_to(Formula& formula, const Layer& first, const Cells& target) const {
  const Box area = reach(generations_);
  step_from(generations_ - 1)
      .add(formula, run(formula, first, generations_ - 1), Layer(area, target), area, grid_);
}

Layer PredecessorProblem::add_errors(Formula& formula, const Layer& first,
                                     const Cells& target) const {
  Layer errors = run(formula, first, generations_);
  for (const Cell cell : target) {
    errors.set(cell, -errors.at(cell));
  }
  return errors;
}

// An orphan is a rectangle of cells that has no parent, whatever surrounds it. So the parent has an
// extra ring of unknown cells, and nothing is required of that ring's next state.
std::optional<bool> PredecessorProblem::is_orphan(const Cells& target, Task& task) const {
  // Under Life, a finite pattern is a Garden of Eden exactly if its bounds, with this many rings of
  // dead cells around them, are an orphan (Salo and Törmä, 2019).
  constexpr std::int64_t rings = 4;
  // This takes about a minute. The caller's main question already has its answer, so this extra
  // question gets a limit.
  constexpr std::int64_t conflicts = 1'000'000;
  const Box area = (has_margin_ ? clipped : widened)(bounds_.grown(rings), grid_);
  Formula formula(task);
  step_from(generations_ - 1)
      .add(formula, Layer(area.grown(1), formula), Layer(area, target), area);
  const Answer answer = Portfolio(formula, task, Aim::either).solve({}, conflicts);
  return answer == Answer::open ? std::nullopt : std::optional(answer == Answer::unsatisfiable);
}

}  // namespace vivace::detail::search::sat
