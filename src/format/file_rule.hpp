// The rule that a file names, and the states that its cells may then have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/codec.hpp"
#include "rule/file/rule_file.hpp"

namespace vivace::detail {

/// `A` to `X` are states 1 to 24, and each letter that may come before them adds 24 more.
constexpr int states_per_prefix = 24;

struct FileRule {
  /// For an input that names no rule.
  static FileRule unstated(const Context& context) { return {.states = context.states}; }

  /// A state that the file has. Throws InputError if the rule lacks it.
  [[nodiscard]] int kept(std::uint64_t state) const;

  Rule rule{};
  Topology topology{};
  /// How many states the file's cells may have.
  int states = 2;
  /// False if `rule` only stands in for one that is going to be replaced.
  bool is_known = true;
  /// The rule's text, while that waits for a rule file that may be embedded further on.
  std::string awaited{};
  std::int64_t awaited_line = 0;
};

/// Throws InputError, though not for an unknown rule that the caller is going to replace.
FileRule parse_file_rule(std::string_view text, const Context& context,
                         std::optional<RuleText> embedded = {});

/// The same for a format that can embed a rule file, at the cursor's line. It needs `settle`.
FileRule await_file_rule(std::string_view text, const Input& input, const Context& context);

/// Ends the wait. `embedded` is the rule file that the input has, if any.
void settle(FileRule& rule, const std::optional<RuleText>& embedded, Input& input,
            const Context& context);

/// Whether `text` is a rule that a file could have, rather than words.
bool is_file_rule(std::string_view text);

/// The rule of a line such as `#R B36/S23` or `#R23/36`, for that letter.
std::optional<std::string_view> tagged_rule(std::string_view line, char letter);

/// The rule in text such as `Rule: B36/S23` or `rule HighLife`, but not `Rule of thumb`. It may
/// be one that Vivace does not know.
std::optional<std::string_view> labelled_rule(std::string_view text);

/// Any rule with room for so many states, for cells whose own is going to be replaced.
Rule stand_in_with(int states);

/// Gives `data` the rule and grid.
void apply_rule(const FileRule& rule, PatternData& data);

/// The rule and grid for RLE or a macrocell file, as Golly spells them.
std::string rule_in_files(const Pattern& pattern);

/// The metadata for such a file. Where that spelling loses something, a last comment has ours.
Metadata metadata_in_files(const Pattern& pattern, const Context& context);

/// Undoes those two.
void restore_spelling(PatternData& data);

}  // namespace vivace::detail
