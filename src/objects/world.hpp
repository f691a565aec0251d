#pragma once

#include <array>
#include <vector>

#include "rule/rule_table.hpp"
#include "rule/symmetry.hpp"
#include "support/task.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::inline objects {

/// All that a list of cells needs in order to run: a pattern's rule and grid, and the job's Task.
/// Any call that is given a World may throw StopError.
struct World {
  World(const Pattern& pattern, Task& job);

  /// Whether cells can be run by an Evolver, and so be taken apart into objects.
  [[nodiscard]] bool is_two_state_plane() const;

  Task& task;
  Rule rule;
  Topology grid;
  /// The parity of the pattern's generation. It matters under B0, where the background flashes.
  int parity;
  /// Every period is a multiple of this. It is 2 where the background flashes, and otherwise 1.
  int stride;

  // The rest is filled in only for a two-state rule.

  std::vector<Orientation> symmetries;
  /// How the stored cells change in a step from an even generation, and from an odd one.
  std::array<RuleTable, 2> transitions{};
  /// A bit for each cell of the neighbourhood that can make a difference to the next state.
  unsigned relevant_cells = 0;
};

}  // namespace vivace::detail::inline objects
