#include "engine/streams/oncoming.hpp"

#include <algorithm>

#include "engine/streams/lookout.hpp"
#include "pattern/square_fold.hpp"

namespace vivace::detail {
namespace {

// A sample is wide enough for both directions of a bundle of lanes, such as Gemini's.
constexpr int sample_level = 12;
constexpr std::size_t leaves_per_sample = 512;

// Lanes that are further apart share only large squares, which are few enough for HashLife.
constexpr std::int64_t widest_road = 3 << (sample_level - 2);

constexpr int sample_count = 12;
constexpr int least_telling_samples = 3;

// Shorter streams cost HashLife less than the surveys would.
constexpr double least_stream_leaves = 512;

// The sample that holds the leaf of that number, in the order of the tree.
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

// The sample's edges cut a few ships, and make matter of them.
bool is_two_way_road(const Sightings& seen) {
  constexpr std::ptrdiff_t least_each_way = 4;
  if (seen.ships.size() <= 4 * seen.matter.size()) {
    return false;
  }
  const Ship& first = seen.ships[seen.ships.size() / 2];
  const Cell way = first.kind->shift;
  const auto count = [&](Cell shift) {
    return std::ranges::count_if(seen.ships, [&](const Ship& ship) {
      const std::int64_t aside =
          (ship.corner.x - first.corner.x) * way.y - (ship.corner.y - first.corner.y) * way.x;
      return ship.kind->shift == shift &&
             std::abs(aside) <= widest_road * std::max(std::abs(way.x), std::abs(way.y));
    });
  };
  return std::min(count(way), count({-way.x, -way.y})) >= least_each_way;
}

bool tree_has_oncoming_streams(const Quadtree& tree, const CompiledRule& rule) {
  if (tree.level() <= sample_level) {
    return false;
  }
  SquareFold count_leaves(tree, [](NodeId /*leaf*/) { return 1.0; }, add_children);
  const double leaves = count_leaves(tree.level(), tree.root());
  if (leaves < least_stream_leaves) {
    return false;
  }
  ShipKinds kinds(rule);
  int telling = 0;
  for (int sample = 0; sample < sample_count && telling < least_telling_samples; ++sample) {
    const NodeId id = sample_at(tree, count_leaves, leaves * (sample + 0.5) / sample_count);
    const Sightings seen = Lookout<Quadtree>(tree, kinds, {.most_leaves = leaves_per_sample})
                               .look(sample_level, id, {});
    telling += is_two_way_road(seen) ? 1 : 0;
  }
  return telling == least_telling_samples;
}

}  // namespace

bool has_oncoming_streams(const CellSet& cells, const CompiledRule& rule) {
  return !rule.alternates() &&
         cells.visit([&](const Quadtree& tree) { return tree_has_oncoming_streams(tree, rule); },
                     [](const Raster& /*raster*/) { return false; });
}

}  // namespace vivace::detail
