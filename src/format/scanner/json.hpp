// Reads a board in JSON: an array of arrays or of strings, alone or in an object.
#pragma once

#include "format/scanner/row_reader.hpp"

namespace vivace::detail {

/// Returns false, with the cursor where it was, if the text is no such JSON or is left to the
/// reader of lists. Throws InputError for an object without exactly one matrix.
bool read_json(Input& input, RowReader& rows, const Context& context);

/// Any marks of a Dialect count as numbers.
bool is_json(std::string text);

}  // namespace vivace::detail
