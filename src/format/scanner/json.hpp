// Cuts a board in JSON into rows: an array of arrays or of strings, alone or in an object.
#pragma once

#include "format/scanner/row_reader.hpp"

namespace vivace::detail {

/// Returns whether the value at the cursor is such JSON. If not, the cursor is just after the rows
/// that came before the first thing that is not, or where it was if there were none.
bool read_json(Input& input, RowReader& rows, const Context& context);

}  // namespace vivace::detail
