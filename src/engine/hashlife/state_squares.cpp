#include "engine/hashlife/state_squares.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "kernel/tree_walker.hpp"
#include "pattern/states.hpp"

namespace vivace::detail {
namespace {

constexpr int cells_across = leaf_side / state_scale;
constexpr int window_across = StateWindow::side;

// The states of a row of a leaf, as the bytes of a word.
std::uint64_t row_of_states(const std::uint32_t* leaf, int row) {
  const auto spread = [](std::uint64_t halves) {
    halves = (halves | halves << 16U) & 0x0000ffff0000ffff;
    halves = (halves | halves << 8U) & 0x00ff00ff00ff00ff;
    return (halves | halves << 4U) & 0x0f0f0f0f0f0f0f0f;
  };
  const std::uint32_t* bits = leaf + std::ptrdiff_t{state_scale} * row;
  return spread(bits[0]) | spread(bits[1]) << 4U;
}

Leaf leaf_of_states(const std::uint8_t* first, std::ptrdiff_t stride) {
  const auto gather = [](std::uint64_t bytes) {
    bytes &= 0x0f0f0f0f0f0f0f0f;
    bytes = (bytes | bytes >> 4U) & 0x00ff00ff00ff00ff;
    bytes = (bytes | bytes >> 8U) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>(bytes | bytes >> 16U);
  };
  Leaf leaf;
  for (std::ptrdiff_t row = 0; row < cells_across; ++row) {
    std::uint64_t word = 0;
    std::memcpy(&word, first + row * stride, sizeof word);
    leaf.rows[state_scale * row] = gather(word);
    leaf.rows[state_scale * row + 1] = gather(word >> 4U);
  }
  return leaf;
}

// A bit for each cell of a row of a leaf that has any bit set.
std::uint32_t used_cells(const std::uint32_t* leaf, int row) {
  const std::uint32_t* rows = leaf + std::ptrdiff_t{state_scale} * row;
  std::uint32_t bits = rows[0] | rows[1] | rows[2] | rows[3];
  bits = (bits | bits >> 1U | bits >> 2U | bits >> 3U) & 0x11111111;
  bits = (bits | bits >> 3U) & 0x03030303;
  bits = (bits | bits >> 6U) & 0x000f000f;
  return (bits | bits >> 12U) & 0xffU;
}

CellMask used_cells(const LeafQuarters& quarters) {
  std::array<std::uint8_t, 32> halves;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int row = 0; row < cells_across; ++row) {
      halves[quarter / 2 * window_across + 2 * row + quarter % 2] =
          used_cells(quarters[quarter], row);
    }
  }
  return std::bit_cast<CellMask>(halves);
}

// The cells that are still exact after each generation.
constexpr auto exact_cells = [] {
  std::array<CellMask, 5> masks{};
  for (int depth = 0; depth < 5; ++depth) {
    for (int row = depth; row < window_across - depth; ++row) {
      masks[depth][row / 4] |= (low_bits(window_across - depth) & ~low_bits(depth))
                               << (row % 4 * window_across);
    }
  }
  return masks;
}();

// The cells that see one of these. What crosses the end of a row lands on an edge, and is not
// exact.
inline CellMask seeing(const CellMask& cells, bool sees_corners) {
  std::array<std::uint64_t, 6> columns{};
  CellMask near;
  for (int word = 0; word < 4; ++word) {
    near[word] = cells[word] | cells[word] << 1U | cells[word] >> 1U;
    columns[word + 1] = sees_corners ? near[word] : cells[word];
  }
  for (int word = 0; word < 4; ++word) {
    near[word] |= columns[word] >> 48U | columns[word + 1] << 16U | columns[word + 1] >> 16U |
                  columns[word + 2] << 48U;
  }
  return near;
}

// Steps only the cells of `due`, and returns those that change.
CellMask step_cells(const auto& walker, const CellMask& due, StateWindow& window) {
  const std::array before = window.cells;
  CellMask changed{};
  for (int word = 0; word < 4; ++word) {
    for (std::uint64_t rest = due[word]; rest != 0; rest &= rest - 1) {
      const int index = 64 * word + std::countr_zero(rest);
      const std::uint8_t next = walker.next(&before[index]);
      window.cells[index] = next;
      changed[word] |= rest & -rest & -std::uint64_t{next != before[index]};
    }
  }
  return changed;
}

CellMask cells_among(const StateWindow& window, const StateFilter& filter) {
  CellMask mask;
  kernels().select_states({window.cells.data(), 0, std::ssize(window.cells), 1}, filter,
                          {reinterpret_cast<std::uint8_t*>(mask.data()), 0});
  return mask;
}

// Whether a cell keeps the state `center` amid any of the states `around`.
bool keeps(const RuleTree& tree, int center, const std::vector<int>& around) {
  std::vector<std::uint32_t> nodes{tree.root};
  for (const compass::Point cell : tree.order) {
    absl::flat_hash_set<std::uint32_t> below;
    for (const std::uint32_t node : nodes) {
      for (const int state : cell == compass::c ? std::span(&center, 1) : std::span(around)) {
        below.insert(tree.entries[node + state]);
      }
    }
    nodes.assign(below.begin(), below.end());
  }
  return nodes.size() == 1 && std::cmp_equal(nodes[0], center);
}

