#include "rule/rule_text.hpp"

#include <absl/strings/escaping.h>

#include <algorithm>

#include "vivace/error.hpp"

namespace vivace::detail::inline rule {

RuleAndGrid parse_rule_and_grid(std::string_view text, const file::RuleSearch& search) {
  const std::size_t colon = file::is_rule_file(text) ? std::string_view::npos : text.find(':');
  const Rule rule = find_rule(text.substr(0, colon), search);
  if (colon == std::string_view::npos) {
    return {rule, std::nullopt};
  }
  Topology grid(text.substr(colon));
  // Under other rules `:T0,0` is the infinite plane. Under Larger than Life a side of 0 is only too
  // short, and `grid_under` lengthens it.
  if (grid == Topology() && std::holds_alternative<RangeRule>(data_of(rule).family) &&
      text.find('0', colon) != std::string_view::npos) {
    const bool is_torus = text.find_first_of("Tt", colon) != std::string_view::npos;
    grid = is_torus ? Topology::torus(1, 1) : Topology::plane(1, 1);
  }
  return {rule, grid_under(rule, grid)};
}

Topology grid_under(const Rule& rule, const Topology& suffix) {
  if (!std::holds_alternative<RangeRule>(data_of(rule).family) || suffix == Topology()) {
    return suffix;
  }
  const auto make = suffix.kind() == Topology::Kind::plane ? Topology::plane : Topology::torus;
  if (suffix != make(suffix.width(), suffix.height())) {
    throw InputError("the grids of Larger than Life are :P and :T without a shift, not " +
                     suffix.name());
  }
  const std::int64_t least = std::int64_t{2} * traits_of(rule).reach;
  return make(std::max(suffix.width(), least), std::max(suffix.height(), least));
}

std::string quoted_rule(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + absl::CHexEscape(std::string(text.substr(0, longest))) +
         (text.size() > longest ? "...'" : "'");
}

}  // namespace vivace::detail::inline rule
