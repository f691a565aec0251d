// Reads and combines cells with their states. Every call also accepts two-state cells.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "pattern/cell_set.hpp"
#include "pattern/state_leaf.hpp"
#include "vivace/algebra.hpp"
#include "vivace/matrix.hpp"

namespace vivace::detail::inline pattern {

/// As `CellSet::for_each_leaf`.
void for_each_state_leaf(const CellSet& cells, const Bounds& window, StateLeafVisitor visit);

/// A copy of the states in `window`.
Matrix<std::uint8_t> states_in(const CellSet& cells, const Bounds& window);

/// The board's top-left cell is put at (0, 0).
CellSet cells_of_board(const BoardView<const std::uint8_t>& board, int states,
                       std::size_t limit_bytes);

/// Calls `visit` with the cells of each state that occurs, from the highest state down, until it
/// returns false.
void for_each_state(const CellSet& cells, Task& task,
                    absl::FunctionRef<bool(int state, const Quadtree& cells)> visit);

/// Throws InputError if a cell has a state that the rule lacks.
void require_states(const CellSet& cells, const Rule& rule);

/// The cells of `live`, all put in `state`, which is at least 1.
CellSet in_state(const Quadtree& live, int state);

/// Applies `change` to each layer.
CellSet mapped(const CellSet& cells, Task& task,
               absl::FunctionRef<Quadtree(const Quadtree&)> change);

CellSet transformed(const CellSet& cells, Transform transform, Task& task);

/// `operation` decides which cells are live. A cell that is live in `first` keeps its state.
CellSet combined(const CellSet& first, const CellSet& second, Operation operation, Task& task);

/// Like SquareFold, but reads the same square of every layer at once. A leaf has the value
/// `of_leaf(StateLeaf)`, and a larger square has `of_node(level, the values of its children)`.
template <class OfLeaf, class OfNode>
class StateFold {
 public:
  using Value = std::invoke_result_t<OfLeaf&, const StateLeaf&>;

  /// The value of the whole pattern, whose extent is the root of the first layer.
  static Value of(const std::vector<Quadtree>& layers, OfLeaf of_leaf, OfNode of_node) {
    StateFold fold(layers, std::move(of_leaf), std::move(of_node));
    const int level = layers[0].level();
    return fold.of_quarters(level,
                            [&](std::size_t layer) { return layers[layer].quarters(level); });
  }

 private:
  using Ids = std::array<NodeId, max_layers>;

  StateFold(const std::vector<Quadtree>& layers, OfLeaf of_leaf, OfNode of_node)
      : layers_(layers), of_leaf_(std::move(of_leaf)), of_node_(std::move(of_node)) {}

  Value of_square(int level, const Ids& ids) {
    if (ids[0] == 0) {
      return {};
    }
    if (const auto found = known_.find(ids); found != known_.end()) {
      return found->second;
    }
    const Value value =
        level == leaf_level ? of_leaves(ids) : of_quarters(level, [&](std::size_t layer) {
          return layers_[layer].children(ids[layer]);
        });
    return known_[ids] = value;
  }

  Value of_quarters(int level, absl::FunctionRef<Children(std::size_t layer)> children_in) {
    std::array<Ids, 4> ids{};
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      const Children children = children_in(layer);
      for (int quarter = 0; quarter < 4; ++quarter) {
        ids[quarter][layer] = children[quarter];
      }
    }
    return of_node_(
        level, std::array<Value, 4>{of_square(level - 1, ids[0]), of_square(level - 1, ids[1]),
                                    of_square(level - 1, ids[2]), of_square(level - 1, ids[3])});
  }

  [[gnu::noinline]] Value of_leaves(const Ids& ids) {
    StateLeaf leaf;
    for (int layer = 0; layer < std::ssize(layers_); ++layer) {
      leaf.add(layer, layers_[layer].leaf(ids[layer]));
    }
    return of_leaf_(leaf);
  }

  const std::vector<Quadtree>& layers_;
  OfLeaf of_leaf_;
  OfNode of_node_;
  absl::flat_hash_map<Ids, Value> known_;
};

auto fold_states(const std::vector<Quadtree>& layers, auto of_leaf, auto of_node) {
  return StateFold<decltype(of_leaf), decltype(of_node)>::of(layers, of_leaf, of_node);
}

}  // namespace vivace::detail::inline pattern
