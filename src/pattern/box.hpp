#pragma once

#include <algorithm>
#include <cstdint>

#include "vivace/topology.hpp"

namespace vivace::detail::inline pattern {

/// A rectangle with 64-bit coordinates, for inner loops where `Bounds` would be too slow.
/// `least` is its top-left cell and `most` is its bottom-right cell, so `Box{}` holds one cell.
struct Box {
  Cell least;
  Cell most;

  [[nodiscard]] std::int64_t width() const { return most.x - least.x + 1; }
  [[nodiscard]] std::int64_t height() const { return most.y - least.y + 1; }
  [[nodiscard]] std::int64_t size() const { return width() * height(); }
  /// The same as `size`, for a box that may have over 2^63 cells.
  [[nodiscard]] double area() const {
    return static_cast<double>(width()) * static_cast<double>(height());
  }
  [[nodiscard]] bool empty() const { return most.x < least.x || most.y < least.y; }

  [[nodiscard]] Box grown(std::int64_t by) const {
    return {{least.x - by, least.y - by}, {most.x + by, most.y + by}};
  }
  [[nodiscard]] Box moved(Cell by) const {
    return {{least.x + by.x, least.y + by.y}, {most.x + by.x, most.y + by.y}};
  }

  /// The smallest box that holds both. Neither box may be empty.
  [[nodiscard]] Box joined(const Box& other) const {
    return {{std::min(least.x, other.least.x), std::min(least.y, other.least.y)},
            {std::max(most.x, other.most.x), std::max(most.y, other.most.y)}};
  }

  /// The same, but either may be empty.
  [[nodiscard]] Box hull_with(const Box& other) const {
    return empty() ? other : (other.empty() ? *this : joined(other));
  }

  /// The cells that are in both boxes. The result is empty if the boxes do not meet.
  [[nodiscard]] Box cut_to(const Box& other) const {
    return {{std::max(least.x, other.least.x), std::max(least.y, other.least.y)},
            {std::min(most.x, other.most.x), std::min(most.y, other.most.y)}};
  }

  /// Whether the boxes share a cell. Neither box may be empty.
  [[nodiscard]] bool meets(const Box& other) const {
    return least.x <= other.most.x && other.least.x <= most.x && least.y <= other.most.y &&
           other.least.y <= most.y;
  }

  [[nodiscard]] bool holds(Cell cell) const { return meets({cell, cell}); }
  [[nodiscard]] bool holds(const Box& other) const {
    return holds(other.least) && holds(other.most);
  }

  /// Visits the cells in reading order.
  void for_each(const auto& visit) const {
    for (Cell cell = least; cell.y <= most.y; ++cell.y) {
      for (cell.x = least.x; cell.x <= most.x; ++cell.x) {
        visit(cell);
      }
    }
  }

  friend bool operator==(const Box&, const Box&) = default;
};

constexpr Box empty_box{{0, 0}, {-1, -1}};

/// The box of this size whose top-left cell is (x, y).
constexpr Box box_at(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
  return {{x, y}, {x + width - 1, y + height - 1}};
}

/// The square of the cells that are at most `reach` from a cell along each axis.
constexpr Box box_around(Cell cell, std::int64_t reach) {
  return {{cell.x - reach, cell.y - reach}, {cell.x + reach, cell.y + reach}};
}

}  // namespace vivace::detail::inline pattern
