// Writes a matrix as text: JSON, CSV, TSV, plain digits, or in the layout that the scanner found.
#include <absl/strings/str_replace.h>

#include <optional>
#include <string>

#include "format/matrix.hpp"
#include "format/scanner/alphabet.hpp"
#include "format/scanner/coordinates.hpp"

namespace vivace::detail {
namespace {

template <Format format>
void write_table(const Pattern& pattern, const Dialect* given, Output& output,
                 const Context& context) {
  Dialect dialect = given != nullptr ? *given : usual_dialect(format).value_or(Dialect());
  const Bounds frame = pattern.frame();
  for (std::string* text : {&dialect.start, &dialect.end}) {
    absl::StrReplaceAll({{{&Dialect::rows_mark, 1}, frame.height.get_str()},
                         {{&Dialect::columns_mark, 1}, frame.width.get_str()},
                         {{&Dialect::generation_mark, 1}, pattern.generation().get_str()}},
                        text);
  }
  if (dialect.pairs != Dialect::Pairs::none) {
    if (pattern.rule().states() > 2) {
      throw InputError("a list of coordinates cannot hold states; use a format such as rle");
    }
    return write_coordinates(pattern, dialect, output);
  }
  if (format != Format::json && (frame.width == 0 || frame.height == 0)) {
    throw InputError("the pattern is empty and has no size, so it has no rows; save it as .rle");
  }
  write_matrix(pattern, dialect, output, context);
}

}  // namespace

std::optional<Dialect> usual_dialect(Format format) {
  switch (format) {
    case Format::json:
      return Dialect{
          .start = "[", .row_start = "[", .row_end = "]", .between_rows = ",", .end = "]\n"};
    case Format::csv:
      return Dialect();
    case Format::tsv:
      return Dialect{.separator = "\t"};
    case Format::digits:
      return Dialect{.separator = ""};
    case Format::plaintext:
      return Dialect{.dead = ".", .alive = "O", .separator = ""};
    default:
      return std::nullopt;
  }
}

bool is_plain(const Dialect& dialect, Format format) {
  const bool has_digits = symbol_of(dialect.dead) == "0" && symbol_of(dialect.alive) == "1";
  const bool is_bare = format == Format::json ? dialect.start.starts_with('[')
                                              : dialect.start.empty() && dialect.row_start.empty();
  return format == Format::plaintext ||
         (has_digits && is_bare && dialect.pairs == Dialect::Pairs::none);
}

const Codec json_codec{.format = Format::json,
                       .name = "json",
                       .extensions = {".json"},
                       .holds = Holds::board,
                       .holds_states = true,
                       .write = write_table<Format::json>};

const Codec csv_codec{.format = Format::csv,
                      .name = "csv",
                      .extensions = {".csv"},
                      .holds = Holds::board,
                      .holds_states = true,
                      .write = write_table<Format::csv>};

const Codec tsv_codec{.format = Format::tsv,
                      .name = "tsv",
                      .extensions = {".tsv"},
                      .holds = Holds::board,
                      .holds_states = true,
                      .write = write_table<Format::tsv>};

const Codec digits_codec{.format = Format::digits,
                         .name = "txt",
                         .long_name = "digits",
                         .extensions = {".txt"},
                         .holds = Holds::board,
                         .holds_states = true,
                         .write = write_table<Format::digits>};

}  // namespace vivace::detail
