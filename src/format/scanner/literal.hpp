// Cuts a board in brackets into rows, as programs hold or print it. Code that could change the
// cells, such as `* 3` or `.T`, is never skipped.
#pragma once

#include "format/scanner/row_reader.hpp"

namespace vivace::detail {

/// Where a list begins in `line`, after a declaration such as `int[][] board =`; or npos.
std::size_t find_opening(std::string_view line);

/// The list opens `opening` bytes from the cursor. Returns Format::json if it is known to be valid
/// JSON, and otherwise Format::digits.
Format read_literal(Input& input, std::size_t opening, RowReader& rows, const Context& context);

}  // namespace vivace::detail
