#include "vivace/detail/rule_list.hpp"

#include <fmt/format.h>

#include "rule/family.hpp"

namespace vivace::detail::board {
namespace {

/// Reads the usual spelling, such as `B36/S23`. Rule's own parser has all the others.
std::optional<CountRule> usual_count_rule(std::string_view text) {
  if (!text.starts_with('B')) {
    return std::nullopt;
  }
  // The loop has no branch, since a batch of random rules would mispredict it.
  CountRule rule = 0;
  unsigned shift = 0;
  unsigned other_symbols = 0;
  std::size_t middle = 0;
  for (std::size_t index = 1; index < text.size(); ++index) {
    const unsigned digit = static_cast<unsigned char>(text[index] - '0');
    const unsigned is_count = digit <= 8 ? 1 : 0;
    rule |= is_count << ((digit + shift) & 31U);
    other_symbols += 1 - is_count;
    shift = text[index] == 'S' ? survival_shift : shift;
    middle = text[index] == '/' ? index : middle;
  }
  // Rule's parser decides what a repeated digit means.
  const bool is_usual = other_symbols == 2 && text.substr(middle).starts_with("/S") &&
                        std::popcount(rule) + 3 == std::ssize(text);
  return is_usual ? std::optional(rule) : std::nullopt;
}

}  // namespace

RuleList::RuleList(std::span<const Rule> rules) {
  keys_.reserve(rules.size());
  for (const Rule& rule : rules) {
    keys_.push_back(key_of(rule));
  }
}

void RuleList::add(std::string_view text) try {
  if (const std::optional<CountRule> counts = usual_count_rule(text)) {
    keys_.push_back(*counts);
    return;
  }
  auto found = by_text_.find(std::string(text));
  if (found == by_text_.end()) {
    found = by_text_.emplace(text, key_of(Rule(text))).first;
  }
  keys_.push_back(found->second);
} catch (const InputError& error) {
  throw InputError(fmt::format("board {}: {}", keys_.size(), error.what()));
}

RuleList::Key RuleList::key_of(const Rule& rule) {
  if (const auto counts = is_two_state(rule) ? count_rule_of(table_of(rule)) : std::nullopt) {
    return *counts;
  }
  // Two rule files may have one name.
  Key& key = by_name_[rule.name()];
  if (key == 0 || others_[key - first_other] != rule) {
    others_.push_back(rule);
    key = first_other + static_cast<Key>(others_.size() - 1);
  }
  return key;
}

Rule RuleList::rule_of(Key key) const {
  return key >= first_other ? others_[key - first_other] : Rule(count_rule_name(key));
}

}  // namespace vivace::detail::board
