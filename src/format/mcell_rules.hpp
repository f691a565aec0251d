// The families that only MCell spells so, put into notations that Rule takes.
#pragma once

#include <string>
#include <string_view>

namespace vivace::detail {

/// One of the families that `#GAME` names.
struct McellGame {
  std::string_view name;
  /// Gives a notation, or the text of a rule file. Throws InputError.
  std::string (*translate)(std::string_view rule);
  /// Whether a break between `#RULE` lines stands for a comma, rather than for nothing.
  bool breaks_at_commas = true;
};

/// By its name in any letter case; null for a game that Vivace does not run.
const McellGame* find_mcell_game(std::string_view name);

/// The names of those that it does run, for a message.
std::string mcell_game_names();

}  // namespace vivace::detail
