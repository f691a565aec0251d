#include "engine/dense/dense_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "engine/engine_table.hpp"
#include "support/memory.hpp"

namespace vivace::detail::engine::dense {
namespace {

// A thread's band is tall enough for passes of 8 generations.
constexpr std::int64_t least_band_rows = 8 * Bands::least_rows_per_depth;

// Keeps a band's pass to a fraction of a second, so that a stop is prompt.
constexpr std::int64_t most_updates_in_pass = 80'000'000'000;

// A grid that stays sliced is stepped for a few milliseconds at a time, and for no less than a
// round of its strips. No grid is stepped much faster than one of `least_costed_cells`.
constexpr std::int64_t least_whole_pass = 32;
constexpr std::int64_t updates_in_whole_pass = 2'000'000'000;
constexpr std::int64_t least_costed_cells = 32'768;

// The cost of stepping a cell under this rule, where Life's cost is 1.
std::int64_t update_cost(const kernel::CompiledRule& rule) {
  return kernel::SliceRule{.circuit = &rule.circuit(0)}.relative_cost();
}

Sides sides_of(const Topology& topology) {
  if (topology.kind() == Topology::Kind::plane) {
    return Sides::dead;
  }
  return has_plain_edges(topology) ? Sides::wrapped : Sides::given;
}

}  // namespace

const EngineEntry engine_entry{
    .engine = Engine::dense,
    .name = "dense",
    .memoizes = false,
    .needs = [](const EngineSetup& setup) -> std::string {
      return setup.topology.is_finite() ? needs_two_states(setup)
                                        : "a finite grid, and this one is infinite";
    },
    .fit =
        [](const CellSet& cells, const EngineSetup& setup) {
          return is_sparse_grid(cells, setup.topology) ? Fit::reserve : Fit::favorite;
        },
    .bytes = [](const CellSet& /*cells*/,
                const EngineSetup& setup) { return DenseEngine::bytes_for(setup.topology); },
    .make = make_engine<DenseEngine>};

DenseEngine::DenseEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
    : EngineBase(generation),
      setup_(setup),
      sides_(sides_of(setup.topology)),
      workers_(setup.threads) {
  const Topology& topology = setup_.topology;
  require_memory(bytes_for(topology), setup_.memory_bytes,
                 fmt::format("the {} x {} grid", topology.width(), topology.height()));
  // No BitGrid is created const, and `own_grid` copies a shared one before any write.
  grid_ = std::const_pointer_cast<BitGrid>(shared_grid_of(cells, grid_bounds(topology)));
  make_bands();
}

double DenseEngine::bytes_for(const Topology& topology) {
  return BitGrid::bytes_for(topology.width(), topology.height()) +
         BandShape{topology.width(), topology.height(), 1, Sides::given}.bytes();
}

void DenseEngine::make_bands() {
  const std::int64_t width = grid_->width();
  const std::int64_t height = grid_->height();
  std::int64_t count = Bands::threads_for(
      width, height, std::min<std::int64_t>(height / least_band_rows, workers_.count()));
  const double room = static_cast<double>(setup_.memory_bytes - grid_->bytes());
  if (const std::int64_t most = ColumnBands::most_for(width, height);
      sides_ != Sides::given && most >= count) {
    const std::int64_t bands =
        Bands::threads_for(width, height, std::min<std::int64_t>(most, workers_.count()));
    if (ColumnBands::bytes_for(width, height, bands) <= room) {
      columns_.emplace(width, height, sides_ == Sides::wrapped, bands);
      depth_ = static_cast<int>(
          std::max(least_whole_pass, updates_in_whole_pass / update_cost(setup_.rule) /
                                         std::max(width * height, least_costed_cells)));
      return;
    }
  }
  const std::int64_t rows = height / count;
  const std::int64_t prompt = most_updates_in_pass / update_cost(setup_.rule) / (width * rows);
  BandShape shape{width, height, Bands::depth_for(width, rows, sides_ == Sides::given ? 1 : prompt),
                  sides_, count == 1};
  if (sides_ != Sides::given && shape.spans_height()) {
    // No rows are added, so a deep pass costs nothing.
    shape.depth =
        std::max(shape.depth, static_cast<int>(std::min<std::int64_t>(prompt, shallow_depth)));
  }
  while (count * shape.depth > 1 &&
         Bands::bytes_for(Bands::evenly(0, height, count), shape) > room) {
    count -= shape.depth == 1 ? 1 : 0;
    shape.depth = std::clamp(shape.depth / 2, 1, shallow_depth);
  }
  depth_ = shape.depth;
  bands_ = Bands(Bands::evenly(0, height, count), shape, 0, height);
}

bool DenseEngine::has_room_for_snapshot() const {
  return 2 * bytes_for(setup_.topology) <= static_cast<double>(setup_.memory_bytes);
}

bool DenseEngine::make_room(std::size_t bytes, Task& /*task*/) {
  return bytes_for(setup_.topology) + static_cast<double>(bytes) <=
         static_cast<double>(setup_.memory_bytes);
}

void DenseEngine::own_grid() {
  if (grid_.use_count() > 1) {
    grid_ = std::make_shared<BitGrid>(BitGrid::copy_of(*grid_));
  }
  // `use_count` is a relaxed read. Another thread may just have dropped a snapshot, and this fence
  // puts our writes after that thread's reads.
  std::atomic_thread_fence(std::memory_order_acquire);
}

void DenseEngine::advance_to(const Integer& target, Task& task) {
  columns_ ? advance_columns(target, task) : advance_rows(target, task);
}

void DenseEngine::advance_columns(const Integer& target, Task& task) {
  const std::int64_t length = at_most(target - generation(), Slices::least_unaligned_generations);
  const bool is_long = length == Slices::least_unaligned_generations;
  if (length > 0 && is_cut_for_long_run_ != is_long) {
    store_columns();
    columns_->load(*grid_, length, workers_);
    is_cut_for_long_run_ = is_long;
  }
  while (generation() < target && !task.should_stop()) {
    const auto most = static_cast<int>(at_most(target - generation(), depth_));
    count_generations(columns_->advance(setup_.rule, parity(), most, workers_));
    is_grid_old_ = true;
  }
}

void DenseEngine::store_columns() {
  if (is_grid_old_) {
    own_grid();
    columns_->store(*grid_, workers_);
    is_grid_old_ = false;
  }
}

void DenseEngine::advance_rows(const Integer& target, Task& task) {
  while (generation() < target && !task.should_stop()) {
    own_grid();
    // The last two passes are of equal length.
    const auto left = static_cast<int>(at_most(target - generation(), 2 * depth_));
    const int generations = left <= depth_ ? left : (left + 1) / 2;
    if (sides_ == Sides::given) {
      fill_twisted_edges();
    }
    bands_.copy_halos(*grid_, generations, sides_ == Sides::wrapped);
    workers_.run(bands_.size(), [&](int band) {
      bands_[band].advance(*grid_, setup_.rule, parity(), generations);
    });
    count_generations(generations);
  }
}

// Asking the topology for each cell would take longer than stepping the grid.
void DenseEngine::fill_twisted_edges() {
  const Cell size{grid_->width(), grid_->height()};
  const auto resolve = [&](Cell place) {
    const Cell cell = *setup_.topology.resolve({place.x - size.x / 2, place.y - size.y / 2});
    return Cell{cell.x + size.x / 2, cell.y + size.y / 2};
  };
  const auto row_at = [&](std::int64_t y) {
    return y < 0 ? bands_.front().halo_row(-1)
                 : (y < size.y ? grid_->row(y) : bands_.back().halo_row(0));
  };
  // The cells that lie along an edge are also in a line on the grid, which may wrap round.
  const auto fill = [&](Cell place, Cell step, std::int64_t count) {
    Cell source = resolve(place);
    const Cell second = count > 1 ? resolve({place.x + step.x, place.y + step.y}) : source;
    const Cell move{floor_modulo(second.x - source.x, size.x),
                    floor_modulo(second.y - source.y, size.y)};
    for (; count > 0; --count, place = {place.x + step.x, place.y + step.y}) {
      set_bit(row_at(place.y), place.x, grid_->get(source.x, source.y));
      source.x += move.x - (source.x + move.x < size.x ? 0 : size.x);
      source.y += move.y - (source.y + move.y < size.y ? 0 : size.y);
    }
  };
  for (const Cell corner : {Cell{-1, -1}, size, Cell{-1, size.y}, Cell{size.x, -1}}) {
    fill(corner, {}, 1);
  }
  for (const Cell beyond : {Cell{-1, -1}, size}) {
    fill({beyond.x, 0}, {0, 1}, size.y);
    fill({0, beyond.y}, {1, 0}, size.x);
  }
}

CellSet DenseEngine::cells() {
  store_columns();
  const Bounds area = grid_bounds(setup_.topology);
  return Raster(grid_, area.x, area.y);
}

}  // namespace vivace::detail::engine::dense
