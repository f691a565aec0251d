// Live cells as pairs of whole numbers: a pair on each line, or in brackets.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail::format::scanner {

/// Whether `head` begins a list of coordinates. It is false for pairs that could just as well be a
/// matrix of two columns, even one with a typing error. It is true for a list of tuples that could
/// be either, and `read_coordinates` then reports the ambiguity.
bool has_coordinates(std::string_view head, const Context& context);

/// The same, but only under a heading such as `x,y`.
bool has_headed_coordinates(std::string_view head, const Context& context);

Reading read_coordinates(Input& input, const Context& context);

}  // namespace vivace::detail::format::scanner
