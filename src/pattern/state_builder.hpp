#pragma once

#include <vector>

#include "pattern/cell_set.hpp"
#include "pattern/state_leaf.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail::inline pattern {

/// Builds cells with states, using a TreeBuilder for each layer. A cell may be given only one
/// state. Every call throws LimitError rather than exceed the memory limit.
class StateBuilder {
 public:
  StateBuilder(const Integer& origin_x, const Integer& origin_y, int states,
               std::size_t limit_bytes) {
    const int layers = layers_for(states);
    layers_.reserve(layers);
    for (int layer = 0; layer < layers; ++layer) {
      layers_.emplace_back(origin_x, origin_y, limit_bytes / layers);
    }
  }

  /// The builder of the live cells. A cell added here is in state 1 unless `raise` changes it.
  [[nodiscard]] TreeBuilder& live() { return layers_.front(); }

  /// Sets the state of a run of cells. The run must also be added to `live()`, before or after.
  void raise(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
    for (unsigned bits = state - 1; bits != 0; bits &= bits - 1) {
      layers_[1 + std::countr_zero(bits)].add_run(x, y, length);
    }
  }

  void add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
    if (state != 0) {
      live().add_run(x, y, length);
      raise(x, y, length, state);
    }
  }

  void add_leaf(std::int64_t x, std::int64_t y, const StateLeaf& leaf) {
    for (int layer = 0; layer < std::ssize(layers_); ++layer) {
      if (const Leaf bits = leaf.layer(layer); !bits.empty()) {
        layers_[layer].add_leaf(x, y, bits);
      } else if (layer == 0) {
        return;
      }
    }
  }

  [[nodiscard]] CellSet finish() && {
    std::vector<Quadtree> trees;
    trees.reserve(layers_.size());
    for (TreeBuilder& layer : layers_) {
      trees.push_back(std::move(layer).finish());
    }
    return CellSet(std::move(trees));
  }

 private:
  std::vector<TreeBuilder> layers_;
};

}  // namespace vivace::detail::inline pattern
