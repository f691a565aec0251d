// Distances on the plane, and a way to see roughly where a quadtree's cells lie without listing
// them. Coordinates stay below 2^48, so a double holds them to within a small part of a cell.
#pragma once

#include <absl/functional/function_ref.h>

#include <cmath>
#include <span>

#include "pattern/quadtree.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::identify {

struct Point {
  double x = 0;
  double y = 0;

  static Point at(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.y)}; }

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double dot(Point other) const { return x * other.x + y * other.y; }
  [[nodiscard]] double cross(Point other) const { return x * other.y - y * other.x; }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
};

/// It may be a single point.
struct Segment {
  Point from;
  Point to;

  [[nodiscard]] Point at(double share) const { return from + (to - from) * share; }
  [[nodiscard]] Segment part(double first, double last) const { return {at(first), at(last)}; }

  /// How far along it `point` lies: 0 abreast of `from`, and 1 abreast of `to`.
  [[nodiscard]] double share_at(Point point) const;

  [[nodiscard]] double distance(Point point) const;
  [[nodiscard]] double distance(const Segment& other) const;
};

/// From the nearest; infinite if there is none.
double distance_from(std::span<const Segment> segments, Point point);

/// A square of a tree that has live cells, all within `radius` of its centre.
struct LiveSquare {
  Point center;
  double radius;
  /// Null above the level of leaves.
  const Leaf* leaf;
};

/// Goes into the quarters of each square for which `visit` returns true.
void descend(const Quadtree& tree, absl::FunctionRef<bool(const LiveSquare&)> visit);

}  // namespace vivace::detail::identify
