// Reads a board in JSON: an array of arrays or of strings, alone or in an object.
#pragma once

#include "format/scanner/row_reader.hpp"

namespace vivace::detail::format::scanner {

/// Returns false, without moving the cursor, if the text is not such JSON or is a large array,
/// which `read_literal` reads faster. Throws InputError for an object without exactly one matrix.
bool read_json(Input& input, RowReader& rows, const Context& context);

/// Whether `text` is valid JSON. `Dialect::generation_mark` counts as a number.
bool is_json(std::string text);

}  // namespace vivace::detail::format::scanner
