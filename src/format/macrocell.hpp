// Golly's macrocell format: a quadtree with a line per node, numbered from 1, children first.
// `.*$..*$***$` is a square of 8 x 8 cells, and `4 0 0 0 1` a node of level 4 with its children.
// 0 is an empty square, and the last node is the root. With states, the tree goes down to nodes of
// level 1, whose children are states.
#pragma once

#include <cstdint>

#include "format/codec.hpp"

namespace vivace::detail::format {

/// Up to 8 x 8 cells, as one line of text has them. Bit `8 * row + column` is a cell.
using TextBlock = std::uint64_t;

constexpr int text_block_level = 3;
constexpr int text_block_side = 1 << text_block_level;

/// Begins each line of an embedded rule file, so that other programs see the line as a comment.
constexpr std::string_view rule_line_tag = "#@ ";

void write_macrocell(const Pattern& pattern, const Dialect* dialect, Output& output,
                     const Context& context);

}  // namespace vivace::detail::format