// A filter's last entry stands for many states, and is left at 1.
int filtered_states(const RuleTree& tree) {
  return std::min<int>(tree.states, std::tuple_size_v<StateFilter> - 1);
}

StateFilter changeable_states(const RuleTree& tree) {
  std::vector<int> all(tree.states);
  std::iota(all.begin(), all.end(), 0);
  StateFilter filter;
  filter.fill(1);
  for (int state = 0; state < filtered_states(tree); ++state) {
    filter[state] = keeps(tree, state, all) ? 0 : 1;
  }
  return filter;
}

StateFilter restless_states(const RuleTree& tree) {
  std::vector<int> quiet;
  StateFilter filter;
  filter.fill(1);
  for (int state = 0; state < filtered_states(tree); ++state) {
    quiet.push_back(state);
    if (std::ranges::all_of(quiet, [&](int center) { return keeps(tree, center, quiet); })) {
      filter[state] = 0;
    } else {
      quiet.pop_back();
    }
  }
  return filter;
}

// The new state for each neighbourhood, or nothing if they are too many for a StateTable.
std::vector<std::uint8_t> flattened(const RuleTree& tree) {
  if (std::pow(tree.states, tree.order.size()) > 1 << 16) {
    return {};
  }
  std::vector<std::uint32_t> nodes{tree.root};
  for (std::size_t depth = 0; depth < tree.order.size(); ++depth) {
    for (const std::uint32_t node : std::exchange(nodes, {})) {
      std::copy_n(&tree.entries[node], tree.states, std::back_inserter(nodes));
    }
  }
  return {nodes.begin(), nodes.end()};
}

RuleTree tree_for(const Rule& rule) {
  const RuleFamily& family = data_of(rule).family;
  const auto* generations = std::get_if<GenerationsRule>(&family);
  return generations != nullptr ? tree_of(*generations) : std::get<RuleTree>(family);
}

}  // namespace

StateLeafKernel::StateLeafKernel(const Rule& rule)
    : tree_(tree_for(rule)),
      sees_corners_(std::ranges::count(tree_.order, compass::nw) != 0),
      changeable_(changeable_states(tree_)),
      restless_(restless_states(tree_)),
      table_(flattened(tree_)) {
  for (const compass::Point cell : tree_.order) {
    offsets_.push_back((cell / 3 - 1) * window_across + cell % 3 - 1);
  }
}

void StateLeafKernel::step(int generations, const LeafQuarters& quarters, const LeafQuarters* walls,
                           Leaf& middle) const {
  StateWindow window;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int row = 0; row < cells_across; ++row) {
      const std::uint64_t word = row_of_states(quarters[quarter], row);
      std::memcpy(&window.cells[(quarter / 2 * cells_across + row) * window_across +
                                quarter % 2 * cells_across],
                  &word, sizeof word);
    }
  }
  const CellMask dead = walls != nullptr ? used_cells(*walls) : CellMask{};
  const CellMask changeable = cells_among(window, changeable_);
  CellMask changed = cells_among(window, restless_);
  with_tree_walker(tree_, window_across, [&](const auto walker) {
    for (int done = 1; done <= generations; ++done) {
      CellMask due = seeing(changed, sees_corners_);
      for (int word = 0; word < 4; ++word) {
        due[word] &= exact_cells[cells_across / 2 - generations + done][word] & changeable[word] &
                     ~dead[word];
      }
      changed = table_.empty()
                    ? step_cells(walker, due, window)
                    : kernels().look_up_cells({tree_.states, offsets_, table_.data()}, due, window);
    }
  });
  middle = leaf_of_states(&window.cells[std::size_t{cells_across} / 2 * (window_across + 1)],
                          window_across);
}

Square square_of_states(const std::vector<Quadtree>& layers,
                        absl::FunctionRef<NodeId(const Leaf&)> add_leaf,
                        absl::FunctionRef<NodeId(const Children&)> add_node) {
  const auto node_at = [&](int x, int y, int half, const auto& child_at) {
    return add_node({child_at(x, y), child_at(x + half, y), child_at(x, y + half),
                     child_at(x + half, y + half)});
  };
  const auto of_leaf = [&](const StateLeaf& states) {
    const auto leaf_at = [&](int x, int y) {
      return add_leaf(leaf_of_states(
          reinterpret_cast<const std::uint8_t*>(&states) + std::ptrdiff_t{y} * leaf_side + x,
          leaf_side));
    };
    return node_at(0, 0, window_across,
                   [&](int x, int y) { return node_at(x, y, cells_across, leaf_at); });
  };
  return {layers[0].level() + state_scale_log2,
          fold_states(layers, of_leaf,
                      [&](int /*level*/, const Children& children) { return add_node(children); })};
}

void read_states(const Leaf& leaf, int x, int y, StateLeaf& states) {
  for (int row = 0; row < cells_across; ++row) {
    const std::uint64_t word = row_of_states(leaf.rows.data(), row);
    std::memcpy(&states.rows[y + row][x], &word, sizeof word);
  }
}

std::uint64_t count_states(const Leaf& leaf) {
  std::uint64_t cells = 0;
  for (int row = 0; row < cells_across; ++row) {
    cells = cells << 8U | used_cells(leaf.rows.data(), row);
  }
  return std::popcount(cells);
}

}  // namespace vivace::detail
