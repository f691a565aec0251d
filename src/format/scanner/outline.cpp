#include "format/scanner/outline.hpp"

#include <algorithm>
#include <utility>

#include "format/scanner/line.hpp"
#include "format/scanner/opening.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// More text than this before the first row is not a title, but some other kind of file.
constexpr int max_headings = 20;

/// A board that shows no dead symbol in this much text has none.
constexpr std::size_t surveyed_bytes = std::size_t{1} << 20U;

/// A blank must follow the `#`, since a spreadsheet's `#N/A` is a cell gone wrong.
bool looks_like_comment(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') &&
         (trim(line.substr(1, 1)).empty() || line.find_first_not_of('#') == npos);
}

/// One mark, repeated, as under a title.
bool looks_like_rule(std::string_view line) {
  line = trim(line);
  return !line.empty() && is_among(line[0], "-_*+#=~") && line.find_first_not_of(line[0]) == npos;
}

/// The first line of a matrix as R prints it.
bool names_columns_in_r(std::string_view line) { return trim(line).starts_with("[,1]"); }

/// Whether a heading sets its first column apart from the others, as `id,a,b` and `t,c1,c2` do.
bool names_other_columns(std::string_view heading, char separator) {
  std::vector<std::string_view> stems;
  bool is_numbered = false;
  for (Fields fields(heading, separator); separator != no_separator && !fields.done();) {
    if (const std::string_view name = fields.next(); !name.empty()) {
      stems.push_back(name.substr(0, name.find_last_not_of("0123456789") + 1));
      is_numbered = stems.back() != name;
    }
  }
  const auto is_first = [&](std::string_view name) { return equals_any_case(stems[0], name); };
  return stems.size() > 2 &&
         (is_first("id") || is_first("index") ||
          (is_numbered && stems.end()[-2] == stems.back() && !is_first(stems.back())));
}

/// What the first rows have in common.
struct Rows {
  Symbols symbols;
  std::size_t count = 0;
  std::size_t widest = 0;  // In fields, or else in characters, blank ones too.
  bool are_framed = true;
  bool are_alike = true;
  bool have_blanks = false;  // Empty fields, or spaces that are no separators.
  bool end_in_dot = false;
  bool have_remarks = false;
  /// Whether each is a run of cells with a space at either end.
  bool are_padded = true;
  std::size_t borders = 0;
  std::vector<std::size_t> runs{0};  // The rows from one empty line to the next.
};

class Finder {
 public:
  Finder(Input& input, const Context& context) : input_(input), context_(context) {}

  std::optional<Outline> find() {
    std::size_t start = 0;
    for (int count = 0; count <= max_headings && has_line(start); start = after(start)) {
      const std::string text(line_at(start));
      if (is_fence(trim(text))) {
        input_.enter_code_block();
        top_ = after(start);
      } else if (is_empty_row(text)) {
        faulty_ = !faulty_ && !trim(text).empty() ? start : faulty_;
      } else if (!trim(text).starts_with('!') && !is_border_at(start)) {
        if (const auto opening = names_columns_in_r(text) ? npos : find_opening(text);
            opening != npos) {
          return Outline{.start = start, .opening = opening};
        }
        const Line line = Line::of(text, context_);
        if (heads_labelled_rows(start, line)) {
          return outline_;
        }
        if (is_plain_row(start, text, line)) {
          return outline_round(start);
        }
        count += looks_like_comment(text) && !line.is_cells(context_) ? 0 : 1;
        has_text_ = true;
      }
    }
    return doubtful_board(start);
  }

 private:
  /// With its line break. A list may have none at all, so in a stream this ends early at one.
  std::string_view text_at(std::size_t start) {
    if (start >= Input::head_bytes) {
      return {};
    }
    if (!input_.is_endless()) {
      const std::string_view rest = input_.look_ahead().substr(start);
      return rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
    }
    constexpr int brackets_in_declaration = 8;
    std::string_view text;
    for (int count = 0; count <= brackets_in_declaration && !text.ends_with('\n'); ++count) {
      const std::string_view stops = count < brackets_in_declaration ? "\n)]}" : "\n";
      text = input_.peek_through(stops, start + text.size()).substr(start);
      if (!names_columns_in_r(text) && !outline_.shape.has_label && find_opening(text) != npos) {
        break;
      }
    }
    return text;
  }

  std::string_view line_at(std::size_t start) {
    std::string_view text = text_at(start);
    return take_line(text);
  }

  std::size_t after(std::size_t start) { return start + text_at(start).size(); }

  /// A fence ends the lines, unless it opens the code block of a stream.
  bool has_line(std::size_t start) {
    const std::string_view text = text_at(start);
    const bool may_open = input_.is_endless() && !input_.in_code_block() && !has_text_;
    return !text.empty() && text.find('\0') == npos && (may_open || !is_fence(trim(text)));
  }

