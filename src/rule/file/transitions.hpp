// A table's transitions, as an automaton from which to build its tree.
//
// A tail is what is left of a transition once some cells have matched. It holds the new state, and
// a set of allowed states for each remaining cell. Equal tails are stored once. Under `permute` the
// sets of a tail are unordered, so the permutations are never listed. The automaton's summary is
// the list of tails that still match, in the order of their lines.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <cstdint>
#include <tuple>
#include <vector>

#include "rule/rule_tree.hpp"

namespace vivace::detail::inline rule::file {

using StateSet = std::bitset<max_states>;

class Transitions {
 public:
  using SetId = std::uint32_t;
  using Summary = std::vector<std::uint32_t>;

  /// Thrown when expanding the table would take too much work.
  struct TooLarge {};

  /// `order` has the centre first.
  Transitions(int states, CellOrder order, bool permutes);

  SetId id_of(const StateSet& set);

  /// Adds a transition. `sets` has the allowed states of each cell. Earlier transitions win.
  void add(const std::vector<SetId>& sets, int next);

  /// Throws TooLarge now if adding `count` more transitions would exceed the limit.
  void require_room_for(double count) const;

  /// Where no transition matches, a cell keeps its state.
  [[nodiscard]] RuleTree finish() &&;

  // For RuleTreeBuilder.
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
    /// Whether the tail matches whatever the remaining cells are, so that no later tail can win.
    bool is_certain;
    /// The number of the last call of `read` that kept this tail.
    std::uint64_t last_read = 0;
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

}  // namespace vivace::detail::inline rule::file
