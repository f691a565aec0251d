#include "pattern/states.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pattern/state_builder.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/rule_text.hpp"

namespace vivace::detail::inline pattern {
namespace {

using StateVisitor = absl::FunctionRef<bool(int state, const Quadtree& cells)>;

// Splits `cells` by state. `bits` holds the higher bits of (state - 1), which all of `cells` share.
// `planes` hold the lower bits.
bool visit_states(const Quadtree& cells, int bits, std::span<const Quadtree> planes, Task& task,
                  StateVisitor visit) {
  if (cells.empty() || planes.empty()) {
    return cells.empty() || visit(bits + 1, cells);
  }
  const auto part = [&](Operation operation, int bit) {
    return visit_states(combined(cells, planes.back(), operation, task), 2 * bits + bit,
                        planes.first(planes.size() - 1), task, visit);
  };
  return part(Operation::bit_and, 1) && part(Operation::minus, 0);
}

}  // namespace

void for_each_state_leaf(const CellSet& cells, const Bounds& window, StateLeafVisitor visit) {
  // For each plane, its leaves in the current row of leaves. The westernmost is last.
  std::vector<std::vector<std::pair<std::int64_t, const Leaf*>>> bands(cells.planes().size());
  std::optional<std::int64_t> band_y;
  cells.for_each_leaf(window, [&](std::int64_t x, std::int64_t y, const Leaf& live) {
    StateLeaf leaf;
    leaf.add(0, live);
    for (int plane = 0; plane < std::ssize(bands); ++plane) {
      auto& band = bands[plane];
      if (band_y != y) {
        cells.planes()[plane].for_each_leaf(
            {window.x, window.y + y, window.width, 1},
            [&](std::int64_t at, std::int64_t /*y*/, const Leaf& bits) {
              band.emplace_back(at, &bits);
            });
        std::ranges::reverse(band);
      }
      if (!band.empty() && band.back().first == x) {
        leaf.add(1 + plane, *band.back().second);
        band.pop_back();
      }
    }
    band_y = y;
    visit(x, y, leaf);
  });
}

Matrix<std::uint8_t> states_in(const CellSet& cells, const Bounds& window) {
  const std::int64_t width = to_int64(window.width);
  const std::int64_t height = to_int64(window.height);
  Matrix<std::uint8_t> states(height, width);
  if (width == 0 || height == 0) {
    return states;
  }
  for_each_state_leaf(cells, window, [&](std::int64_t x, std::int64_t y, const StateLeaf& leaf) {
    const std::int64_t west = std::max<std::int64_t>(x, 0);
    const std::int64_t count = std::min(x + leaf_side, width) - west;
    for (std::int64_t row = std::max<std::int64_t>(y, 0); row < std::min(y + leaf_side, height);
         ++row) {
      std::copy_n(leaf.rows[row - y].data() + (west - x), count, states[row].data() + west);
    }
  });
  return states;
}

CellSet cells_of_board(const BoardView<const std::uint8_t>& board, int states,
                       std::size_t limit_bytes) {
  StateBuilder builder(0, 0, states, limit_bytes);
  for (std::size_t y = 0; y < board.rows; y += leaf_side) {
    for (std::size_t x = 0; x < board.columns; x += leaf_side) {
      StateLeaf leaf;
      for (std::size_t row = y; row < std::min(y + leaf_side, board.rows); ++row) {
        std::copy_n(board.data + row * board.row_stride + x,
                    std::min<std::size_t>(leaf_side, board.columns - x), leaf.rows[row - y].data());
      }
      builder.add_leaf(static_cast<std::int64_t>(x), static_cast<std::int64_t>(y), leaf);
    }
  }
  return std::move(builder).finish();
}

void for_each_state(const CellSet& cells, Task& task, StateVisitor visit) {
  visit_states(cells.tree(task), 0, cells.planes(), task, visit);
}

void require_states(const CellSet& cells, const Rule& rule) {
  if (1 << cells.planes().size() < rule.states()) {
    return;
  }
  Task task;
  for_each_state(cells, task, [&](int state, const Quadtree& /*cells*/) {
    if (state >= rule.states()) {
      throw InputError(fmt::format("a cell has state {}, but the states of {} are 0 to {}", state,
                                   quoted_rule(rule.name()), rule.states() - 1));
    }
    return false;
  });
}

CellSet in_state(const Quadtree& live, int state) {
  std::vector<Quadtree> layers{live};
  for (int bits = state - 1; bits != 0; bits /= 2) {
    layers.push_back(bits % 2 != 0 ? live : Quadtree());
  }
  return CellSet(std::move(layers));
}

CellSet mapped(const CellSet& cells, Task& task,
               absl::FunctionRef<Quadtree(const Quadtree&)> change) {
  std::vector<Quadtree> layers = cells.layers(task);
  for (Quadtree& layer : layers) {
    layer = change(layer);
  }
  return CellSet(std::move(layers));
}

CellSet transformed(const CellSet& cells, Transform transform, Task& task) {
  return mapped(cells, task,
                [&](const Quadtree& layer) { return transformed(layer, transform, task); });
}

CellSet combined(const CellSet& first, const CellSet& second, Operation operation, Task& task) {
  std::vector<Quadtree> own = first.layers(task);
  std::vector<Quadtree> other = second.layers(task);
  const bool adds = operation == Operation::bit_or || operation == Operation::bit_xor;
  own.resize(std::max(own.size(), adds ? other.size() : 0));
  other.resize(own.size());
  std::vector<Quadtree> layers{combined(own[0], other[0], operation, task)};
  for (std::size_t layer = 1; layer < own.size(); ++layer) {
    const Quadtree kept = operation == Operation::bit_or
                              ? own[layer]
                              : combined(own[layer], layers[0], Operation::bit_and, task);
    layers.push_back(adds ? combined(kept, combined(other[layer], own[0], Operation::minus, task),
                                     Operation::bit_or, task)
                          : kept);
  }
  return CellSet(std::move(layers));
}

}  // namespace vivace::detail::inline pattern
