// Translates MCell's own notations for rules into notations that Rule accepts.
#pragma once

#include <string>
#include <string_view>

namespace vivace::detail::format {

/// One of the families that `#GAME` names.
struct McellGame {
  std::string_view name;
  /// Returns the rule in a notation, or as the text of a rule file. Throws InputError.
  std::string (*translate)(std::string_view rule);
  /// Whether a break between `#RULE` lines stands for a comma, rather than for nothing.
  bool breaks_at_commas = true;
};

/// Ignores letter case. Returns null for a game that Vivace does not run.
const McellGame* find_mcell_game(std::string_view name);

/// The names of the games that Vivace runs, for a message.
std::string mcell_game_names();

}  // namespace vivace::detail::format
