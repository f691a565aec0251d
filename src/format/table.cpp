// A matrix with a line per row: CSV, TSV, and plain text with or without spaces between the cells.
#include <optional>
#include <string>
#include <utility>

#include "format/matrix.hpp"
#include "format/table_reader.hpp"
#include "format/table_row.hpp"

namespace vivace::detail {
namespace {

template <char... separators>
bool recognizes_table(std::string_view head) {
  const std::optional<FirstRow> first = find_first_row(head);
  return first && ((first->separator == separators) || ...);
}

Reading read_table(Input& input, const Context& context) {
  TableReader reader(find_first_row(input.look_ahead()).value(), context);
  for_each_line(input, [&](std::string_view line) { reader.add_line(line); });
  return std::move(reader).finish();
}

template <char... separator>
void write_table(const Pattern& pattern, const Dialect* dialect, Output& output,
                 const Context& context) {
  const Bounds frame = pattern.frame();
  if (frame.width == 0 || frame.height == 0) {
    throw InputError("the pattern is empty and has no size, so it has no rows; save it as .rle");
  }
  write_matrix(pattern, {.row_end = "\n"},
               dialect != nullptr ? *dialect : Dialect{.separator = std::string{separator...}},
               output, context);
}

}  // namespace

const Codec csv_codec{.format = Format::csv,
                      .name = "csv",
                      .extensions = {".csv"},
                      .holds = Holds::board,
                      .recognizes = recognizes_table<',', ';', '|'>,
                      .read = read_table,
                      .write = write_table<','>};

const Codec tsv_codec{.format = Format::tsv,
                      .name = "tsv",
                      .extensions = {".tsv"},
                      .holds = Holds::board,
                      .recognizes = recognizes_table<'\t'>,
                      .read = read_table,
                      .write = write_table<'\t'>};

const Codec digits_codec{.format = Format::digits,
                         .name = "txt",
                         .long_name = "digits",
                         .extensions = {".txt"},
                         .holds = Holds::board,
                         .recognizes = recognizes_table<' ', no_separator>,
                         .read = read_table,
                         .write = write_table<>};

}  // namespace vivace::detail
