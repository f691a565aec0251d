#include "pattern/cell_set.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "pattern/states.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail::inline pattern {
namespace {

bool same_rows(const RowSource& first, const RowSource& second) {
  std::vector<std::uint64_t> first_row(first.row_words());
  std::vector<std::uint64_t> second_row(second.row_words());
  for (std::int64_t y = 0; y < first.height() && first_row == second_row; ++y) {
    first.read(y, 0, first_row);
    second.read(y, 0, second_row);
  }
  return first_row == second_row;
}

// The leaves of `raster` that overlap `window`.
Quadtree tree_of(const Raster& raster, const Bounds& window, Task& task) {
  const auto leaves = [](const Integer& side) { return std::ceil(approximate(side) / leaf_side); };
  require_memory(leaves(window.width) * leaves(window.height) * TreeBuilder::bytes_per_leaf,
                 task.limit_bytes(), "the pattern");
  TreeBuilder builder(window.x, window.y, task.limit_bytes());
  raster.for_each_leaf(window, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    task.check(0);
    builder.add_leaf(x, y, leaf);
  });
  return std::move(builder).finish();
}

}  // namespace

CellSet::CellSet(Quadtree tree) : state_(std::make_shared<const State>(std::move(tree))) {}

CellSet::CellSet(Raster raster) : state_(std::make_shared<const State>(std::move(raster))) {}

CellSet::CellSet(std::vector<Quadtree> layers) {
  while (layers.size() > 1 && layers.back().empty()) {
    layers.pop_back();
  }
  state_ =
      std::make_shared<const State>(layers.front(), std::vector(layers.begin() + 1, layers.end()));
}

CellSet::CellSet(const CellSet& odd, std::shared_ptr<const DeferredCells> all)
    : state_(odd.state_), deferred_(std::move(all)) {}

CellSet CellSet::odd() const {
  if (deferred_ || planes().empty()) {
    return CellSet(state_);
  }
  std::call_once(state_->odd_once, [this] {
    Task task;
    state_->odd = std::make_shared<const State>(
        combined(tree(task), planes().front(), Operation::minus, task));
  });
  return CellSet(state_->odd);
}

std::vector<Quadtree> CellSet::layers(Task& task) const {
  std::vector<Quadtree> all{tree(task)};
  all.insert(all.end(), planes().begin(), planes().end());
  return all;
}

const Integer& CellSet::population() const {
  std::call_once(state().population_once, [this] {
    state().population = std::visit([](auto& cells) { return cells.population(); }, state().cells);
  });
  return state().population;
}

const std::optional<Bounds>& CellSet::bounds() const {
  std::call_once(state().bounds_once, [this] {
    state().bounds = std::visit([](auto& cells) { return cells.bounds(); }, state().cells);
  });
  return state().bounds;
}

bool CellSet::empty() const {
  return std::visit([](auto& cells) { return cells.empty(); }, state().cells);
}

std::optional<Bounds> CellSet::extent() const {
  return visit([&](const Quadtree& /*tree*/) { return bounds(); },
               [](const Raster& raster) { return std::optional(raster.area()); });
}

void CellSet::for_each_leaf(const Bounds& window, LeafVisitor visit) const {
  std::visit([&](auto& cells) { cells.for_each_leaf(window, visit); }, state().cells);
}

double CellSet::leaf_count() const {
  return std::visit([](auto& cells) { return cells.leaf_count(); }, state().cells);
}

double CellSet::distinct_leaf_count() const {
  double count = visit([](const Quadtree& tree) { return tree.distinct_leaf_count(); },
                       [](const Raster& raster) { return raster.leaf_count(); });
  for (const Quadtree& plane : planes()) {
    count = std::max(count, plane.distinct_leaf_count());
  }
  return count;
}

std::size_t CellSet::bytes() const {
  std::size_t sum = std::visit([](auto& cells) { return cells.bytes(); }, state().cells);
  for (const Quadtree& plane : planes()) {
    sum += plane.bytes();
  }
  return sum;
}

Quadtree CellSet::tree(Task& task) const {
  return visit([](const Quadtree& tree) { return tree; },
               [&](const Raster& raster) { return tree_of(raster, raster.area(), task); });
}

const Raster* CellSet::rows_of(const Bounds& area) const {
  const auto* raster = std::get_if<Raster>(&state().cells);
  return raster != nullptr && raster->area() == area ? raster : nullptr;
}

CellSet CellSet::translated(const Integer& east, const Integer& south, Task& task) const {
  return visit(
      [&](const Quadtree& /*tree*/) {
        return mapped(*this, task, [&](const Quadtree& layer) {
          return detail::translated(layer, east, south, task);
        });
      },
      [&](const Raster& raster) { return CellSet(raster.translated(east, south)); });
}

CellSet CellSet::cropped(const Bounds& region, Task& task) const {
  const auto part_of = [&](const Raster& raster) {
    const std::optional<Bounds> window = intersection(raster.area(), region);
    return window ? tree_of(raster, *window, task) : Quadtree();
  };
  return mapped(visit([&](const Quadtree& /*tree*/) { return *this; },
                      [&](const Raster& raster) { return CellSet(part_of(raster)); }),
                task, [&](const Quadtree& layer) { return detail::cropped(layer, region, task); });
}

bool operator==(const CellSet& left, const CellSet& right) {
  const auto* raster = std::get_if<Raster>(&left.state().cells);
  if (const Raster* other = raster != nullptr ? right.rows_of(raster->area()) : nullptr) {
    return same_rows(raster->rows(), other->rows());
  }
  Task task;
  return left.layers(task) == right.layers(task);
}

BitGrid grid_of(const CellSet& cells, const Bounds& window) {
  if (const Raster* raster = cells.rows_of(window)) {
    return BitGrid::copy_of(raster->rows());
  }
  BitGrid grid(to_int64(window.width), to_int64(window.height));
  cells.for_each_leaf(
      window, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) { grid.add_leaf(x, y, leaf); });
  return grid;
}

std::shared_ptr<const BitGrid> shared_grid_of(const CellSet& cells, const Bounds& window) {
  const Raster* raster = cells.rows_of(window);
  const auto grid = raster != nullptr ? raster->grid() : nullptr;
  return grid ? grid : std::make_shared<BitGrid>(grid_of(cells, window));
}

std::uint64_t hash_of(const CellSet& cells) {
  const Bounds area = cells.extent().value_or(Bounds{});
  std::uint64_t hash = fold_bits(to_int64(area.x), to_int64(area.y));
  cells.for_each_leaf(area, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    hash += fold_bits(hash_of(leaf) + x, y);
  });
  for (const Quadtree& plane : cells.planes()) {
    hash = fold_bits(hash, hash_of(CellSet(plane)));
  }
  return hash;
}

void require_countable(const CellSet& cells, std::size_t memory_bytes) {
  require_memory(cells.distinct_leaf_count() * sizeof(Leaf), std::max(memory_bytes, memory_limit()),
                 "the pattern");
}

}  // namespace vivace::detail::inline pattern
