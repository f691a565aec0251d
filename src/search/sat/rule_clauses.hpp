// Turns a two-state rule into clauses.
//
// If the rule only counts neighbours, the formula has unary sums, which nearby cells share:
//   - The sum of two adjacent cells serves two rows of three cells.
//   - The sum of a row of three serves the three cells that have it in their neighbourhood.
//   - The sum of two such rows serves two cells.
//
// A cell's clauses then give its next state from the sum of two rows, the sum of the third row, and
// the cell itself. For Life that is about 40 clauses for each cell. Knuth's tree of sums over the
// eight neighbours takes 65, and using no sums takes 190. The shared sums also measured fastest, on
// average and on the hardest problems.
//
// Any other rule gets clauses directly over the nine cells.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "rule/rule_table.hpp"
#include "search/sat/counting.hpp"
#include "search/sat/exclusions.hpp"
#include "search/sat/layer.hpp"

namespace vivace::detail::search::sat {

class RuleClauses {
 public:
  explicit RuleClauses(const RuleTable& table);

  /// Requires the cells of `after` in `area` to be the next generation of `before`.
  void add(Formula& formula, const Layer& before, const Layer& after, const Box& area,
           const Topology& grid = {}) const;

  /// The same for only the cells that `is_wanted` picks.
  void add_some(Formula& formula, const Layer& before, const Layer& after, const Box& area,
                absl::FunctionRef<bool(Cell)> is_wanted, const Topology& grid = {}) const;

  [[nodiscard]] const RuleTable& table() const { return table_; }

  /// Makes the next generation of `before`, within `area`. A cell of the result is known if its
  /// whole neighbourhood is known in `before`.
  [[nodiscard]] Layer next(Formula& formula, const Layer& before, const Box& area,
                           const Topology& grid) const;

  /// About how much `add` or `next` adds to a formula, for an area of this many cells.
  [[nodiscard]] FormulaSize size(double cells) const;

 private:
  RuleTable table_;
  /// Sums are cut off at this value, because higher sums have the same effect. It is 0 if the rule
  /// does more than count neighbours.
  std::size_t highest_sum_ = 0;
  std::vector<Exclusion> exclusions_;
  FormulaSize per_cell_;
};

/// The clauses for a step from an even generation, and for a step from an odd one. They can differ
/// under a B0 rule.
using Steps = std::array<RuleClauses, 2>;

/// The steps for the cells as a Pattern stores them: see `rule/background.hpp`. Throws InputError
/// unless the rule has two states. The message says that `what` cannot take the rule.
Steps stored_steps(const Rule& rule, std::string_view what);

}  // namespace vivace::detail::search::sat
