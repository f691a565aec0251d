// Writes a matrix as text: JSON, CSV, TSV, plain digits, or in the layout that the scanner found.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <array>
#include <optional>
#include <string>

#include "format/file_rule.hpp"
#include "format/life.hpp"
#include "format/matrix.hpp"
#include "format/scanner/alphabet.hpp"
#include "support/integer.hpp"
#include "support/memory.hpp"

namespace vivace::detail::format {
namespace {

/// Output of up to this many cells is read back as a check, which takes milliseconds. Larger output
/// is written in the plain symbols, unchecked.
constexpr std::int64_t most_checked_cells = std::int64_t{1} << 20;

/// In the plain symbols, a board can be misread only if it has at most this many cells, at most two
/// columns, no live cells or no dead cells.
constexpr std::int64_t most_doubtful_cells = 8;

/// Pairs are some hundred times as slow to read as cells.
constexpr std::int64_t most_checked_pairs = 10'000;

/// Fills the pattern's own size, generation and border into the dialect.
Dialect filled(Dialect dialect, const Pattern& pattern) {
  const Bounds frame = pattern.frame();
  std::string border = dialect.border;
  if (!border.empty() && frame.width != dialect.columns && frame.width <= Topology::max_side) {
    const std::size_t step = 1 + dialect.separator.size();
    const std::size_t padding = 2 * (dialect.row_start.size() - 1);
    require_memory(approximate(frame.width * step), memory_limit(), "a row");
    border = '+' + std::string(to_uint64(frame.width) * step + padding + 1 - step, '-') + "+\n";
  }
  for (std::string* text : {&dialect.start, &dialect.between_rows, &dialect.end}) {
    absl::StrReplaceAll({{{&Dialect::rows_mark, 1}, frame.height.get_str()},
                         {{&Dialect::columns_mark, 1}, frame.width.get_str()},
                         {{&Dialect::generation_mark, 1}, pattern.generation().get_str()},
                         {dialect.border, border}},
                        text);
  }
  if (dialect.pairs == Dialect::Pairs::none) {
    dialect.start.insert(0, dialect.remarks);
  }
  return dialect;
}

std::string text_of(Producer produce) {
  std::string text;
  Output::pump(produce, [&](std::string_view bytes) { text += bytes; });
  return text;
}

bool reads_back(const std::string& text, const Pattern& pattern, const Dialect& dialect) try {
  const int states = pattern.rule().states();
  const LoadOptions options{.rule = states > 2 ? stand_in_with(states).name() : Rule().name(),
                            .alive = dialect.chosen,
                            .keep_rectangle = true};
  const Pattern copy = read_document(text_source(text), "", options).pattern;
  if (dialect.pairs != Dialect::Pairs::none && dialect.is_bare &&
      pattern.topology() == Topology()) {
    return copy.topology() == Topology() && cells_of(copy) == cells_of(pattern);
  }
  return copy.topology().is_finite() && copy.board().cells == pattern.board().cells;
} catch (const Error&) {
  return false;
}

void write_pairs(const Pattern& pattern, const Dialect& given, std::string_view labels,
                 Output& output) {
  const bool has_size = !given.is_bare || pattern.topology() != Topology();
  const Bounds frame = has_size ? pattern.frame() : Bounds();
  const bool is_swapped = given.pairs == Dialect::Pairs::y_first;
  output.put(given.remarks);
  if (has_size) {
    output.put(fmt::format("size {} x {}\n", (is_swapped ? frame.height : frame.width).get_str(),
                           (is_swapped ? frame.width : frame.height).get_str()));
  }
  // An empty list shows no layout for its pairs.
  const Dialect dialect =
      given.separator.empty() && !pattern.empty() ? Dialect{.separator = " "} : given;
  output.put(std::string(labels) + dialect.start);
  std::string_view before;
  for_each_listed_cell(pattern, [&](Cell cell) {
    const Cell place{cell.x - to_int64(frame.x), cell.y - to_int64(frame.y)};
    output.put(fmt::format("{}{}{}{}{}{}", std::exchange(before, dialect.between_rows),
                           dialect.row_start, is_swapped ? place.y : place.x, dialect.separator,
                           is_swapped ? place.x : place.y, dialect.row_end));
  });
  output.put(dialect.end);
}

/// Whether the list needs the heading `# x,y` to be read back correctly.
bool needs_heading(const Pattern& pattern, const Dialect& dialect) {
  if (pattern.population() > most_checked_pairs) {
    return dialect.row_start.empty();  // A first pair on a line of its own could be a size.
  }
  const Bounds frame =
      pattern.topology() == Topology() && dialect.is_bare ? Bounds() : pattern.frame();
  if (frame.width * frame.height > most_checked_cells) {
    return true;
  }
  return !reads_back(text_of([&](Output& draft) { write_pairs(pattern, dialect, "", draft); }),
                     pattern, dialect);
}

void write_coordinates(const Pattern& pattern, const Dialect& dialect, Output& output) {
  if (pattern.rule().states() > 2) {
    throw InputError("a list of coordinates cannot hold states; use a format such as rle");
  }
  require_listable(pattern);
  write_pairs(
      pattern, dialect,
      dialect.labels.empty() && needs_heading(pattern, dialect) ? "# x,y\n" : dialect.labels,
      output);
}

/// Output in the input's own symbols and layout may be ambiguous. For example, if dead cells are
/// blanks, an all-dead board is invisible. So the output is read back. If that fails, the plain
/// symbols are tried, and then rows with no text around them.
void write_answer(const Pattern& pattern, const Dialect& given, Output& output,
                  const Context& context) {
  Dialect spelled = given;
  spelled.dead = given.plain_symbols[0];
  spelled.alive = given.plain_symbols[1];
  const Bounds frame = pattern.frame();
  const Integer cells = frame.width * frame.height;
  const auto is_plain = [&] {
    return spelled.dead == given.dead && spelled.alive == given.alive && frame.width > 2 &&
           cells > most_doubtful_cells && !pattern.empty() && pattern.population() < cells;
  };
  if (cells > most_checked_cells || is_plain()) {
    return write_matrix(pattern, spelled, output, context);
  }
  const Dialect bare{.dead = spelled.dead, .alive = spelled.alive, .separator = " "};
  for (const Dialect* dialect : std::array<const Dialect*, 3>{&given, &spelled, &bare}) {
    const std::string text =
        text_of([&](Output& draft) { write_matrix(pattern, *dialect, draft, context); });
    if (reads_back(text, pattern, given)) {
      return output.put_block(text);
    }
  }
  throw InputError("in the input's symbols the answer would be read as other cells; name a format");
}

template <Format format>
void write_table(const Pattern& pattern, const Dialect* given, Output& output,
                 const Context& context) {
  const Dialect dialect =
      filled(given != nullptr ? *given : usual_dialect(format).value_or(Dialect()), pattern);
  if (dialect.pairs != Dialect::Pairs::none) {
    return write_coordinates(pattern, dialect, output);
  }
  const Bounds frame = pattern.frame();
  const bool is_void = frame.width == 0 || frame.height == 0;
  if (is_void && dialect.start.empty() && dialect.end.empty()) {
    throw InputError("the pattern is empty and has no size, so it has no rows; save it as .rle");
  }
  (given == nullptr || is_void ? write_matrix : write_answer)(pattern, dialect, output, context);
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
  const bool has_digits =
      scanner::symbol_of(dialect.dead) == "0" && scanner::symbol_of(dialect.alive) == "1";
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

}  // namespace vivace::detail::format
