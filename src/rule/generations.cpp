// The spellings of Generations: a two-state rule, and a number of states.
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <string>

#include "rule/spellings.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

constexpr std::string_view count_digits = "0123456789";

RuleData with_states(const RuleData& base, std::string_view count, std::string_view name,
                     std::string_view suffix) {
  int states = 0;
  if (count.find_first_not_of(count_digits) != npos ||
      !absl::SimpleAtoi(std::string(count), &states) || states < 2 || states > max_states) {
    throw InputError(
        fmt::format("a Generations rule ends with its number of states, from 2 to {}", max_states));
  }
  const RuleTable& table = std::get<TwoStateRule>(base.family).table;
  if (look_up(table, 0)) {
    throw InputError("a Generations rule cannot have B0");
  }
  return {
      .family = GenerationsRule{table, states},
      .name = fmt::format("{}/{}{}", name, states, suffix),
      .golly_name = base.golly_name.empty() ? "" : fmt::format("{}/{}", base.golly_name, states)};
}

// Removes the number of states from `text`, and returns its digits. The number may come before the
// counts, as `g6`, or after them, as `/6`, `/c6` or `g6`.
std::string take_state_count(std::string& text) {
  if (text.starts_with('g')) {
    const std::size_t end = std::min(text.find_first_not_of(count_digits, 1), text.size());
    std::string count = text.substr(1, end - 1);
    text.erase(0, text.substr(end).starts_with('/') ? end + 1 : end);
    return count;
  }
  const std::size_t end = text.size() - (text.ends_with('h') || text.ends_with('v') ? 1 : 0);
  const std::size_t first = text.find_last_not_of(count_digits, end - 1) + 1;
  std::size_t label =
      first - (first > 0 && (text[first - 1] == 'c' || text[first - 1] == 'g') ? 1 : 0);
  label -= label > 0 && text[label - 1] == '/' ? 1 : 0;
  std::string count = text.substr(first, label < first ? end - first : 0);
  text.erase(label, end - label);
  return count;
}

}  // namespace

RuleData parse_generations(std::string_view text) {
  std::string counts = absl::AsciiStrToLower(std::string(text));
  const std::string count = take_state_count(counts);
  const RuleData base = parse_counts(counts);
  // The base's name is B<birth>/S<survival><suffix>. A Generations name gives survival first.
  const std::string_view name = base.name;
  const std::size_t slash = name.find('/');
  const std::size_t end = std::min(name.find_first_of("HV"), name.size());
  return with_states(
      base, count,
      fmt::format("{}/{}", name.substr(slash + 2, end - slash - 2), name.substr(1, slash - 1)),
      name.substr(end));
}

RuleData parse_generations_map(std::string_view text) {
  const std::size_t slash = text.rfind('/');
  const RuleData base = parse_map(text.substr(0, slash));
  return with_states(base, text.substr(slash + 1), base.name, "");
}

}  // namespace vivace::detail::inline rule
