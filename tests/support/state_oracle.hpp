// The obvious cellular automaton, on a matrix of states, which judges the rules with more of them.
#pragma once

#include <functional>
#include <string>

#include "support/oracle.hpp"

namespace vivace::testing {

/// The state of the cell that is `dx` east and `dy` south of the one in question.
using Sight = std::function<int(int dx, int dy)>;

/// A rule as its definition gives it, with nothing from the library's own reading of it.
struct Law {
  int reach = 1;
  /// `is_odd` is the parity of x + y, which on a bounded grid counts from the top-left cell.
  std::function<int(const Sight& at, bool is_odd)> next;
};

/// The pattern after `generations` under `law`, on its own grid.
Pattern state_oracle(const Pattern& start, const Law& law, int generations);

/// Cells in the first `states` states, or in any, under a rule that may have a grid suffix.
Pattern state_soup(Dice& dice, int width, int height, const std::string& rule, int states = 0);

/// Runs `start` in `steps` on each of `engines` and every target, and expects the oracle's cells.
void check_law(const Pattern& start, const Law& law, const std::vector<Engine>& engines,
               const std::vector<int>& steps);

}  // namespace vivace::testing
