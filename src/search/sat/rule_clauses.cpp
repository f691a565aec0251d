#include "search/sat/rule_clauses.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "rule/background.hpp"

namespace vivace::detail::search::sat {
namespace {

// The next state of a cell whose 3 x 3 neighbourhood, itself included, has `sum` live cells.
bool next_by_sum(const RuleTable& table, std::size_t sum, bool is_alive) {
  const std::size_t neighbors = std::clamp<std::size_t>(sum, is_alive, 8 + is_alive) - is_alive;
  const unsigned packed = (1U << neighbors) - 1;
  return look_up(table, (packed & 15U) | (packed >> 4U << 5U) | (is_alive ? center_bit : 0));
}

bool only_counts(const RuleTable& table) {
  return table == tabulate([&](unsigned cells) {
           return next_by_sum(table, std::popcount(cells), (cells & center_bit) != 0);
         });
}

// The highest sum of two rows that the rule must tell from lower sums. Two rows have six cells. The
// result is at least 3, so that the sum of one row is exact.
std::size_t highest_sum_of(const RuleTable& table) {
  const auto matters = [&](std::size_t sum) {
    return next_by_sum(table, sum, false) != next_by_sum(table, sum - 1, false) ||
           next_by_sum(table, sum, true) != next_by_sum(table, sum - 1, true);
  };
  std::size_t sum = 9;
  while (sum > 3 && !matters(sum)) {
    --sum;
  }
  return std::min<std::size_t>(sum, 6);
}

Literal seen_at(Cell place, const Layer& layer, const Topology& grid) {
  const std::optional<Cell> cell = layer.area().holds(place) ? place : grid.resolve(place);
  return cell ? layer.at(*cell) : never;
}

// The cell's next state, if all nine cells of its neighbourhood are known.
std::optional<bool> known_next(const RuleTable& table, Cell cell, const Layer& layer,
                               const Topology& grid) {
  unsigned neighborhood = 0;
  for (int index = 0; index < 9; ++index) {
    const Literal literal = seen_at({cell.x + index % 3 - 1, cell.y + index / 3 - 1}, layer, grid);
    if (!is_known(literal)) {
      return std::nullopt;
    }
    neighborhood = 2 * neighborhood + (literal == always ? 1 : 0);
  }
  return look_up(table, neighborhood);
}

// Gives the counts on which a cell's next state depends. They are the sum of two rows, the sum of
// the third row and the cell itself. If the rule does not only count neighbours, they are the nine
// cells.
class Inputs {
 public:
  Inputs(Formula& formula, const Layer& layer, const Topology& grid, std::size_t highest_sum)
      : formula_(formula), layer_(layer), grid_(grid), highest_sum_(highest_sum) {}

  std::vector<Count> of(Cell cell) {
    if (highest_sum_ == 0) {
      std::vector<Count> cells;
      box_around(cell, 1).for_each([&](Cell at) { cells.push_back(one(at)); });
      return cells;
    }
    const std::int64_t partner = cell.y % 2 == 0 ? 1 : -1;
    return {sum(row(cell), row({cell.x, cell.y + partner})), row({cell.x, cell.y - partner}),
            one(cell)};
  }

 private:
  [[nodiscard]] Count one(Cell place) const {
    const Literal literal = seen_at(place, layer_, grid_);
    return literal == never ? Count{} : Count{literal};
  }

  Count row(Cell middle) {
    const std::int64_t partner = middle.x % 2 == 0 ? 1 : -1;
    return sum(sum(one(middle), one({middle.x + partner, middle.y})),
               one({middle.x - partner, middle.y}));
  }

  // Cells share their sums, so each sum is made only once. A count's first literal identifies it.
  Count sum(const Count& a, const Count& b) {
    if (a.empty() || b.empty()) {
      return a.empty() ? b : a;
    }
    Count& known = sums_[std::pair<Literal, Literal>(std::minmax(a.front(), b.front()))];
    if (known.empty()) {
      known = exact_sum(formula_, a, b, highest_sum_);
    }
    return known;
  }

  Formula& formula_;
  const Layer& layer_;
  const Topology& grid_;
  std::size_t highest_sum_;
  absl::flat_hash_map<std::pair<Literal, Literal>, Count> sums_;
};

}  // namespace

RuleClauses::RuleClauses(const RuleTable& table) : table_(table) {
  if (only_counts(table)) {
    highest_sum_ = highest_sum_of(table);
    exclusions_ = exclusions_of({highest_sum_, 3, 1}, [&](std::span<const std::size_t> values) {
      return next_by_sum(table, values[0] + values[1], values[2] != 0);
    });
    // The sums that one cell adds: half of a pair, one row of three, and half of a sum of two rows.
    per_cell_ = {.variables = 7, .clauses = 28, .literals = 72};
  } else {
    exclusions_ = exclusions_of(std::vector<std::size_t>(9, 1), [&](auto cells) {
      unsigned neighborhood = 0;
      for (const std::size_t cell : cells) {
        neighborhood = 2 * neighborhood + static_cast<unsigned>(cell);
      }
      return look_up(table, neighborhood);
    });
  }
  const auto clauses = static_cast<double>(exclusions_.size());
  per_cell_.variables += 1;
  per_cell_.clauses += clauses;
  per_cell_.literals += clauses * (highest_sum_ == 0 ? 8 : 4);
}

void RuleClauses::add(Formula& formula, const Layer& before, const Layer& after, const Box& area,
                      const Topology& grid) const {
  add_some(formula, before, after, area, [](Cell /*cell*/) { return true; }, grid);
}

void RuleClauses::add_some(Formula& formula, const Layer& before, const Layer& after,
                           const Box& area, absl::FunctionRef<bool(Cell)> is_wanted,
                           const Topology& grid) const {
  Inputs inputs(formula, before, grid, highest_sum_);
  std::vector<Literal> clause;
  area.for_each([&](Cell cell) {
    if (!is_wanted(cell)) {
      return;
    }
    if (const std::optional<bool> is_alive = known_next(table_, cell, before, grid)) {
      return formula.add({*is_alive ? after.at(cell) : -after.at(cell)});
    }
    std::vector<Count> counts = inputs.of(cell);
    counts.push_back({after.at(cell)});
    for (const Exclusion& exclusion : exclusions_) {
      clause.clear();
      for (std::size_t input = 0; input < counts.size(); ++input) {
        clause.push_back(-at_least(counts[input], exclusion[input].least));
        clause.push_back(at_least(counts[input], exclusion[input].most + 1));
      }
      formula.add(clause);
    }
  });
}

Layer RuleClauses::next(Formula& formula, const Layer& before, const Box& area,
                        const Topology& grid) const {
  Layer after(area);
  area.for_each([&](Cell cell) {
    const std::optional<bool> is_alive = known_next(table_, cell, before, grid);
    after.set(cell, !is_alive ? formula.fresh() : *is_alive ? always : never);
  });
  add(formula, before, after, area, grid);
  return after;
}

FormulaSize RuleClauses::size(double cells) const {
  return {per_cell_.variables * cells, per_cell_.clauses * cells, per_cell_.literals * cells};
}

Steps stored_steps(const Rule& rule, std::string_view what) {
  require_two_state(rule, what);
  const RuleClauses even(stored_transition(rule, 0));
  return {even, background_period(rule) == 1 ? even : RuleClauses(stored_transition(rule, 1))};
}

}  // namespace vivace::detail::search::sat
