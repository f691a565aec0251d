#include "search/sat/periodic.hpp"

#include <absl/container/btree_map.h>

#include <algorithm>

namespace vivace::detail::search::sat {
namespace {

bool is_ship(const SearchOptions& options) { return options.dx != 0 || options.dy != 0; }

}  // namespace

double PeriodicProblem::bytes(const SearchOptions& options, const Steps& steps) {
  const Box box = box_at(0, 0, options.width, options.height);
  const double cells =
      box.grown(is_ship(options) ? options.period : 1).area() * static_cast<double>(options.period);
  return std::max(steps[0].size(cells).bytes(), steps[1].size(cells).bytes());
}

PeriodicProblem::PeriodicProblem(const SearchOptions& options, const Steps& steps, Formula& formula)
    : Problem(formula, {options.dx, options.dy}), options_(options), symmetry_(options) {
  const Box& box = symmetry_.box();
  for (std::int64_t phase = 0; phase < options.period; ++phase) {
    layers_.push_back(symmetric_layer(box.grown(is_ship(options) ? phase : 0)));
    if (layers_.back().area() != box) {
      limit_spread(layers_.back(), &Cell::x, box.width());
      limit_spread(layers_.back(), &Cell::y, box.height());
    }
  }
  const Layer last = layers_.front().moved(move_);
  for (std::size_t phase = 0; phase < layers_.size(); ++phase) {
    const Layer& before = layers_[phase];
    const Layer& after = phase + 1 < layers_.size() ? layers_[phase + 1] : last;
    steps[phase % 2].add(formula, before, after, before.area().grown(1).joined(after.area()));
  }
  require_exact_period(options);

  // The pattern must not be empty. If it can be moved within the box and keep its symmetry, it must
  // also touch the box's western or northern side. That rules out moved copies of one solution.
  const std::size_t in_box = is_ship(options) ? 1 : layers_.size();
  require_live(1, box);
  if (symmetry_.allows({1, 0}) || symmetry_.allows({1, 1}) || symmetry_.allows({1, -1})) {
    require_live(in_box, box_at(0, 0, 1, box.height()));
  }
  if (symmetry_.allows({0, 1})) {
    require_live(in_box, box_at(0, 0, box.width(), 1));
  }
}

Layer PeriodicProblem::symmetric_layer(const Box& area) {
  Layer layer(area);
  area.for_each([&](Cell cell) {
    if (layer.at(cell) == never) {
      const Literal literal = formula_.fresh();
      std::ranges::for_each(symmetry_.orbit(cell), [&](Cell image) { layer.set(image, literal); });
    }
  });
  return layer;
}

// Requires the layer's live cells to fit within `length` consecutive columns or rows.
// `has_begun[i]` is true if line i or an earlier line has a live cell.
void PeriodicProblem::limit_spread(const Layer& layer, std::int64_t Cell::* axis,
                                   std::int64_t length) {
  absl::btree_map<std::int64_t, Literal> has_begun;
  layer.area().for_each([&](Cell cell) {
    const std::int64_t line = cell.*axis;
    if (!has_begun.contains(line)) {
      const Literal earlier = has_begun.empty() ? never : has_begun.at(line - 1);
      formula_.add({-earlier, has_begun[line] = formula_.fresh()});
    }
    formula_.add({-layer.at(cell), has_begun[line]});
    if (has_begun.contains(line - length)) {
      formula_.add({-layer.at(cell), -has_begun[line - length]});
    }
  });
}

Object PeriodicProblem::object_in(const Portfolio& solution) const {
  return without_bystanders(Problem::object_in(solution), options_, symmetry_);
}

void PeriodicProblem::exclude(const Object& object) {
  const std::vector<Cells>& phases = object.phases;
  std::vector<Literal> clause;
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    const Layer& layer = layers_[phase];
    const Layer known(layer.area(), phases[phase]);
    for (const Cell live : phases[phase]) {
      box_around(live, 2).for_each([&](Cell cell) {
        clause.push_back(known.at(cell) == always ? -layer.at(cell) : layer.at(cell));
      });
    }
  }
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  formula_.add(clause);
}

}  // namespace vivace::detail::search::sat
