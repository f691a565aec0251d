// The rule that a file names, and the states that its cells may then have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/codec.hpp"
#include "rule/file/rule_file.hpp"

namespace vivace::detail::format {

/// `A` to `X` are states 1 to 24, and each letter that may come before them adds 24 more.
constexpr int states_per_prefix = 24;

struct FileRule {
  /// For an input that names no rule.
  static FileRule unstated(const Context& context) { return {.states = context.states}; }

  /// Returns a state that was read from the file. Throws InputError if the rule lacks that state.
  [[nodiscard]] int kept(std::uint64_t state) const;

  Rule rule{};
  Topology topology{};
  /// How many states the file's cells may have.
  int states = 2;
  /// False if the file's rule is unknown, and `rule` is a placeholder until the caller replaces it.
  bool is_known = true;
  /// The rule's text and its line, if its parsing waits for a rule file that may be embedded later.
  std::string awaited{};
  std::int64_t awaited_line = 0;
};

/// Throws InputError for an unknown rule, unless the caller is going to replace the rule.
FileRule parse_file_rule(std::string_view text, const Context& context,
                         std::optional<rule::file::RuleText> embedded = {});

/// Like `parse_file_rule`, for a format that can embed a rule file. A name that needs such a file
/// is only recorded, with the cursor's line. Call `resolve_file_rule` once the rule file would be
/// known.
FileRule await_file_rule(std::string_view text, const Input& input, const Context& context);

/// Parses the rule that `await_file_rule` recorded. `embedded` is the input's rule file, if any.
void resolve_file_rule(FileRule& rule, const std::optional<rule::file::RuleText>& embedded,
                       Input& input, const Context& context);

/// Whether `text` parses as a rule, with an optional grid suffix.
bool is_file_rule(std::string_view text);

/// The rule in a line such as `#R B36/S23` or `#R23/36`. `letter` is the tag's letter.
std::optional<std::string_view> tagged_rule(std::string_view line, char letter);

/// The rule in text such as `Rule: B36/S23` or `rule HighLife`, but not `Rule of thumb`. It may
/// be one that Vivace does not know.
std::optional<std::string_view> labelled_rule(std::string_view text);

/// A placeholder rule with that many states, for cells whose rule the caller is going to replace.
Rule stand_in_with(int states);

/// Gives `data` the rule and grid.
void apply_rule(const FileRule& rule, PatternData& data);

/// The rule and grid for RLE or a macrocell file, as Golly spells them.
std::string rule_in_files(const Pattern& pattern);

/// The metadata for such a file. The header spells the rule as Golly does. If that spelling loses
/// something, a last comment gives Vivace's spelling.
Metadata metadata_in_files(const Pattern& pattern, const Context& context);

/// Restores Vivace's spelling of the rule from that comment, and removes the comment.
void restore_spelling(PatternData& data);

}  // namespace vivace::detail::format
