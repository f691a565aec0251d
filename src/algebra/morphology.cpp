#include "algebra/morphology.hpp"

#include <optional>
#include <vector>

#include "pattern/tree_algebra.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail::algebra {
namespace {

// The coordinates of the shape's cells, as offsets.
std::vector<Stencil> stencils_of(const Quadtree& shape, Task& task) {
  const Quadtree aligned = pattern::translated(shape, 0, root_center_y, task);
  require_memory(2 * aligned.leaf_count() * sizeof(Stencil), task.limit_bytes(),
                 "the needle or its replacement");
  std::vector<Stencil> stencils;
  aligned.for_each_far_leaf([&](const Integer& column, const Integer& row, const Leaf& leaf) {
    task.check(2 * stencils.size() * sizeof(Stencil));
    stencils.push_back({column, row, leaf});
  });
  return stencils;
}

}  // namespace

Quadtree halo_of(const Quadtree& shape, Task& task) {
  TreeBuilder neighborhood(-1, -1, task.limit_bytes());
  neighborhood.add_leaf(0, 0, {{0b111, 0b111, 0b111}});
  return combined(dilated(shape, std::move(neighborhood).finish(), task), shape, Operation::minus,
                  task);
}

Quadtree dilated(const Quadtree& first, const Quadtree& second, Task& task) {
  const bool first_is_larger = first.leaf_count() >= second.leaf_count();
  const Quadtree& larger = first_is_larger ? first : second;
  const Quadtree& smaller = first_is_larger ? second : first;
  Quadtree sum;
  for (const Stencil& back :
       stencils_of(pattern::transformed(smaller, Transform::rotate_180, task), task)) {
    sum = combined(sum, probe(larger, back, Quorum::any, nullptr, task), Operation::bit_or, task);
  }
  return sum;
}

// Only the first probe reads the whole tree. Each later one looks at the places that are left.
Quadtree isolated_copies(const CellSet& shape, const CellSet& cells, Task& task,
                         std::size_t& memo_size) {
  std::vector<Quadtree> wanted = shape.layers(task);
  const std::vector<Quadtree> layers = cells.layers(task);
  if (wanted.size() > layers.size()) {
    return {};
  }
  wanted.resize(layers.size());
  std::optional<Quadtree> places;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const Stencil& hits : stencils_of(wanted[layer], task)) {
      places = places ? probe(layers[layer], hits, Quorum::all, &*places, task)
                      : probe(layers[layer], hits, Quorum::all, nullptr, task, &memo_size);
      if (places->empty()) {
        return {};
      }
    }
    const Quadtree unwanted = layer == 0
                                  ? halo_of(wanted[0], task)
                                  : combined(wanted[0], wanted[layer], Operation::minus, task);
    for (const Stencil& misses : stencils_of(unwanted, task)) {
      places = combined(*places, probe(layers[layer], misses, Quorum::any, &*places, task),
                        Operation::minus, task);
    }
  }
  return *places;
}

}  // namespace vivace::detail::algebra
