// The lines of a rule file, and the words in them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rule/rule_tree.hpp"

namespace vivace::detail::inline rule::file {

struct RuleLine {
  std::int64_t number;
  /// Without blanks at either end.
  std::string_view text;
};

/// A section's heading, and then its lines.
using RuleSection = std::span<const RuleLine>;

/// An error in a rule file. `read_rule_file` catches it, and adds the file's name to the message.
struct RuleFileError {
  std::int64_t line;
  std::string cause;
  bool is_limit = false;
};

/// The words before any `#`. Commas, blanks and `=` separate words. Each brace is a word by itself.
std::vector<std::string_view> words_of(std::string_view line);

/// Throws RuleFileError unless `word` is a whole number in that range.
int number_in(const RuleLine& line, std::string_view word, int least, int most,
              std::string_view what);

/// These throw RuleFileError.
RuleTree read_table(RuleSection section);
RuleTree read_tree(RuleSection section);

}  // namespace vivace::detail::inline rule::file
