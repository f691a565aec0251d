#include "rule/rule_text.hpp"

#include <absl/strings/escaping.h>

namespace vivace::detail {

RuleAndGrid parse_rule_and_grid(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    return {Rule(text), std::nullopt};
  }
  return {Rule(text.substr(0, colon)), Topology(text.substr(colon))};
}

std::string quoted_rule(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + absl::CHexEscape(std::string(text.substr(0, longest))) +
         (text.size() > longest ? "...'" : "'");
}

}  // namespace vivace::detail
