// Any rule on the 3 x 3 neighbourhood, as a decision diagram. A node reads one cell, and has an
// entry for each state of that cell. The entry is the index at which the next node begins. In a
// node for the last cell, the entry is the new state.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace vivace::detail::inline rule {

constexpr int max_states = 256;

/// The cells of the neighbourhood, in reading order.
namespace compass {
enum Point : std::uint8_t { nw, n, ne, w, c, e, sw, s, se };
}  // namespace compass

using CellOrder = std::vector<compass::Point>;

struct RuleTree {
  int states = 2;
  /// The cells that the rule reads, from the root down.
  CellOrder order;
  std::vector<std::uint32_t> entries;
  std::uint32_t root = 0;

  [[nodiscard]] int next(const std::array<std::uint8_t, 9>& cells) const {
    std::uint32_t at = root;
    for (const compass::Point cell : order) {
      at = entries[at + cells[cell]];
    }
    return static_cast<int>(at);
  }

  friend bool operator==(const RuleTree&, const RuleTree&) = default;
};

/// Builds the smallest tree for an automaton that reads the cells one at a time. Equal rules with
/// the same order of cells therefore get equal trees. The automaton's `Summary` is what it
/// remembers of the cells that it has read. The automaton must have these members:
///
///   Summary read(const Summary& before, int depth, int state);
///   int conclude(const Summary& all);
template <class Automaton>
class RuleTreeBuilder {
 public:
  using Summary = Automaton::Summary;

  static RuleTree build(int states, CellOrder order, Automaton& automaton, const Summary& start) {
    RuleTreeBuilder builder(states, std::move(order), automaton);
    builder.tree_.root = builder.node(0, start);
    return std::move(builder.tree_);
  }

 private:
  struct Level {
    absl::flat_hash_map<Summary, std::uint32_t> by_summary;
    absl::flat_hash_map<std::vector<std::uint32_t>, std::uint32_t> by_entries;
  };

  RuleTreeBuilder(int states, CellOrder order, Automaton& automaton)
      : levels_(order.size()), tree_{states, std::move(order), {}}, automaton_(automaton) {}

  std::uint32_t node(int depth, Summary summary) {
    if (depth == std::ssize(levels_)) {
      return automaton_.conclude(summary);
    }
    Level& level = levels_[depth];
    if (const auto found = level.by_summary.find(summary); found != level.by_summary.end()) {
      return found->second;
    }
    std::vector<std::uint32_t> entries(tree_.states);
    for (int state = 0; state < tree_.states; ++state) {
      entries[state] = node(depth + 1, automaton_.read(summary, depth, state));
    }
    const auto [known, is_new] = level.by_entries.try_emplace(entries, tree_.entries.size());
    if (is_new) {
      tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
    }
    return level.by_summary[std::move(summary)] = known->second;
  }

  std::vector<Level> levels_;
  RuleTree tree_;
  Automaton& automaton_;
};

}  // namespace vivace::detail::inline rule
