#include "engine/hashlife/state_leaf_kernel.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "engine/hashlife/state_squares.hpp"
#include "kernel/tree_walker.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

constexpr int window_across = 2 * cells_across;
constexpr std::size_t window_cells = std::size_t{window_across} * window_across;

// This many windows, and the list of their cells, fit in the first-level cache.
constexpr std::size_t most_windows = 16;

// A bit for each cell of a window, in reading order.
using CellMask = std::array<std::uint64_t, 4>;

using Windows = std::array<std::uint8_t, most_windows * window_cells>;
using WindowMasks = std::array<CellMask, most_windows>;

CellMask mask_of(const kernel::LeafQuarters& quarters) {
  std::array<std::uint8_t, 32> halves;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int row = 0; row < cells_across; ++row) {
      halves[quarter / 2 * window_across + 2 * row + quarter % 2] =
          used_cells(quarters[quarter], row);
    }
  }
  return std::bit_cast<CellMask>(halves);
}

void unpack(const kernel::LeafQuarters& quarters, std::uint8_t* __restrict cells) {
  std::array<std::uint32_t, window_cells / cells_across> lows;
  std::array<std::uint32_t, window_cells / cells_across> highs;
#pragma GCC unroll 32
  for (std::size_t half_row = 0; half_row < lows.size(); ++half_row) {
    const std::uint32_t* const rows = quarters[half_row / window_across * 2 + half_row % 2] +
                                      state_scale * (half_row / 2 % cells_across);
    lows[half_row] = rows[0];
    highs[half_row] = rows[1];
  }
  const auto* const low = reinterpret_cast<const std::uint8_t*>(lows.data());
  const auto* const high = reinterpret_cast<const std::uint8_t*>(highs.data());
  for (std::size_t pair = 0; pair < window_cells / 2; ++pair) {
    cells[2 * pair] = (low[pair] & 0x0fU) | high[pair] << 4U;
    cells[2 * pair + 1] = low[pair] >> 4U | (high[pair] & 0xf0U);
  }
}

// For each depth, the cells that are at least that far inside the window. Only those are still
// correct after that many generations.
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

// These cells and their neighbours. A bit that crosses the end of a row lands on the window's edge,
// which `exact_cells` leaves out.
inline CellMask with_neighbors(const CellMask& cells, bool sees_corners) {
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

// For each byte, the places of its set bits, in 16-bit lanes.
constexpr auto set_bits = [] {
  std::array<std::array<std::uint16_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned rest = byte, lane = 0; rest != 0; rest &= rest - 1) {
      table[byte][lane++] = std::countr_zero(rest);
    }
  }
  return table;
}();