  /// `+---+` is a row, unless it lies on top of a frame.
  bool is_border_at(std::size_t start) {
    if (!is_border(line_at(start))) {
      return false;
    }
    if (outline_.border.empty() && is_framed(line_at(after(start)))) {
      outline_.border = trim(line_at(start));
    }
    return !outline_.border.empty();
  }

  /// Notes the lines that will do if there is no plain one.
  bool is_plain_row(std::size_t start, std::string_view text, const Line& line) {
    if (line.is_cells(context_)) {
      doubtful_ = start;
      return !trim(text).starts_with('#') && !looks_like_rule(text) &&
             Heading(text).kind == Heading::Kind::title;
    }
    const bool is_drawn = line.symbols.size() <= 2 && std::ranges::all_of(line.symbols, is_glyph);
    const auto bits = std::ranges::count_if(line.symbols, is_bit);
    if ((!faulty_ || is_empty_row(line_at(*faulty_))) && !looks_like_comment(text) &&
        (is_drawn || bits > 0 || (line.symbols.size() == 1 && !context_.alive.empty())) &&
        (line.width > 2 || line.numbers > 0 || !context_.alive.empty() ||
         Line::of(line_at(after(start)), context_).width > 0)) {
      faulty_ = start;
    }
    return false;
  }

  /// No line is plainly cells. Those that are not cells at all are read for the sake of the error.
  std::optional<Outline> doubtful_board(std::size_t end) {
    if (!doubtful_ && !faulty_) {
      return std::nullopt;
    }
    const bool is_fenced = is_fence(trim(line_at(end))) && !input_.in_code_block();
    Outline outline = outline_round(doubtful_ ? *doubtful_ : *faulty_);
    const bool is_titled =
        !outline.headings.empty() && outline.headings.back().kind == Heading::Kind::title;
    outline.is_certain = doubtful_ && (outline.is_digits() || (!is_titled && !is_fenced));
    return outline;
  }

  /// Whether the line names the columns of a table as pandas and R write it, with an empty corner
  /// above a label for each row. If so, the outline is ready.
  bool heads_labelled_rows(std::size_t start, const Line& own) {
    const std::string text(line_at(start));
    const bool counts_from_0 = own.counts_up && has_symbol(own.symbols, "0");
    const bool is_printed =
        names_columns_in_r(text) || (text.starts_with("  ") && counts_from_0 && own.margin == 0);
    if (!is_printed && (own.margin == 0 || (own.is_cells(context_) && !counts_from_0))) {
      return false;
    }
    const char separator = is_printed ? ' ' : own.separator;
    const Line names(unframed(text), separator, context_);
    outline_.shape.has_label = true;  // So that R's `[1,]` does not cut the next line short.
    const Line row(unframed(line_at(after(start))), separator, context_);
    outline_.shape.has_label =
        is_printed ? row.width == names.width + 1
                   : row.margin + 1 == names.margin && row.fields == names.fields && row.width > 0;
    if (outline_.shape.has_label) {
      outline_.shape.separator = separator;
      outline_.shape.margin = row.margin;
      outline_.shape.named_columns = outline_.width = names.width;
      for (std::size_t line = top_; line <= start; line = after(line)) {
        add_heading(line_at(line), true);
      }
      shape_rows(after(start), after(start));
    }
    return outline_.shape.has_label;
  }

  Outline outline_round(std::size_t model) {
    const Line row = Line::of(line_at(model), context_);
    outline_.shape.separator = row.separator;
    outline_.width = row.width;
    outline_.symbols = survey(model).symbols;
    std::size_t start = top_;
    std::size_t lead = start;  // Where the empty rows above the board begin.
    for (; start < model || is_half_of_size(start); start = after(start)) {
      const std::string text(line_at(start));
      if (is_empty_row(text) || trim(text).starts_with('!') || is_border_at(start)) {
        continue;
      }
      if (outline_.could_be_row(text, context_) && !is_half_of_size(start)) {
        break;
      }
      const Line names(unframed(text), row.separator, context_);
      add_heading(text, names.counts_up && names.width > 2);
      outline_.shape.named_columns = names.width == row.width + 1 ? names.width : 0;
      if (names.width == row.width && context_.read_as != ReadAs::board &&
          names_other_columns(unframed(text), row.separator)) {
        outline_.doubt = cells_or_labels;
      }
      lead = after(start);
    }
    outline_.shape.margin = Line(unframed(line_at(start)), row.separator, context_).margin;
    shape_rows(lead, start);
    return outline_;
  }

