#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "objects/cells.hpp"
#include "search/sat/formula.hpp"

namespace vivace::detail::search::sat {

/// One generation of a pattern: a literal for each cell of a rectangle. All cells outside the
/// rectangle are dead.
class Layer {
 public:
  /// Every cell is known: those in `live` are alive, and the others are dead.
  explicit Layer(const Box& area, const Cells& live = {})
      : area_(area), literals_(area.size(), never) {
    for (const Cell cell : live) {
      set(cell, always);
    }
  }

  /// Every cell is unknown, and gets a new variable.
  Layer(const Box& area, Formula& formula) : Layer(area) {
    area.for_each([&](Cell cell) { set(cell, formula.fresh()); });
  }

  [[nodiscard]] const Box& area() const { return area_; }

  [[nodiscard]] Literal at(Cell cell) const {
    return area_.holds(cell) ? literals_[index(cell)] : never;
  }

  void set(Cell cell, Literal literal) { literals_[index(cell)] = literal; }

  [[nodiscard]] Layer moved(Cell by) const {
    Layer copy = *this;
    copy.area_ = area_.moved(by);
    return copy;
  }

  /// The literals that are all true exactly if `live` are the layer's live cells.
  [[nodiscard]] std::vector<Literal> literals_for(const Cells& live) const {
    std::vector<Literal> literals(literals_.size());
    std::ranges::transform(literals_, literals.begin(), std::negate());
    for (const Cell cell : live) {
      literals[index(cell)] = at(cell);
    }
    return literals;
  }

  /// The cells that are alive in a solution.
  [[nodiscard]] Cells live_in(const auto& solution) const {
    Cells live;
    area_.for_each([&](Cell cell) {
      if (solution.holds(at(cell))) {
        live.push_back(cell);
      }
    });
    return live;
  }

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    return (cell.y - area_.least.y) * area_.width() + (cell.x - area_.least.x);
  }

  Box area_;
  std::vector<Literal> literals_;
};

}  // namespace vivace::detail::search::sat
