// The rule that a file names, and the states that its cells may then have.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format/codec.hpp"

namespace vivace::detail {

/// The highest state that a cell may have.
enum class States : std::uint8_t { two = 1, history = 6, super = 25 };

/// `A` to `X` are states 1 to 24, and each letter that may come before them adds 24 more.
constexpr int states_per_prefix = 24;

struct FileRule {
  Rule rule{};
  Topology topology{};
  States states = States::two;
  /// False if `rule` only stands in for one that is going to be replaced.
  bool is_known = true;
};

/// Takes a History or Super rule as its two-state rule. Throws InputError, though not for an
/// unknown rule that the caller is going to replace.
FileRule parse_file_rule(std::string_view text, const Context& context);

/// Whether `text` is a rule that a file could have, rather than words.
bool is_file_rule(std::string_view text);

/// The rule of a line such as `#R B36/S23` or `#R23/36`, for that letter.
std::optional<std::string_view> tagged_rule(std::string_view line, char letter);

/// The rule in text such as `Rule: B36/S23` or `rule HighLife`, but not `Rule of thumb`. It may
/// be one that Vivace does not know.
std::optional<std::string_view> labelled_rule(std::string_view text);

/// Throws InputError if the rule has no such state, or no two-state cell can stand for it.
bool is_alive(std::uint64_t state, States states);

/// Gives `data` the rule and grid, with a notice if states were dropped.
void apply_rule(const FileRule& rule, PatternData& data, const Context& context);

}  // namespace vivace::detail
