// Reads a board that is written as lists in brackets, as in source code or a program's output. Code
// that could change the cells, such as `* 3` or `.T`, is an error rather than being skipped.
#pragma once

#include "format/scanner/row_reader.hpp"

namespace vivace::detail::format::scanner {

/// The offset in `line` at which a list begins, after any declaration such as `int[][] board =`.
/// Returns npos if there is no list.
std::size_t find_opening(std::string_view line);

/// Reads the list that opens `opening` bytes after the cursor. Returns Format::json if the text is
/// known to be valid JSON, and otherwise Format::digits.
Format read_literal(Input& input, std::size_t opening, RowReader& rows, const Context& context);

}  // namespace vivace::detail::format::scanner
