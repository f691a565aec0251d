#include "identify/geometry.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace vivace::detail::identify {
namespace {

void descend_from(const Quadtree& tree, NodeId id, Point center, double side,
                  absl::FunctionRef<bool(const LiveSquare&)> visit) {
  const Leaf* const leaf = is_leaf(id) ? &tree.leaf(id) : nullptr;
  if (id == 0 || !visit({center, side / std::numbers::sqrt2, leaf}) || leaf != nullptr) {
    return;
  }
  const Children quarters = tree.children(id);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point towards{quarter % 2 == 0 ? -1.0 : 1.0, quarter < 2 ? -1.0 : 1.0};
    descend_from(tree, quarters[quarter], center + towards * (side / 4), side / 2, visit);
  }
}

bool straddles(const Segment& segment, const Segment& line) {
  const Point along = line.to - line.from;
  return along.cross(segment.from - line.from) * along.cross(segment.to - line.from) < 0;
}

}  // namespace

double Segment::share_at(Point point) const {
  const Point along = to - from;
  return along.dot(along) == 0 ? 0 : along.dot(point - from) / along.dot(along);
}

double Segment::distance(Point point) const {
  return (point - at(std::clamp(share_at(point), 0.0, 1.0))).length();
}

double Segment::distance(const Segment& other) const {
  return straddles(*this, other) && straddles(other, *this)
             ? 0
             : std::min({distance(other.from), distance(other.to), other.distance(from),
                         other.distance(to)});
}

double distance_from(std::span<const Segment> segments, Point point) {
  double least = std::numeric_limits<double>::infinity();
  for (const Segment& segment : segments) {
    least = std::min(least, segment.distance(point));
  }
  return least;
}

void descend(const Quadtree& tree, absl::FunctionRef<bool(const LiveSquare&)> visit) {
  descend_from(tree, tree.root(), {-0.5, root_center_y - 0.5}, std::ldexp(1.0, tree.level()),
               visit);
}

}  // namespace vivace::detail::identify
