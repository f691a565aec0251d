#include "search/sat/periodic.hpp"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <span>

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

PeriodicProblem::PeriodicProblem(const SearchOptions& options, const Steps& steps,
                                 const BoxSymmetry& symmetry, Formula& formula)
    : formula_(formula), move_{options.dx, options.dy} {
  const Box& box = symmetry.box();
  for (std::int64_t phase = 0; phase < options.period; ++phase) {
    layers_.push_back(symmetric_layer(box.grown(is_ship(options) ? phase : 0), symmetry));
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
  for (const auto& [generations, move] : shorter_recurrences(options)) {
    require_different(layers_.front().moved(move), layers_[generations]);
  }

  // The pattern must not be empty. If it can be moved within the box and keep its symmetry, it must
  // also touch the box's western or northern side. That rules out moved copies of one solution.
  const std::size_t in_box = is_ship(options) ? 1 : layers_.size();
  require_live(1, box);
  if (symmetry.allows({1, 0}) || symmetry.allows({1, 1}) || symmetry.allows({1, -1})) {
    require_live(in_box, box_at(0, 0, 1, box.height()));
  }
  if (symmetry.allows({0, 1})) {
    require_live(in_box, box_at(0, 0, box.width(), 1));
  }
}

Layer PeriodicProblem::symmetric_layer(const Box& area, const BoxSymmetry& symmetry) {
  Layer layer(area);
  area.for_each([&](Cell cell) {
    if (layer.at(cell) == never) {
      const Literal literal = formula_.fresh();
      std::ranges::for_each(symmetry.orbit(cell), [&](Cell image) { layer.set(image, literal); });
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

void PeriodicProblem::require_live(std::size_t layers, const Box& area) {
  std::vector<Literal> clause;
  for (const Layer& layer : std::span(layers_).first(layers)) {
    area.for_each([&](Cell cell) { clause.push_back(layer.at(cell)); });
  }
  formula_.add(clause);
}

void PeriodicProblem::require_different(const Layer& a, const Layer& b) {
  std::vector<Literal> somewhere;
  a.area().joined(b.area()).for_each([&](Cell cell) {
    const Literal here = somewhere.emplace_back(formula_.fresh());
    formula_.add({-here, a.at(cell), b.at(cell)});
    formula_.add({-here, -a.at(cell), -b.at(cell)});
  });
  formula_.add(somewhere);
}

Object PeriodicProblem::object_in(const Portfolio& solution) const {
  Object object{{}, move_};
  for (const Layer& layer : layers_) {
    object.phases.push_back(layer.live_in(solution));
  }
  return object;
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
