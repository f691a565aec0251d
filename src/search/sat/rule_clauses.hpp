// A rule as clauses.
//
// A rule that only counts neighbours gets unary sums, which cells share: two cells share a pair of
// a row, three share a row of three, and two share the six cells of two such rows. The clauses then
// tie the next state to those six, the third row and the cell itself. For Life that is about 40
// clauses a cell, against 65 for Knuth's tree of the eight neighbours and 190 with no sums, and it
// was the quickest of them, with the shortest tail. Any other rule gets clauses over its nine
// cells.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "rule/rule_table.hpp"
#include "search/sat/counting.hpp"
#include "search/sat/exclusions.hpp"
#include "search/sat/layer.hpp"

namespace vivace::detail::sat {

class RuleClauses {
 public:
  explicit RuleClauses(const RuleTable& table);

  /// Says that in `area`, `after` follows from `before`.
  void add(Formula& formula, const Layer& before, const Layer& after, const Rectangle& area,
           const Topology& grid = {}) const;

  /// The layer that follows in `area`. A cell is known if its nine are.
  [[nodiscard]] Layer next(Formula& formula, const Layer& before, const Rectangle& area,
                           const Topology& grid) const;

  /// About what either adds for so many cells.
  [[nodiscard]] FormulaSize size(double cells) const;

 private:
  RuleTable table_;
  /// Beyond this, more live cells change nothing. It is 0 if the rule does not only count.
  std::size_t highest_sum_ = 0;
  std::vector<Exclusion> exclusions_;
  FormulaSize per_cell_;
};

/// The clauses for a step from an even generation, and from an odd one, which differ under B0.
using Steps = std::array<RuleClauses, 2>;

/// For the cells as a Pattern stores them. Throws InputError, naming `what`, unless the rule has
/// two states.
Steps stored_steps(const Rule& rule, std::string_view what);

}  // namespace vivace::detail::sat
