// Live cells as pairs of whole numbers: a pair on each line, or in brackets.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail {

/// False for what could as well be a matrix of two columns, even one with a slip in it. For a list
/// of tuples that could be either, `read_coordinates` gives the error.
bool has_coordinates(std::string_view head, const Context& context);

Reading read_coordinates(Input& input, const Context& context);

}  // namespace vivace::detail