  /// Whether the line is the `1` in a size on two lines, above a board that is one column wide.
  bool is_half_of_size(std::size_t start) {
    if (outline_.width != 1 || input_.is_endless() || trim(line_at(start)) != "1") {
      return false;
    }
    const bool is_first = outline_.headings.empty();
    const Heading other = is_first ? Heading(line_at(after(start))) : outline_.headings.back();
    return other.kind == Heading::Kind::size && other.numbers.size() == 1 &&
           other.numbers[0] >= context_.states &&
           std::cmp_equal(other.numbers[0] + (is_first ? 2 : 1), survey(start).count);
  }

  void add_heading(std::string_view text, bool is_title) {
    if (!is_empty_row(text) && !looks_like_comment(text) && !trim(text).starts_with('!')) {
      Heading& heading = outline_.headings.emplace_back(text);
      heading.kind = is_title ? Heading::Kind::title : heading.kind;
    }
  }

  /// Where there is no dead symbol, any blanks are the dead cells.
  void shape_rows(std::size_t lead, std::size_t first) {
    RowShape& shape = outline_.shape;
    const Rows rows = survey(lead);
    outline_.symbols = rows.symbols;
    outline_.has_remarks = rows.have_remarks;
    shape.is_framed = rows.are_framed && rows.count > 0;
    if (!shape.is_framed && is_framed(line_at(first))) {
      shape.separator = '|';
    }
    const bool is_plaintext = context_.read_as == ReadAs::plaintext || rows.have_remarks;
    const bool is_drawn = !shape.is_table() && !shape.has_label && context_.states == 2 &&
                          rows.symbols.size() == 1 && is_glyph(rows.symbols[0]);
    const bool has_gaps = rows.runs.size() > 1 && context_.read_as != ReadAs::board;
    shape.has_blanks =
        !has_dead(rows.symbols) &&
        (shape.is_table()
             ? rows.have_blanks
             : is_drawn && (!rows.are_alike || (!outline_.is_digits() &&
                                                (rows.have_blanks || has_gaps || is_plaintext))));
    if (shape.has_blanks && !shape.is_table() && shape.is_framed && rows.are_padded &&
        rows.are_alike && !is_plaintext) {
      // Only the cells of a table have a border between them.
      shape.has_blanks = false;
      outline_.doubt =
          rows.borders > 2 || context_.read_as == ReadAs::board ? "" : cells_or_padding;
    }
    if (shape.has_blanks) {
      shape.separator = shape.is_table() ? shape.separator : no_separator;
      shape.width = rows.widest - (shape.has_label ? 1 : 0);
      shape.margin = 0;
    }
    outline_.start = lead;
    if (has_gaps && !is_plaintext) {
      const auto [least, most] = std::ranges::minmax(rows.runs);
      if (shape.separator == no_separator && outline_.is_drawing() &&
          (shape.has_blanks || are_plaintext(rows.symbols))) {
        outline_.doubt = most == 1 || rows.end_in_dot ? dead_rows_or_spacing : "";
      } else if (least == most && most > 1) {
        outline_.doubt = several_boards_or_one;
      }
    }
  }

  [[nodiscard]] bool has_dead(const Symbols& symbols) const {
    const auto is_dead = [&](const std::string& symbol) {
      return context_.alive.empty() ? sense_of(symbol) == Sense::dead
                                    : symbol != symbol_of(context_.alive);
    };
    return symbols.size() > 1 || std::ranges::any_of(symbols, is_dead);
  }

  Rows survey(std::size_t start) {
    Rows rows;
    std::string first;
    std::size_t longest_blank = 0;
    for (const std::size_t end = start + surveyed_bytes; start < end; start = after(start)) {
      if ((input_.is_endless() && has_dead(rows.symbols)) || !has_line(start)) {
        break;
      }
      const std::string_view line = line_at(start);
      if (trim(line).starts_with('!')) {
        rows.have_remarks = true;
      } else if (is_empty_row(line) && !is_framed(line) && !has_fields(line)) {
        longest_blank = std::max(longest_blank, line.size());
        if (rows.runs.back() != 0 && (line.size() < rows.widest || has_dead(rows.symbols))) {
          rows.runs.push_back(0);
        }
      } else if (!outline_.border.empty() && is_border(line)) {
        ++rows.borders;
      } else if (!looks_like_comment(line) || Line::of(line, context_).is_cells(context_)) {
        add_row(line, first, rows);
      }
    }
    rows.runs.resize(rows.runs.size() - (rows.runs.back() == 0 ? 1 : 0));
    rows.have_blanks =
        rows.have_blanks || (!outline_.shape.is_table() && longest_blank >= rows.widest);
    return rows;
  }

  [[nodiscard]] bool has_fields(std::string_view line) const {
    return outline_.shape.is_table() && line.find(outline_.shape.separator) != npos;
  }

