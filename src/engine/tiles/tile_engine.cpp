#include "engine/tiles/tile_engine.hpp"

#include <limits>

#include "engine/engine_table.hpp"
#include "pattern/tree_builder.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

// About 100 microseconds of tiles.
constexpr std::size_t work_between_interrupts = 1024;

// A leaf is 4/9 of a tile, so fewer tiles than this cannot hold the pattern.
constexpr double least_tiles_per_leaf = 0.25;

// A tile has the area of a little over two leaves.
constexpr double leaves_per_tile = 2;

}  // namespace

const EngineEntry tiles_entry{
    .engine = Engine::tiles,
    .name = "tiles",
    .memoizes = false,
    .needs = [](const EngineSetup& /*setup*/) { return std::string(); },
    // Near an edge they take one generation at a time, in many times a finite grid's own memory.
    .fit =
        [](const CellSet& /*cells*/, const EngineSetup& setup) {
          return setup.topology.is_finite() ? Fit::reserve : Fit::contender;
        },
    // Scattered leaves take a tile each, and wake some neighbours.
    .bytes =
        [](const CellSet& cells, const EngineSetup& /*setup*/) {
          return (2 * cells.leaf_count() + 64) * TilePlane::bytes_per_tile;
        },
    .make = make_engine<TileEngine>};

TileEngine::TileEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
    : EngineBase(generation), plane_(setup.rule, setup.threads, setup.memory_bytes) {
  require_memory(cells.leaf_count() * least_tiles_per_leaf * TilePlane::bytes_per_tile,
                 setup.memory_bytes, "the pattern, as tiles,");
  const Bounds area = cells.extent().value_or(Bounds{});
  const std::int64_t inset_x = floor_modulo(area.x, leaf_side);
  const std::int64_t inset_y = floor_modulo(area.y - root_center_y, leaf_side);
  origin_x_ = area.x - inset_x;
  origin_y_ = area.y - inset_y;
  // An infinite side has no edge, so there the origin may be anywhere.
  rim_ = Rim(setup.topology, {setup.topology.width() != 0 ? origin_x_.get_si() : 0,
                              setup.topology.height() != 0 ? origin_y_.get_si() : 0});
  cells.for_each_leaf(area, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    plane_.add_leaf(x + inset_x, y + inset_y, leaf);
  });
}

void TileEngine::advance_to(const Integer& target, Interrupt interrupted) {
  Integer remaining = target - generation();
  std::size_t work = work_between_interrupts;
  while (remaining > 0) {
    if (work >= work_between_interrupts) {
      if (interrupted()) {
        return;
      }
      work = 0;
    }
    Integer generations = at_most(remaining, tile_margin);
    if (rim_.is_near(plane_)) {
      generations = 1;
      rim_.step(plane_, parity());
    } else if (generations == tile_margin && plane_.is_at_rest(tile_margin)) {
      generations = remaining - remaining % tile_margin;
    } else {
      plane_.step(parity(), static_cast<int>(generations.get_si()));
    }
    work += plane_.work() + 1;
    remaining -= generations;
    count_generations(generations);
  }
}

double TileEngine::handover_leaves() const {
  return static_cast<double>(plane_.tile_count()) * leaves_per_tile;
}

CellSet TileEngine::cells() {
  // The plane has already set this memory aside.
  TreeBuilder builder(origin_x_, origin_y_, std::numeric_limits<std::size_t>::max());
  plane_.for_each_leaf(
      [&](std::int64_t x, std::int64_t y, const Leaf& leaf) { builder.add_leaf(x, y, leaf); });
  return std::move(builder).finish();
}

}  // namespace vivace::detail
