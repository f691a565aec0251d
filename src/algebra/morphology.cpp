#include "algebra/morphology.hpp"

#include <optional>
#include <vector>

#include "pattern/tree_algebra.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail {
namespace {

// The coordinates of the shape's cells, as offsets.
std::vector<Stencil> stencils_of(const Quadtree& shape, Budget& budget) {
  const Quadtree aligned = translated(shape, 0, root_center_y, budget);
  require_memory(2 * aligned.leaf_count() * sizeof(Stencil), budget.limit_bytes(),
                 "the needle or its replacement");
  std::vector<Stencil> stencils;
  aligned.for_each_far_leaf([&](const Integer& column, const Integer& row, const Leaf& leaf) {
    budget.check(2 * stencils.size() * sizeof(Stencil));
    stencils.push_back({column, row, leaf});
  });
  return stencils;
}

}  // namespace

Quadtree halo_of(const Quadtree& shape, Budget& budget) {
  TreeBuilder neighborhood(-1, -1, budget.limit_bytes());
  neighborhood.add_leaf(0, 0, {{0b111, 0b111, 0b111}});
  return combined(dilated(shape, std::move(neighborhood).finish(), budget), shape, Operation::minus,
                  budget);
}

Quadtree dilated(const Quadtree& first, const Quadtree& second, Budget& budget) {
  const bool first_is_larger = first.leaf_count() >= second.leaf_count();
  const Quadtree& larger = first_is_larger ? first : second;
  const Quadtree& smaller = first_is_larger ? second : first;
  Quadtree sum;
  for (const Stencil& back :
       stencils_of(transformed(smaller, Transform::rotate_180, budget), budget)) {
    sum =
        combined(sum, probe(larger, back, Quorum::any, nullptr, budget), Operation::bit_or, budget);
  }
  return sum;
}

// Only the first probe reads the whole tree. Each later one looks at the places that are left.
Quadtree isolated_copies(const CellSet& shape, const CellSet& cells, Budget& budget) {
  std::vector<Quadtree> wanted = shape.layers(budget);
  const std::vector<Quadtree> layers = cells.layers(budget);
  if (wanted.size() > layers.size()) {
    return {};
  }
  wanted.resize(layers.size());
  std::optional<Quadtree> places;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const Stencil& hits : stencils_of(wanted[layer], budget)) {
      places = probe(layers[layer], hits, Quorum::all, places ? &*places : nullptr, budget);
      if (places->empty()) {
        return {};
      }
    }
    const Quadtree unwanted = layer == 0
                                  ? halo_of(wanted[0], budget)
                                  : combined(wanted[0], wanted[layer], Operation::minus, budget);
    for (const Stencil& misses : stencils_of(unwanted, budget)) {
      places = combined(*places, probe(layers[layer], misses, Quorum::any, &*places, budget),
                        Operation::minus, budget);
    }
  }
  return *places;
}

}  // namespace vivace::detail