  void add_row(std::string_view line, std::string& first, Rows& rows) const {
    const RowShape& shape = outline_.shape;
    rows.are_framed = rows.are_framed && is_framed(line);
    rows.end_in_dot = rows.end_in_dot || trim(line).ends_with('.');
    ++rows.count;
    ++rows.runs.back();
    if (rows.symbols.size() > 1) {
      return;  // The rest matters only where there is no dead symbol.
    }
    std::string_view text = rows.are_framed ? unframed(line) : line;
    if (shape.is_table() || shape.has_label) {
      const Line row(text, shape.separator, context_, shape.has_label);
      add_symbols(rows.symbols, row.symbols);
      rows.have_blanks = rows.have_blanks || row.width + (shape.has_label ? 1 : 0) < row.fields;
      rows.widest = std::max(rows.widest, row.fields);
      return;
    }
    text.remove_prefix(std::min(text.find_first_not_of('\t'), text.size()));
    const Line row = Line::of(text, context_);
    add_symbols(rows.symbols, row.symbols);
    const std::size_t characters = Line(text, no_separator, context_).fields;
    const bool is_spaced = row.separator == ' ' && trim(text).find("  ") == npos;
    rows.have_blanks = rows.have_blanks || (!is_spaced && characters > row.width);
    rows.widest = std::max(rows.widest, characters);
    rows.are_padded = rows.are_padded && text.starts_with(' ') && text.ends_with(' ') &&
                      characters == row.width + 2;
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    first = rows.count == 1 ? text : first;
    rows.are_alike = rows.are_alike && text == first;
  }

  static constexpr std::string_view dead_rows_or_spacing =
      "the empty lines could be rows of dead cells (--read-as plaintext) or mere spacing "
      "(--read-as board)";
  static constexpr std::string_view cells_or_padding =
      "the spaces inside the frame could be dead cells (--read-as plaintext) or mere padding "
      "(--read-as board)";
  static constexpr std::string_view cells_or_labels =
      "by its heading, the first column could hold labels (keep only the cells, with a line for "
      "each "
      "row) or cells (--read-as board)";
  static constexpr std::string_view several_boards_or_one =
      "the empty lines could part several boards (keep only one) or be mere spacing in one board "
      "(--read-as board)";

  Input& input_;
  const Context& context_;
  Outline outline_;
  std::size_t top_ = 0;  // Below any fence.
  bool has_text_ = false;
  std::optional<std::size_t> doubtful_;  // The last line that is cells, or else something else.
  std::optional<std::size_t> faulty_;    // The first that is like cells.
};

}  // namespace

bool Outline::could_be_row(std::string_view text, const Context& context) const {
  const Line line(unframed(text), shape.separator, context);
  Symbols both = symbols;
  add_symbols(both, shape.separator == ' ' ? Line::of(text, context).symbols : line.symbols);
  const bool is_as_wide = line.width == width;
  if (Heading(text).kind != Heading::Kind::title) {
    const bool may_have_blanks =
        shape.is_table() && line.fields > 1 && (line.fields > line.width || both.size() == 1);
    return (is_as_wide || may_have_blanks) && is_pair(both, context);
  }
  if (is_pair(both, context)) {
    const bool is_underline = looks_like_rule(text) && is_among(trim(text)[0], "=~");
    return is_as_wide || !is_underline || has_symbol(symbols, trim(text).substr(0, 1));
  }
  if (line.counts_up && line.width > 2) {
    return false;
  }
  // It has a slip in it, or it is a title.
  std::size_t cells = is_as_wide || shape.separator != no_separator ? line.numbers : 0;
  for (const auto& [symbol, count] : line.counts) {
    const bool could_be_other = symbols.size() < 2 && sense_of(symbol) != Sense::none;
    cells += has_symbol(symbols, symbol) || is_bit(symbol) || could_be_other ? count : 0;
  }
  const bool is_drawn = !is_digits() && line.symbols.size() <= 2 && !shape.is_table();
  return is_as_wide
             ? 2 * cells >= line.width || is_drawn || line.is_cells(context)
             : 2 * cells > line.width && (!looks_like_comment(text) || has_symbol(symbols, "#"));
}

bool Outline::is_comment(std::string_view line, const Context& context) const {
  return (trim(line).starts_with('!') || looks_like_comment(line)) && !could_be_row(line, context);
}

bool Outline::is_drawing() const {
  const auto is_size = [](const Heading& heading) { return heading.kind == Heading::Kind::size; };
  return !opening && !is_digits() && !shape.is_framed && !shape.is_table() &&
         std::ranges::none_of(headings, is_size) &&
         (shape.has_blanks || has_symbol(symbols, ".") || are_plaintext(symbols));
}

std::optional<Outline> find_board(Input& input, const Context& context) {
  return Finder(input, context).find();
}

}  // namespace vivace::detail
