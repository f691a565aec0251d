// A table's transitions, as an automaton from which to grow its tree.
//
// A tail is what is left of a transition once some cells have matched: the sets of states that the
// other cells must be in, and the new state. Equal tails are one, and under `permute` a tail is
// simply a bag of sets, so no orders are listed. A summary is the tails that still match, first
// line first.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <cstdint>
#include <tuple>
#include <vector>

#include "rule/rule_tree.hpp"

namespace vivace::detail {

using StateSet = std::bitset<max_states>;

class Transitions {
 public:
  using SetId = std::uint32_t;
  using Summary = std::vector<std::uint32_t>;

  /// Is thrown past the limit on the work of expanding a table.
  struct TooLarge {};

  /// `order` has the centre first.
  Transitions(int states, CellOrder order, bool permutes);

  SetId id_of(const StateSet& set);

  /// A set for each cell, in order. Earlier transitions win.
  void add(const std::vector<SetId>& sets, int next);

  /// Throws TooLarge at once if this many more transitions would.
  void expect(double count) const;

  /// Where no transition matches, a cell keeps its state.
  [[nodiscard]] RuleTree finish() &&;

  // For TreeGrower.
  Summary read(const Summary& before, int depth, int state);
  [[nodiscard]] int conclude(const Summary& all) const { return tails_[all.front()].next; }

 private:
  struct Edge {
    SetId set;
    std::uint32_t tail;
  };

  struct Tail {
    std::vector<Edge> edges;
    int next;
    /// Whether any cells match, so that no later tail can win.
    bool is_certain;
    /// The last call of `read` that kept it.
    std::uint64_t mark = 0;
  };

  std::uint32_t tail_of(std::vector<SetId> sets, int next);
  void spend(std::uint64_t steps);

  int states_;
  CellOrder order_;
  bool permutes_;
  std::vector<StateSet> sets_;
  absl::flat_hash_map<StateSet, SetId> set_ids_;
  SetId any_;
  std::vector<Tail> tails_;
  absl::flat_hash_map<std::tuple<std::vector<SetId>, int>, std::uint32_t> tail_ids_;
  Summary start_;
  std::uint64_t reads_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace vivace::detail
