#include "cuda/rules.hpp"

#include <fmt/format.h>

#include <vector>

#include "cuda/rule_source.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::cuda {

Rules Rules::compiled(const RuleTable& even, const RuleTable& odd) {
  Rules rules;
  rules.source_ = rule_source(even, odd);
  rules.type_ = "Compiled";
  return rules;
}

Rules Rules::by_counts(const Stream& stream, std::span<const CountRule> rules) {
  Rules made;
  made.source_ = R"(#include "data_rules.hpp")";
  made.type_ = "ByCounts";
  made.entries_ = stream.copy_of(rules, "the list of rules");
  made.stride_ = rules.size() > 1 ? 1 : 0;
  return made;
}

Rules Rules::by_tables(const Stream& stream, std::span<const std::uint32_t> numbers,
                       std::span<const RuleTable> tables) {
  // A RuleTable has the north-western cell as its highest digit.
  std::array<unsigned, neighborhood_count> turned{};
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    turned[cells] = oriented(cells, half_turn);
  }
  std::vector<Word> words(tables.size() * (neighborhood_count / word_bits));
  for (std::size_t bit = 0; bit < words.size() * word_bits; ++bit) {
    const bool lives = look_up(tables[bit / neighborhood_count], turned[bit % neighborhood_count]);
    words[bit / word_bits] |= Word{lives ? 1U : 0U} << (bit % word_bits);
  }
  Rules made = by_counts(stream, numbers);
  made.type_ = "ByTable";
  made.tables_ = stream.copy_of<Word>(words, "the list of rules");
  return made;
}

Kernel Rules::kernel(const Stream& stream, int words, bool wraps) const {
  return stream.kernel(source_, fmt::format("Advance<{}, {}, {}>", type_, words, wraps));
}

}  // namespace vivace::detail::cuda