// Byte i of the result is the number of set bits in bytes 0 to i.
std::uint64_t running_counts(std::uint64_t bits) {
  bits -= bits >> 1U & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2U & 0x3333333333333333);
  return ((bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101;
}

// The indices of the set bits of some masks. They are listed with no branch that depends on the
// bits.
class DueCells {
 public:
  explicit DueCells(std::span<const CellMask> masks) {
    std::array<std::uint8_t, 4 * most_windows> used_words;
    std::size_t used = 0;
    for (std::size_t word = 0; word < 4 * masks.size(); ++word) {
      used_words[used] = word;
      used += masks[word / 4][word % 4] != 0 ? 1 : 0;
    }
    for (const std::size_t word : std::span(used_words).first(used)) {
      add(masks[word / 4][word % 4], 64 * word);
    }
  }

  [[nodiscard]] const std::uint16_t* begin() const { return indices_.data(); }
  [[nodiscard]] const std::uint16_t* end() const { return indices_.data() + size_; }

 private:
  void add(std::uint64_t bits, std::uint16_t first) {
    using Lanes [[gnu::vector_size(16)]] = std::uint16_t;
    std::uint16_t* const tail = &indices_[size_];
    const std::uint64_t counts = running_counts(bits);
    size_ += counts >> 56U;
    Lanes firsts = Lanes{} + first;
    for (unsigned shift = 0; shift < 64; shift += 8, firsts += 8) {
      const Lanes places = std::bit_cast<Lanes>(set_bits[bits >> shift & 0xffU]) + firsts;
      std::memcpy(tail + (counts << 8U >> shift & 0xffU), &places, sizeof places);
    }
  }

  // A window's edge is never listed, which leaves room for `add` to write past the end of the list.
  std::array<std::uint16_t, most_windows * window_cells> indices_;
  std::size_t size_ = 0;
};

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

// The states that have an entry of their own in a filter. The last entry stands for all others, and
// stays 1.
int filtered_states(const RuleTree& tree) {
  return std::min<int>(tree.states, std::tuple_size_v<kernel::StateFilter> - 1);
}

kernel::StateFilter changeable_states(const RuleTree& tree) {
  std::vector<int> all(tree.states);
  std::iota(all.begin(), all.end(), 0);
  kernel::StateFilter filter;
  filter.fill(1);
  for (int state = 0; state < filtered_states(tree); ++state) {
    filter[state] = keeps(tree, state, all) ? 0 : 1;
  }
  return filter;
}

kernel::StateFilter trigger_states(const RuleTree& tree) {
  std::vector<int> quiet;
  kernel::StateFilter filter;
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
      triggers_(trigger_states(tree_)) {}

void StateLeafKernel::step(int generations, std::span<const kernel::LeafQuarters> blocks,
                           const kernel::LeafQuarters* walls, Leaf* middles) const {
  for (std::size_t first = 0; first < blocks.size(); first += most_windows) {
    step_batch(generations, blocks.subspan(first, std::min(most_windows, blocks.size() - first)),
               walls, middles + first);
  }
}

void StateLeafKernel::step_batch(int generations, std::span<const kernel::LeafQuarters> blocks,
                                 const kernel::LeafQuarters* walls, Leaf* middles) const {
  const kernel::Kernels& vector = kernel::kernels();
  const std::size_t count = blocks.size();
  alignas(64) Windows cells;
  alignas(64) Windows next;
  for (std::size_t index = 0; index < count; ++index) {
    unpack(blocks[index], &cells[index * window_cells]);
  }
  std::memcpy(next.data(), cells.data(), count * window_cells);

  WindowMasks changeable;
  WindowMasks active;
  auto* const active_bits = reinterpret_cast<std::uint8_t*>(active.data());
  const kernel::ByteRows all{cells.data(), 0, static_cast<std::int64_t>(count * window_cells), 1};
  vector.select_states(all, changeable_, {reinterpret_cast<std::uint8_t*>(changeable.data()), 0});
  vector.select_states(all, triggers_, {active_bits, 0});

  const CellMask dead = walls != nullptr ? mask_of(*walls) : CellMask{};
  for (int depth = cells_across / 2 - generations + 1; depth <= cells_across / 2; ++depth) {
    for (std::size_t index = 0; index < count; ++index) {
      active[index] = with_neighbors(active[index], sees_corners_);
      for (int word = 0; word < 4; ++word) {
        active[index][word] &= exact_cells[depth][word] & changeable[index][word] & ~dead[word];
      }
    }
    const DueCells due({active.data(), count});
    kernel::with_tree_walker(tree_, window_across, [&](const auto walker) {
      for (const std::size_t cell : due) {
        next[cell] = walker.next(&cells[cell]);
      }
    });
    if (depth < cells_across / 2) {
      vector.copy_changes(next.data(), count * window_cells, cells.data(), active_bits);
    }
  }
  constexpr std::size_t middle = std::size_t{cells_across} / 2 * (window_across + 1);
  for (std::size_t index = 0; index < count; ++index) {
    middles[index] = leaf_of_states(&next[index * window_cells + middle], window_across);
  }
}

}  // namespace vivace::detail::engine::hashlife
