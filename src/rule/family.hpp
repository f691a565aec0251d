// The data behind a Rule: its name, and its definition in one of four families.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "rule/range_rule.hpp"
#include "rule/rule_table.hpp"
#include "rule/rule_tree.hpp"
#include "vivace/rule.hpp"

namespace vivace::detail::inline rule {

/// Two states, and any function of the 3 x 3 neighbourhood.
struct TwoStateRule {
  static constexpr int states = 2;
  RuleTable table;

  friend bool operator==(const TwoStateRule&, const TwoStateRule&) = default;
};

/// State 1 follows a two-state rule. A cell that dies passes through each higher state in turn, and
/// then returns to state 0.
struct GenerationsRule {
  RuleTable table;
  int states;

  friend bool operator==(const GenerationsRule&, const GenerationsRule&) = default;
};

/// Two rules are equal when these values are equal. Code that depends on the family uses
/// `std::visit`, so the compiler points to each place that must handle a new family.
using RuleFamily = std::variant<TwoStateRule, GenerationsRule, RuleTree, RangeRule>;

/// For `std::visit`.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

/// The colours (as 0xRRGGBB) and the names that a rule gives to its states. Either may be missing.
struct Legend {
  std::map<int, std::uint32_t> colors{};
  std::map<int, std::string> names{};
};

/// The colour of `state` on a gradient from `first`, at state 1, to `last`, at the highest state.
std::uint32_t gradient_color(std::uint32_t first, std::uint32_t last, int state, int states);

struct RuleData {
  RuleFamily family;
  std::string name;
  /// The neighbourhood in which a two-state rule was spelled, with bits as for `Rule::next`.
  unsigned neighbors = moore_neighbors;
  /// The name to write in files if Golly would not understand `name`. Otherwise it is empty.
  std::string golly_name{};
  Legend legend{};
  /// The text of its `.rule` file, unless it is built in.
  std::string file{};
  /// Whether that file is one of Golly's own.
  bool is_golly_file = false;
  /// For a History or Super rule, the two-state rule that its odd states follow.
  std::optional<Rule> base{};
  /// Whether this B0 rule steps the true cells of a finite board. See `background.hpp`.
  bool is_literal = false;

  /// Whether it has a file that other programs cannot be expected to have.
  [[nodiscard]] bool has_own_file() const { return !file.empty() && !is_golly_file; }
};

/// Only a TwoStateRule can be run by the code that keeps one bit for each cell.
inline bool is_two_state(const Rule& rule) {
  return std::holds_alternative<TwoStateRule>(data_of(rule).family);
}

/// Whether it is a History or Super rule, whose even states are marks and not life.
inline bool has_marks(const Rule& rule) { return data_of(rule).base.has_value(); }

/// The History mark that kills the live cells next to it.
constexpr int wall_state = 6;

/// Under a `walled_rule`, a dead cell that is not born in the next generation.
constexpr int barren_state = 2;

/// Simplifies a History or Super rule so that its only states are dead, alive, `wall_state` and
/// `barren_state`.
Rule walled_rule(const Rule& rule);

/// Throws InputError unless the rule `is_two_state`. The message says that `what` cannot take it.
void require_two_state(const Rule& rule, std::string_view what);

/// Throws InputError unless the rule `is_two_state`.
const RuleTable& table_of(const Rule& rule);

RuleTree tree_of(const GenerationsRule& rule);

/// What the engines must know of a rule, apart from its transitions.
struct Traits {
  /// The distance to a cell's furthest neighbour.
  int reach = 1;
  /// Whether HashLife has a kernel for its leaves.
  bool suits_hashlife = false;
  /// Whether a cell's neighbourhood depends on the parity of x + y.
  bool is_triangular = false;
  /// Whether empty space leaves state 0. A B0 rule that is run against a background does not count.
  bool fills_empty_space = false;
};

inline Traits traits_of(const Rule& rule) {
  Traits traits = std::visit(
      Overloaded{[](const TwoStateRule& /*rule*/) { return Traits{.suits_hashlife = true}; },
                 [](const GenerationsRule& /*rule*/) { return Traits{.suits_hashlife = true}; },
                 [](const RuleTree& tree) {
                   return Traits{.suits_hashlife = true, .fills_empty_space = tree.next({}) != 0};
                 },
                 [](const RangeRule& wide) {
                   return Traits{.reach = wide.around.weights.reach(),
                                 .is_triangular = wide.around.is_triangular};
                 }},
      data_of(rule).family);
  traits.fills_empty_space = traits.fills_empty_space || data_of(rule).is_literal;
  return traits;
}

inline const std::string& name_in_files(const Rule& rule) {
  return data_of(rule).golly_name.empty() ? rule.name() : data_of(rule).golly_name;
}

}  // namespace vivace::detail::inline rule
