#include "engine/dense/dense_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "pattern/pattern_data.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

// A pass over fewer cells takes under 50 microseconds, and waking a thread would cost more.
constexpr std::int64_t least_band_cells = 400'000;
constexpr std::int64_t least_band_rows = 64;

// Keeps a band's pass to a fraction of a second, so that a stop is prompt.
constexpr std::int64_t most_updates_in_pass = 80'000'000'000;

// In Life updates.
std::int64_t update_cost(const CompiledRule& rule) {
  constexpr std::array costs{1, 3, 20};  // In the order of Circuit::Kind.
  return costs[static_cast<std::size_t>(rule.circuit(0).kind)];
}

Sides sides_of(const Topology& topology) {
  if (topology.kind() == Topology::Kind::plane) {
    return Sides::dead;
  }
  return topology == Topology::torus(topology.width(), topology.height()) ? Sides::wrapped
                                                                          : Sides::given;
}

// A BitGrid that already has the grid's size and place is shared rather than copied. No grid is
// ever created const, and `own_grid` copies one that is still shared before it is written.
std::shared_ptr<BitGrid> grid_for(const CellSet& cells, const Bounds& area) {
  const auto* raster = dynamic_cast<const Raster*>(&cells);
  if (raster != nullptr && raster->extent() == area) {
    if (const auto grid = std::dynamic_pointer_cast<const BitGrid>(raster->rows())) {
      return std::const_pointer_cast<BitGrid>(grid);
    }
  }
  return std::make_shared<BitGrid>(grid_of(cells, area));
}

}  // namespace

DenseEngine::DenseEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
    : EngineBase(generation),
      setup_(setup),
      sides_(sides_of(setup.topology)),
      workers_(setup.threads) {
  const Topology& topology = setup_.topology;
  require_memory(bytes_for(topology), setup_.memory_bytes,
                 fmt::format("a {} x {} grid", topology.width(), topology.height()));
  grid_ = grid_for(cells, grid_bounds(topology));
  make_bands();
}

double DenseEngine::bytes_for(const Topology& topology) {
  return BitGrid::bytes_for(topology.width(), topology.height()) +
         Band::bytes_for(topology.width(), topology.height(), 1);
}

void DenseEngine::make_bands() {
  const std::int64_t width = grid_->width();
  const std::int64_t height = grid_->height();
  std::int64_t count = std::clamp<std::int64_t>(
      std::min(width * height / least_band_cells, height / least_band_rows), 1, workers_.count());
  // A pass of depth n also computes about n rows of halo, so short bands take shallow passes.
  const std::int64_t rows = height / count;
  const std::int64_t deepest =
      std::min(std::max<std::int64_t>(rows / 8, 4),
               most_updates_in_pass / update_cost(setup_.rule) / (width * rows));
  depth_ = sides_ == Sides::given
               ? 1
               : Band::best_depth(
                     width, static_cast<int>(std::clamp<std::int64_t>(deepest, 1, max_band_depth)));
  const double room = static_cast<double>(setup_.memory_bytes - grid_->bytes());
  while (count * depth_ > 1 &&
         static_cast<double>(count) * Band::bytes_for(width, height / count, depth_) > room) {
    count -= depth_ == 1 ? 1 : 0;
    depth_ = std::max(depth_ / 2, 1);
  }
  for (std::int64_t band = 0; band < count; ++band) {
    const std::int64_t top = height * band / count;
    bands_.emplace_back(width, top, height * (band + 1) / count - top, depth_, sides_);
    if (sides_ == Sides::dead) {
      bands_.back().set_live_rows(0, height);
    }
  }
}

void DenseEngine::own_grid() {
  if (grid_.use_count() > 1) {
    const Raster shared(grid_, 0, 0);
    grid_ = std::make_shared<BitGrid>(grid_of(shared, {0, 0, grid_->width(), grid_->height()}));
  }
}

void DenseEngine::advance_to(const Integer& target, Interrupt interrupted) {
  while (generation() < target && !interrupted()) {
    own_grid();
    const auto generations = static_cast<int>(at_most(target - generation(), depth_));
    fill_halos(generations);
    workers_.run(static_cast<int>(bands_.size()), [&](int band) {
      bands_[band].advance(*grid_, setup_.rule, parity(), generations);
    });
    count_generations(generations);
  }
}

void DenseEngine::fill_halos(int generations) {
  if (sides_ == Sides::given) {
    fill_bent_edges();
  }
  const std::int64_t height = grid_->height();
  for (Band& band : bands_) {
    for (int offset = -generations; offset < generations; ++offset) {
      const std::int64_t y = band.top() + (offset < 0 ? 0 : band.rows()) + offset;
      if (sides_ == Sides::wrapped || (y >= 0 && y < height)) {
        band.copy_to_halo(offset, *grid_, floor_modulo(y, height));
      }
    }
  }
}

void DenseEngine::fill_bent_edges() {
  const std::int64_t width = grid_->width();
  const std::int64_t height = grid_->height();
  const auto seen_at = [&](std::int64_t x, std::int64_t y) {
    const auto cell = setup_.topology.resolve({x - width / 2, y - height / 2});
    return cell && grid_->get(cell->x + width / 2, cell->y + height / 2);
  };
  for (std::int64_t y = 0; y < height; ++y) {
    set_bit(grid_->row(y), -1, seen_at(-1, y));
    set_bit(grid_->row(y), width, seen_at(width, y));
  }
  for (std::int64_t x = -1; x <= width; ++x) {
    set_bit(bands_.front().halo_row(-1), x, seen_at(x, -1));
    set_bit(bands_.back().halo_row(0), x, seen_at(x, height));
  }
}

CellSetPtr DenseEngine::cells() {
  const Bounds area = grid_bounds(setup_.topology);
  return std::make_shared<const Raster>(grid_, area.x, area.y);
}

}  // namespace vivace::detail
