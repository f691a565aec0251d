// Cuts a board in brackets into rows: JSON, and what programs hold or print. Code that could change
// the cells, such as `* 3` or `.T`, is never skipped.
#pragma once

#include <cstddef>

#include "format/scanner/row_reader.hpp"

namespace vivace::detail {

/// The list opens `opening` bytes from the cursor. `dialect` has what comes before a row by the
/// time that `rows` gets it. Returns Format::json if the board is lists in square brackets, and
/// otherwise Format::digits.
Format read_literal(Input& input, std::size_t opening, RowReader& rows, Dialect& dialect,
                    const Context& context);

}  // namespace vivace::detail
