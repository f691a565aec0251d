#include "engine/streams/oncoming.hpp"

#include <algorithm>

#include "engine/streams/ship_finder.hpp"
#include "pattern/square_fold.hpp"

namespace vivace::detail::engine::streams {
namespace {

// A sample is a square of this level. It is wide enough to hold streams that run side by side in
// both directions, such as Gemini's.
constexpr int sample_level = 12;
constexpr std::size_t leaves_per_sample = 512;

// Lanes that are further apart than this share only large squares, and HashLife meets few of those.
constexpr std::int64_t most_lane_distance = 3 << (sample_level - 2);

constexpr int sample_count = 12;
constexpr int least_positive_samples = 3;

// HashLife alone runs a smaller pattern faster than its ships could be lifted.
constexpr double least_stream_leaves = 512;

// The square of `sample_level` that holds the leaf of this number. Leaves are numbered depth first.
NodeId sample_at(const Quadtree& tree, auto& count_leaves, double number) {
  NodeId id = tree.root();
  for (int level = tree.level() - 1; level >= sample_level; --level) {
    for (const NodeId quarter : tree.children(id)) {
      id = quarter;
      if (number < count_leaves(level, quarter)) {
        break;
      }
      number -= count_leaves(level, quarter);
    }
  }
  return id;
}

// A few obstacles are allowed, because a ship that is cut by the sample's edge becomes one.
bool has_ships_both_ways(const FoundShips& seen) {
  constexpr std::ptrdiff_t least_each_way = 4;
  if (seen.ships.size() <= 4 * seen.obstacles.size()) {
    return false;
  }
  const ships::Ship& first = seen.ships[seen.ships.size() / 2];
  const Cell way = first.kind->shift;
  const auto count = [&](Cell shift) {
    return std::ranges::count_if(seen.ships, [&](const ships::Ship& ship) {
      const std::int64_t aside =
          (ship.corner.x - first.corner.x) * way.y - (ship.corner.y - first.corner.y) * way.x;
      return ship.kind->shift == shift &&
             std::abs(aside) <= most_lane_distance * std::max(std::abs(way.x), std::abs(way.y));
    });
  };
  return std::min(count(way), count({-way.x, -way.y})) >= least_each_way;
}

bool tree_has_oncoming_streams(const Quadtree& tree, const kernel::CompiledRule& rule) {
  if (tree.level() <= sample_level) {
    return false;
  }
  SquareFold count_leaves(tree, [](NodeId /*leaf*/) { return 1.0; }, add_children);
  const double leaves = count_leaves(tree.level(), tree.root());
  if (leaves < least_stream_leaves) {
    return false;
  }
  ships::ShipKinds kinds(rule);
  int positives = 0;
  for (int sample = 0; sample < sample_count && positives < least_positive_samples; ++sample) {
    const NodeId id = sample_at(tree, count_leaves, leaves * (sample + 0.5) / sample_count);
    const FoundShips seen = ShipFinder<Quadtree>(tree, kinds, {.most_leaves = leaves_per_sample})
                                .look(sample_level, id, {});
    positives += has_ships_both_ways(seen) ? 1 : 0;
  }
  return positives == least_positive_samples;
}

}  // namespace

bool has_oncoming_streams(const CellSet& cells, const kernel::CompiledRule& rule) {
  return !rule.alternates() &&
         cells.visit([&](const Quadtree& tree) { return tree_has_oncoming_streams(tree, rule); },
                     [](const Raster& /*raster*/) { return false; });
}

}  // namespace vivace::detail::engine::streams
