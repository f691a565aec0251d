#pragma once

#include <cstdint>
#include <vector>

#include "analysis/shape.hpp"
#include "search/sat/formula.hpp"

namespace vivace::detail::sat {

struct Rectangle {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  [[nodiscard]] bool holds(Cell cell) const {
    return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
  }

  [[nodiscard]] Rectangle grown(std::int64_t by) const {
    return {x - by, y - by, width + 2 * by, height + 2 * by};
  }

  [[nodiscard]] double area() const {
    return static_cast<double>(width) * static_cast<double>(height);
  }

  /// Visits the cells in reading order.
  void for_each(const auto& visit) const {
    for (Cell cell{x, y}; cell.y < y + height; ++cell.y) {
      for (cell.x = x; cell.x < x + width; ++cell.x) {
        visit(cell);
      }
    }
  }

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// One generation of a pattern: a literal for each cell of a rectangle. All cells outside the
/// rectangle are dead.
class Layer {
 public:
  /// Every cell is known: those in `live` are alive, and the others are dead.
  explicit Layer(const Rectangle& area, const Cells& live = {})
      : area_(area), literals_(area.width * area.height, never) {
    for (const Cell cell : live) {
      set(cell, always);
    }
  }

  /// Every cell is unknown, and gets a new variable.
  Layer(const Rectangle& area, Formula& formula) : Layer(area) {
    area.for_each([&](Cell cell) { set(cell, formula.fresh()); });
  }

  [[nodiscard]] const Rectangle& area() const { return area_; }

  [[nodiscard]] Literal at(Cell cell) const {
    return area_.holds(cell) ? literals_[index(cell)] : never;
  }

  void set(Cell cell, Literal literal) { literals_[index(cell)] = literal; }

  [[nodiscard]] Layer moved(Cell by) const {
    Layer copy = *this;
    copy.area_.x += by.x;
    copy.area_.y += by.y;
    return copy;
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
    return (cell.y - area_.y) * area_.width + (cell.x - area_.x);
  }

  Rectangle area_;
  std::vector<Literal> literals_;
};

}  // namespace vivace::detail::sat
