#include "vivace/rule.hpp"

#include <fmt/format.h>

#include <cmath>

#include "rule/rule_text.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/error.hpp"

namespace vivace {
namespace detail::inline rule {
namespace {

// These are Golly's default colours.
constexpr std::uint32_t dead_color = 0x303030;
constexpr std::uint32_t red = 0xff0000;
constexpr std::uint32_t yellow = 0xffff00;

std::array<std::uint8_t, 9> cells_in(unsigned neighborhood) {
  std::array<std::uint8_t, 9> cells{};
  for (unsigned cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = neighborhood >> (compass::se - cell) & 1U;
  }
  return cells;
}

bool next_in_range(const RangeRule& rule, unsigned neighborhood) {
  const std::array cells = cells_in(neighborhood);
  std::int32_t count = rule.count_amid(0);
  for (int cell = compass::nw; cell <= compass::se; ++cell) {
    count += rule.around.weights.at(cell % 3 - 1, cell / 3 - 1) *
             (rule.weight_of(cells[cell]) - rule.weight_of(0));
  }
  return contains(cells[compass::c] != 0 ? rule.survival : rule.birth, count);
}

}  // namespace

const RuleData& data_of(const Rule& rule) noexcept {
  static const RuleData life{TwoStateRule{life_table}, "B3/S23"};
  return rule.data_ ? *rule.data_ : life;
}

Rule rule_of(RuleData data) {
  Rule rule;
  rule.data_ = std::make_shared<const RuleData>(std::move(data));
  return rule;
}

void require_two_state(const Rule& rule, std::string_view what) {
  if (is_two_state(rule)) {
    return;
  }
  if (const std::optional<Rule>& base = data_of(rule).base) {
    throw InputError(fmt::format("{} cannot keep the marks of {}; the rule {} drops them", what,
                                 quoted_rule(rule.name()), base->name()));
  }
  const char* family =
      std::visit(Overloaded{[](const TwoStateRule& /*rule*/) { return ""; },
                            [](const GenerationsRule& /*rule*/) { return "a Generations rule"; },
                            [](const RuleTree& /*rule*/) { return "a rule table"; },
                            [](const RangeRule& /*rule*/) { return "a Larger than Life rule"; }},
                 data_of(rule).family);
  throw InputError(fmt::format(
      "{} needs a two-state rule of the 3 x 3 cells, such as B3/S23, and {} is {} with {} states",
      what, quoted_rule(rule.name()), family, rule.states()));
}

const RuleTable& table_of(const Rule& rule) {
  require_two_state(rule, "this");
  return std::get<TwoStateRule>(data_of(rule).family).table;
}

std::uint32_t gradient_color(std::uint32_t first, std::uint32_t last, int state, int states) {
  const double share = states > 2 ? (state - 1.0) / (states - 2) : 0;
  std::uint32_t color = 0;
  for (const unsigned shift : {16U, 8U, 0U}) {
    color |= std::lround(std::lerp(first >> shift & 0xffU, last >> shift & 0xffU, share)) << shift;
  }
  return color;
}

}  // namespace detail::inline rule

Rule::Rule(std::string_view text) : Rule(detail::find_rule(text, {})) {}

Rule::Rule(std::string_view text, std::span<const std::filesystem::path> rules)
    : Rule(detail::find_rule(text, {.folders = {rules.begin(), rules.end()}})) {}

const std::string& Rule::name() const noexcept { return detail::data_of(*this).name; }

int Rule::states() const noexcept {
  return std::visit([](const auto& family) { return family.states; },
                    detail::data_of(*this).family);
}

std::vector<std::uint32_t> Rule::colors() const {
  using namespace detail;
  const bool is_wide = std::holds_alternative<RangeRule>(data_of(*this).family);
  std::vector<std::uint32_t> colors{dead_color};
  for (int state = 1; state < states(); ++state) {
    colors.push_back(is_two_state(*this) ? 0xffffff
                                         : gradient_color(is_wide ? yellow : red,
                                                          is_wide ? red : yellow, state, states()));
  }
  for (const auto& [state, color] : data_of(*this).legend.colors) {
    colors[state] = color;
  }
  return colors;
}

std::vector<std::string> Rule::state_names() const {
  std::vector<std::string> names(states());
  for (const auto& [state, name] : detail::data_of(*this).legend.names) {
    names[state] = name;
  }
  return names;
}

bool Rule::next(unsigned neighborhood) const noexcept {
  using namespace detail;
  neighborhood %= neighborhood_count;
  return std::visit(
      Overloaded{[&](const auto& rule) { return look_up(rule.table, neighborhood); },
                 [&](const RuleTree& tree) { return tree.next(cells_in(neighborhood)) == 1; },
                 [&](const RangeRule& rule) { return next_in_range(rule, neighborhood); }},
      data_of(*this).family);
}

bool is_from_file(const Rule& rule) noexcept { return !detail::data_of(rule).file.empty(); }

bool operator==(const Rule& left, const Rule& right) noexcept {
  const detail::RuleData& one = detail::data_of(left);
  const detail::RuleData& other = detail::data_of(right);
  return &one == &other || (one.family == other.family && one.is_literal == other.is_literal);
}

}  // namespace vivace
