// The two families that only MCell spells so, put into notations that Rule takes.
#pragma once

#include <string>
#include <string_view>

namespace vivace::detail {

/// From `NW1,NN2,...,HI0,RS3,RB5`, a MAP rule. Throws InputError.
std::string from_weighted_life(std::string_view text);

/// From the numbers of a `Rules table`, the text of a rule file. Throws InputError.
std::string from_rules_table(std::string_view text);

}  // namespace vivace::detail
