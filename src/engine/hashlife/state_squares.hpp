// How HashLife runs rules with more than two states. Each cell is stored as 4 x 4 bits. The first
// row of those holds the low four bits of the state, and the second row holds the high four. So a
// leaf of 32 x 32 bits holds 8 x 8 cells.
//
// An effect spreads by one cell in a generation, which is now a distance of four bits. HashLife
// assumes one bit in a generation, so each real generation is counted as four. With places and
// times both scaled by four, only the stepping of leaves differs from a two-state rule. Nodes,
// tasks, collections, walls and the copies of a torus all work unchanged.
#pragma once

#include <optional>
#include <vector>

#include "engine/hashlife/node_store.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/state_leaf.hpp"
#include "pattern/tree_writer.hpp"
#include "rule/family.hpp"

namespace vivace::detail::engine::hashlife {

constexpr int state_scale_log2 = 2;
constexpr int state_scale = 1 << state_scale_log2;
constexpr int cells_across = leaf_side / state_scale;

/// The level of the square that holds a StateLeaf.
constexpr int state_leaf_level = leaf_level + state_scale_log2;

/// The side of a cell in bits.
inline int scale_of(const Rule& rule) { return is_two_state(rule) ? 1 : state_scale; }

Leaf leaf_of_states(const std::uint8_t* first, std::ptrdiff_t stride);

/// Bit x is set if cell x of this row of cells has any of its 16 bits set.
std::uint32_t used_cells(const std::uint32_t* leaf, int row);

/// Turns a pattern's layers (see `CellSet::layers`) into one square. `add_leaf` and `add_node`
/// intern its parts.
Square square_of_states(const std::vector<Quadtree>& layers,
                        absl::FunctionRef<NodeId(const Leaf&)> add_leaf,
                        absl::FunctionRef<NodeId(const Children&)> add_node);

/// Writes the 8 x 8 cells of `leaf` into `states`, with their top-left cell at (x, y).
void read_states(const Leaf& leaf, int x, int y, StateLeaf& states);

std::uint64_t count_states(const Leaf& leaf);

/// The inverse of `square_of_states`, for a square of at least `state_leaf_level + 1`.
std::vector<Quadtree> layers_of_square(const auto& squares, Square root, int count, Task& task) {
  using Ids = std::array<NodeId, max_layers>;
  std::array<std::optional<TreeWriter>, max_layers> writers;
  const auto in_each = [&](auto square_in) {
    Ids ids{};
    for (int layer = 0; layer < count; ++layer) {
      ids[layer] =
          (writers[layer] ? *writers[layer] : writers[layer].emplace(task)).add(square_in(layer));
    }
    return ids;
  };
  const auto of_base = [&](NodeId id) {
    StateLeaf states;
    for (int index = 0; index < 16; ++index) {
      const int x = index % 4;
      const int y = index / 4;
      const NodeId leaf =
          squares.children(squares.children(id)[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
      read_states(squares.leaf(leaf), 8 * x, 8 * y, states);
    }
    return in_each([&](int layer) { return states.layer(layer); });
  };
  const auto of_node = [&](int /*level*/, const std::array<Ids, 4>& parts) {
    return in_each([&](int layer) {
      return Children{parts[0][layer], parts[1][layer], parts[2][layer], parts[3][layer]};
    });
  };
  const Ids roots = SquareFold(squares, of_base, of_node, state_leaf_level)(root.level, root.id);
  std::vector<Quadtree> layers(count);
  for (int layer = 0; layer < count; ++layer) {
    if (auto& writer = writers[layer]) {
      layers[layer] =
          writer->finish(root.level - state_scale_log2, writer->squares().children(roots[layer]));
    }
  }
  return layers;
}

/// About the memory that `layers_of_square` takes for each layer.
std::size_t layer_bytes_of_square(const auto& squares, Square root) {
  std::size_t bytes = 0;
  const auto count = [&](std::size_t more) {
    bytes += more;
    return true;
  };
  SquareFold(
      squares, [&](NodeId /*id*/) { return count(3 * sizeof(Leaf) / 2); },
      [&](int /*level*/, const auto& /*parts*/) { return count(4 * sizeof(PlainNode)); },
      state_leaf_level)(root.level, root.id);
  return bytes;
}

}  // namespace vivace::detail::engine::hashlife
