#include "engine/tiles/tile_engine.hpp"

#include <absl/cleanup/cleanup.h>

#include <limits>

#include "engine/engine_table.hpp"
#include "pattern/tree_builder.hpp"
#include "support/memory.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// Stepping this many tiles takes about 100 microseconds.
constexpr std::size_t tiles_between_polls = 1024;

// A leaf has 4/9 of a tile's area, so a pattern needs more than this many tiles for each leaf.
constexpr double least_tiles_per_leaf = 0.25;

Plane::Options plane_options(const EngineSetup& setup) {
  const bool is_open = setup.topology == Topology();
  // On a long run under a costly rule, blocks are faster than the bitboard too.
  const std::size_t blocks = is_open ? Plane::awake_blocks_for(setup.rule) : 0;
  return {.threads = setup.threads,
          .memory_bytes = setup.memory_bytes,
          .starts_on_bitboard = is_open && blocks == 0,
          .most_awake_blocks = blocks,
          .lifts_ships = is_open};
}

}  // namespace

const EngineEntry engine_entry{
    .engine = Engine::tiles,
    .name = "tiles",
    .memoizes = false,
    .needs = needs_empty_space,
    // Near an edge, tiles take one generation at a time. They also take many times the memory of a
    // BitGrid.
    .fit =
        [](const CellSet& cells, const EngineSetup& setup) {
          const Topology& grid = setup.topology;
          return grid.is_finite() && !is_thin_grid(cells, grid) ? Fit::reserve : Fit::contender;
        },
    // Scattered leaves take a tile each, and also need tiles for some of their neighbours.
    .bytes =
        [](const CellSet& cells, const EngineSetup& /*setup*/) {
          return (2 * cells.leaf_count() + 64) * TilePlane::bytes_per_tile;
        },
    .make = make_engine<TileEngine>};

TileEngine::TileEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
    : EngineBase(generation), plane_(setup.rule, plane_options(setup)) {
  plane_.clear(parity());
  require_memory(cells.leaf_count() * least_tiles_per_leaf * TilePlane::bytes_per_tile,
                 setup.memory_bytes, "the pattern, as tiles,");
  const Bounds area = cells.extent().value_or(Bounds{});
  const std::int64_t inset_x = floor_modulo(area.x, leaf_side);
  const std::int64_t inset_y = floor_modulo(area.y - root_center_y, leaf_side);
  origin_x_ = area.x - inset_x;
  origin_y_ = area.y - inset_y;
  // An infinite side has no edge, so there the origin may be anywhere.
  if (setup.topology != Topology()) {
    edges_.emplace(setup.topology, Cell{setup.topology.width() != 0 ? to_int64(origin_x_) : 0,
                                        setup.topology.height() != 0 ? to_int64(origin_y_) : 0});
  }
  cells.for_each_leaf(area, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    plane_.add_leaf(x + inset_x, y + inset_y, leaf);
  });
}

void TileEngine::advance_to(const Integer& target, Task& task) {
  while (generation() < target && !task.should_stop()) {
    const Integer remaining = target - generation();
    if (remaining >= kernel::tile_margin && plane_.is_at_rest() && !is_near_edge()) {
      count_generations(remaining - remaining % kernel::tile_margin);
      continue;
    }
    const std::int64_t start = plane_.time();
    const absl::Cleanup count = [&] { count_generations(plane_.time() - start); };
    run_rounds(start + at_most(remaining, kernel::tile_margin * tiles_between_polls));
  }
}

bool TileEngine::is_near_edge() { return edges_ && edges_->is_near(plane_.tiles()); }

void TileEngine::run_rounds(std::int64_t end) {
  for (std::size_t work = 0; work < tiles_between_polls && plane_.time() < end; ++work) {
    if (is_near_edge()) {
      plane_.step_tiles_by([&](TilePlane& tiles, int parity) { edges_->step(tiles, parity); });
    } else {
      plane_.step(
          static_cast<int>(std::min<std::int64_t>(end - plane_.time(), kernel::tile_margin)));
    }
    work += plane_.work();
  }
}

double TileEngine::handover_leaves() const { return plane_.leaf_estimate(); }

CellSet TileEngine::cells() {
  // The plane has already set this memory aside.
  TreeBuilder builder(origin_x_, origin_y_, std::numeric_limits<std::size_t>::max());
  plane_.for_each_leaf(
      [&](std::int64_t x, std::int64_t y, const Leaf& leaf) { builder.add_leaf(x, y, leaf); });
  return std::move(builder).finish();
}

}  // namespace vivace::detail::engine::tiles
