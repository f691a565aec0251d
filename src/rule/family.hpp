// What a Rule is a handle to: its name, and its definition in one of a closed set of families.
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

namespace vivace::detail {

/// Two states, and any function of the 3 x 3 neighbourhood.
struct TwoStateRule {
  static constexpr int states = 2;
  RuleTable table;

  friend bool operator==(const TwoStateRule&, const TwoStateRule&) = default;
};

/// A two-state rule for state 1, under which a cell that dies passes through all the higher states.
struct GenerationsRule {
  RuleTable table;
  int states;

  friend bool operator==(const GenerationsRule&, const GenerationsRule&) = default;
};

/// Rules are equal when these are. Code whose cells depend on the family visits this, so the
/// compiler finds each place that a new one must reach.
using RuleFamily = std::variant<TwoStateRule, GenerationsRule, RuleTree, RangeRule>;

/// For `std::visit`.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

/// The colours, as 0xRRGGBB, and the names of those states that have their own.
struct Legend {
  std::map<int, std::uint32_t> colors{};
  std::map<int, std::string> names{};
};

/// From `first` at state 1 to `last` at the last state.
std::uint32_t gradient_color(std::uint32_t first, std::uint32_t last, int state, int states);

struct RuleData {
  RuleFamily family;
  std::string name;
  /// The neighbours that the spelling of a two-state rule has, numbered as for `Rule::next`.
  unsigned neighbors = moore_neighbors;
  /// Its name in files, where Golly does not know the usual one.
  std::string golly_name{};
  Legend legend{};
  /// The text of its `.rule` file, unless it is built in.
  std::string file{};
  /// Whether that file is one of Golly's own.
  bool is_golly_file = false;
  /// For a History or Super rule, the two-state rule that its odd states follow.
  std::optional<Rule> base{};
  /// Whether it is a B0 rule that steps the true cells of a finite board, with no background.
  bool is_literal = false;

  /// Whether it has a file that other programs cannot be expected to have.
  [[nodiscard]] bool has_own_file() const { return !file.empty() && !is_golly_file; }
};

/// Whether it is a TwoStateRule, which is what the code that keeps a bit for each cell can run.
inline bool is_two_state(const Rule& rule) {
  return std::holds_alternative<TwoStateRule>(data_of(rule).family);
}

/// Whether it is a History or Super rule, whose even states are marks and not life.
inline bool has_marks(const Rule& rule) { return data_of(rule).base.has_value(); }

/// The mark that kills its neighbours.
constexpr int wall_state = 6;

/// Under a `walled_rule`, a dead cell that is not born in the next generation.
constexpr int barren_state = 2;

/// A rule that `has_marks`, reduced to state 1 and the two above.
Rule walled_rule(const Rule& rule);

/// Throws InputError, saying that `what` cannot take the rule, unless `is_two_state`.
void require_two_state(const Rule& rule, std::string_view what);

/// Throws as `require_two_state`.
const RuleTable& table_of(const Rule& rule);

RuleTree tree_of(const GenerationsRule& rule);

/// What the engines must know of a rule, apart from its transitions.
struct Traits {
  /// How far a cell can see.
  int reach = 1;
  /// Whether HashLife has a kernel for its leaves.
  bool suits_hashlife = false;
  /// Whether a cell's neighbourhood depends on the parity of x + y.
  bool is_triangular = false;
  /// Whether state 0 amid state 0 changes, with no background to stand for that as under B0.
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

}  // namespace vivace::detail
