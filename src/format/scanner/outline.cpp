#include "format/scanner/outline.hpp"

#include <deque>

#include "format/scanner/line.hpp"
#include "format/scanner/literal.hpp"

namespace vivace::detail::format::scanner {
namespace {

/// More text than this before the first row is not a title, but some other kind of file.
constexpr int max_headings = 20;

/// If this much of a board has no dead symbol, the board is taken to have none.
constexpr std::size_t sampled_bytes = std::size_t{1} << 20U;

/// Whether the line is one of `marks`, repeated, as in the underline of a title.
bool is_ruled(std::string_view line, std::string_view marks) {
  line = trim(line);
  return !line.empty() && is_among(line[0], marks) && line.find_first_not_of(line[0]) == npos;
}

bool is_remark(std::string_view line) {
  return trim(line) == "!" || (trim(line).starts_with('!') && !is_ruled(line, "!"));
}

/// A blank must follow the `#`, since a spreadsheet writes `#N/A` for a cell with an error.
bool looks_like_comment(std::string_view line) {
  line = trim(line);
  return is_remark(line) || is_ruled(line, "#") ||
         (line.starts_with('#') && trim(line.substr(1, 1)).empty());
}

/// The lines of a matrix as R prints it begin `[,1]`, `[1,]`, `[2,]` and so on.
bool is_printed_by_r(std::string_view line) {
  return trim(line).starts_with("[,1]") || trim(line).find(",] ") < 8;
}

/// Whether a heading sets its first column apart from the others, as `id,a,b` and `t,c1,c2` do.
bool sets_column_apart(std::string_view heading, char separator) {
  std::vector<std::string_view> stems;
  for (Fields fields(heading, separator); separator != no_separator && !fields.done();) {
    const std::string_view name = fields.next();
    stems.push_back(name.substr(0, name.find_last_not_of("0123456789") + 1));
  }
  return stems.size() > 2 && !stems[0].empty() &&
         (equals_any_case(stems[0], "id") ||
          (stems.end()[-2] == stems.back() && stems[0] != stems.back()));
}

/// What the first rows have in common.
struct Rows {
  Symbols symbols;
  std::string first;       // Without spaces at its end.
  std::size_t widest = 0;  // In fields or characters, blank ones too.
  bool are_alike = true;
  bool have_blanks = false;  // Empty fields, or spaces that are no separators.
  bool end_in_dot = false;
  bool have_remarks = false;
  std::vector<std::size_t> runs{0};  // How many lie between one empty line and the next.
};

class Finder {
 public:
  Finder(Input& input, const Context& context) : input_(input), context_(context) {}

  std::optional<Outline> find() {
    std::optional<std::size_t> doubtful;  // The last line that is cells, or else something else.
    std::optional<std::size_t> faulty;  // The first that is like cells, for the sake of the error.
    for (std::size_t index = 0, count = 0; count <= max_headings && has_line(index); ++index) {
      const std::string& text = lines_[index].text;
      if (const std::size_t opening = opening_of(text); opening != npos) {
        return Outline{.start = lines_[index].start, .opening = opening};
      }
      if (is_remark(text) || is_border_at(index)) {
        continue;
      }
      const Line line = Line::of(text, context_);
      if (heads_labelled_rows(index, line)) {
        return outline_;
      }
      if (line.is_cells(context_) && !could_be_heading(text, line)) {
        return outline_round(index);
      }
      doubtful = line.is_cells(context_) ? index : doubtful;
      faulty = !faulty && is_like_cells(text, line) ? index : faulty;
      count += std::size_t{line.width > 0 && (!looks_like_comment(text) || doubtful == index)};
    }
    if (!doubtful && !faulty) {
      return std::nullopt;
    }
    outline_round(doubtful.value_or(faulty.value_or(0)));
    outline_.is_certain =
        doubtful && (outline_.is_digits() || (!is_fenced_ && outline_.headings.empty()));
    return outline_;
  }

 private:
  static std::size_t opening_of(std::string_view text) {
    return is_printed_by_r(text) ? npos : find_opening(text);
  }

  [[nodiscard]] bool could_be_heading(std::string_view text, const Line& line) const {
    return (context_.alive.empty() && !line.is_known(context_)) || trim(text).starts_with('#') ||
           is_ruled(text, "-_*+") || Heading(text).kind != Heading::Kind::title;
  }

  [[nodiscard]] bool is_like_cells(std::string_view text, const Line& line) const {
    const bool is_drawn = line.symbols.size() <= 2 &&
                          (!context_.alive.empty() ||
                           (line.fields > 1 && std::ranges::all_of(line.symbols, is_glyph)));
    return !trim(text).empty() && !looks_like_comment(text) &&
           (is_drawn || (std::ranges::any_of(line.symbols, is_bit) && text.find('=') == npos));
  }

  /// A list may have no line break at all, so in a stream the text ends early at one.
  std::string_view next_text() {
    if (!input_.is_endless() || next_ >= Input::head_bytes) {
      const std::string_view rest =
          next_ < Input::head_bytes ? input_.look_ahead().substr(next_) : "";
      return rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
    }
    constexpr int brackets_in_declaration = 8;
    std::string_view text;
    for (int count = 0; count <= brackets_in_declaration && !text.ends_with('\n') &&
                        (opening_of(text) == npos || text.ends_with(",]"));
         ++count) {
      text =
          input_.peek_through(count < brackets_in_declaration ? "\n)]}" : "\n", next_ + text.size())
              .substr(next_);
    }
    return text;
  }

  /// A fence ends the lines, unless it opens the code block of a stream.
  bool has_line(std::size_t index) {
    while (index >= lines_.size()) {
      std::string_view text = next_text();
      const bool opens_block = input_.is_endless() && lines_.empty() && is_fence(trim(text));
      is_fenced_ = is_fence(trim(text)) && !opens_block;
      if (text.empty() || is_fenced_ || text.find('\0') != npos) {
        return false;
      }
      const std::size_t start = std::exchange(next_, next_ + text.size());
      opens_block ? input_.enter_code_block()
                  : lines_.push_back({start, std::string(take_line(text))});
    }
    return true;
  }

  std::string_view text_at(std::size_t index) {
    return has_line(index) ? std::string_view(lines_[index].text) : "";
  }

  /// `+---+` is a row, unless it lies on top of a frame.
  bool is_border_at(std::size_t index) {
    if (is_border(text_at(index)) && outline_.border.empty() && is_framed(text_at(index + 1))) {
      outline_.border = trim(text_at(index));
    }
    return !outline_.border.empty() && is_border(text_at(index));
  }

  /// Whether the line names the columns of a table as pandas and R write it, with an empty corner
  /// above a label for each row. If so, the outline is ready.
  bool heads_labelled_rows(std::size_t index, const Line& own) {
    const std::string_view text = text_at(index);
    const bool counts_from_0 = own.counts_up && has_symbol(own.symbols, "0");
    const bool is_printed = is_printed_by_r(text) || (text.starts_with("  ") && counts_from_0);
    if (!is_printed &&
        (own.margin == 0 || own.width == 0 || (own.is_cells(context_) && !counts_from_0))) {
      return false;
    }
    const char separator = is_printed ? ' ' : own.separator;
    const Line names(text, separator, context_);
    const Line row(text_at(index + 1), separator, context_);
    if (is_printed ? row.width != names.width + 1
                   : row.margin + 1 != names.margin || row.fields != names.fields) {
      return false;
    }
    outline_.shape = {separator, is_framed(text), row.margin, true, names.width};
    outline_.headings.emplace_back(text).kind = Heading::Kind::title;
    shape_rows(index + 1);
    return true;
  }

  Outline outline_round(std::size_t model) {
    RowShape& shape = outline_.shape;
    const Line row = Line::of(text_at(model), context_);
    shape = {row.separator, is_framed(text_at(model))};
    outline_.width = row.width;
    outline_.length = trim(text_at(model)).size();
    outline_.symbols = sample_rows(model).symbols;
    std::size_t index = 0;
    std::size_t lead = 0;  // Where the empty rows above the board begin.
    for (; index < model || is_half_of_size(index); ++index) {
      const std::string_view text = text_at(index);
      if (is_empty_row(text) || is_remark(text) || is_border_at(index)) {
        continue;
      }
      if (outline_.could_be_row(text, context_) && !is_half_of_size(index)) {
        break;
      }
      lead = index + 1;
      const Line names(text, row.separator, context_);
      if (!looks_like_comment(text)) {
        Heading& heading = outline_.headings.emplace_back(text);
        heading.kind = names.counts_up && names.width > 2 ? Heading::Kind::title : heading.kind;
        shape.named_columns = names.width == row.width + 1 ? names.width : 0;
        doubt_if(names.width == row.width && sets_column_apart(unframed(text), row.separator),
                 "by its heading, the first column could hold labels (keep only the cells, with a "
                 "line for each row) or cells (the option 'read_as=board')");
      }
    }
    shape.margin = Line(text_at(index), row.separator, context_).margin;
    shape_rows(lead);
    return outline_;
  }

  /// Whether the line is the `1` in a size on two lines.
  bool is_half_of_size(std::size_t index) {
    if (trim(text_at(index)) != "1" || outline_.headings.size() > 1) {
      return false;
    }
    const Heading other =
        outline_.headings.empty() ? Heading(text_at(index + 1)) : outline_.headings[0];
    return other.kind == Heading::Kind::size && other.numbers.size() == 1 &&
           other.numbers[0] >= context_.states;
  }

  void doubt_if(bool has_two_readings, std::string_view message) {
    outline_.doubt =
        has_two_readings && context_.read_as == ReadAs::automatic ? message : outline_.doubt;
  }

  /// Where there is no dead symbol, any blanks are the dead cells.
  void shape_rows(std::size_t lead) {
    RowShape& shape = outline_.shape;
    const Rows rows = sample_rows(lead);
    outline_.start = has_line(lead) ? lines_[lead].start : next_;
    outline_.symbols = rows.symbols;
    outline_.has_remarks = rows.have_remarks;
    const bool is_file = context_.read_as == ReadAs::plaintext || rows.have_remarks;
    const bool has_gaps = rows.runs.size() > 1 && context_.read_as != ReadAs::board;
    shape.has_blanks =
        !has_dead(rows.symbols) &&
        (shape.is_table() ? rows.have_blanks : are_spaces_dead(rows, has_gaps || is_file));
    if (shape.has_blanks) {
      shape.separator = shape.is_table() ? shape.separator : no_separator;
      shape.width = rows.widest - (shape.has_label ? 1 : 0);
      shape.margin = 0;
    }
    const auto [least, most] = std::ranges::minmax(rows.runs);
    if (shape.separator == no_separator && outline_.is_drawing() &&
        (shape.has_blanks || are_plaintext(rows.symbols))) {
      doubt_if(has_gaps && !is_file && (most == 1 || rows.end_in_dot),
               "the empty lines could be rows of dead cells (the option 'read_as=plaintext') or "
               "mere spacing (the option 'read_as=board')");
    } else {
      doubt_if(has_gaps && least == most && most > 1,
               "the empty lines could part several boards (keep only one) or be mere spacing in "
               "one board (the option 'read_as=board')");
    }
  }

  bool are_spaces_dead(const Rows& rows, bool are_expected) {
    const RowShape& shape = outline_.shape;
    if (shape.has_label || context_.states > 2 || !std::ranges::all_of(rows.symbols, is_glyph)) {
      return false;
    }
    const bool is_padded = shape.is_framed && rows.are_alike && rows.first.rfind(' ') == 0 &&
                           Line(rows.first, no_separator, context_).fields + 1 == rows.widest;
    doubt_if(
        is_padded && !outline_.is_digits(),
        "the spaces inside the frame could be dead cells (the option 'read_as=plaintext') or mere "
        "padding (the option 'read_as=board')");
    return !rows.are_alike ||
           (!outline_.is_digits() && ((rows.have_blanks && !is_padded) || are_expected));
  }

  [[nodiscard]] bool has_dead(const Symbols& symbols) const {
    return symbols.size() > 1 ||
           (!symbols.empty() && (context_.alive.empty() ? sense_of(symbols[0]) == Sense::dead
                                                        : symbols[0] != symbol_of(context_.alive)));
  }

  Rows sample_rows(std::size_t index) {
    const RowShape& shape = outline_.shape;
    Rows rows;
    std::size_t longest_blank = 0;
    for (std::size_t bytes = 0; bytes < sampled_bytes &&
                                !(input_.is_endless() && has_dead(rows.symbols)) && has_line(index);
         ++index) {
      const std::string_view text = text_at(index);
      bytes += text.size() + sizeof(lines_[0]);
      if (is_remark(text)) {
        rows.have_remarks = true;
      } else if (shape.is_table() ? text.find(shape.separator) == npos && is_empty_row(text)
                                  : trim(text).empty()) {
        longest_blank = std::max(longest_blank, text.size());
        const bool is_gap =
            rows.runs.back() != 0 && (text.size() < rows.widest || has_dead(rows.symbols));
        rows.runs.resize(rows.runs.size() + (is_gap ? 1 : 0));
      } else if (!is_border_at(index) &&
                 (!looks_like_comment(text) || Line::of(text, context_).is_cells(context_))) {
        ++rows.runs.back();
        rows.end_in_dot = rows.end_in_dot || trim(text).ends_with('.');
        add_row(text, rows);
      }
    }
    rows.runs.resize(rows.runs.size() - (rows.runs.size() > 1 && rows.runs.back() == 0 ? 1 : 0));
    rows.have_blanks = rows.have_blanks || (!shape.is_table() && longest_blank >= rows.widest);
    return rows;
  }

  void add_row(std::string_view text, Rows& rows) const {
    const RowShape& shape = outline_.shape;
    if (rows.symbols.size() > 1) {
      return;  // The rest matters only where there is no dead symbol.
    }
    const bool is_drawn = !shape.is_table() && !shape.has_label;
    text = is_drawn ? unframed(text.substr(text.find_first_not_of('\t'))) : text;
    const Line row = is_drawn ? Line::of(text, context_)
                              : Line(text, shape.separator, context_, shape.has_label);
    const std::size_t fields = is_drawn ? Line(text, no_separator, context_).fields : row.fields;
    const bool is_spaced = row.separator == ' ' && trim(text).find("  ") == npos;
    add_symbols(rows.symbols, row.symbols);
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    rows.have_blanks =
        rows.have_blanks || (is_drawn ? !is_spaced && (text.find(' ') != npos ||
                                                       (shape.is_framed && fields > row.width))
                                      : fields > row.width + (shape.has_label ? 1 : 0));
    rows.first = rows.widest == 0 ? text : rows.first;
    rows.are_alike = rows.are_alike && text == rows.first;
    rows.widest = std::max(rows.widest, fields);
  }

  struct Text {
    std::size_t start;
    std::string text;
  };

  Input& input_;
  const Context& context_;
  Outline outline_;
  std::deque<Text> lines_;  // They stay in place as more are added.
  std::size_t next_ = 0;
  bool is_fenced_ = false;  // Whether they end at a fence.
};

/// Whether a line that is not a valid row has too many cells to be a title. It is then taken for a
/// row with a typing error.
bool has_slip(const Outline& board, const Line& line, bool is_aside, const Context& context) {
  const bool is_as_wide = line.width == board.width;
  std::size_t cells =
      board.is_digits() && (is_as_wide || line.separator != no_separator) ? line.numbers : 0;
  for (const auto& [symbol, count] : line.counts) {
    const bool could_be_other = board.symbols.size() < 2 && sense_of(symbol) != Sense::none;
    cells += has_symbol(board.symbols, symbol) || could_be_other ? count : 0;
  }
  // Only the columns of a table have a letter each for a name.
  const bool is_drawn =
      line.symbols.size() <= 2 && std::ranges::all_of(line.symbols, is_glyph) &&
      ((line.symbols.size() == 1 && line.width > 1) ||
       (!board.is_digits() && (!board.shape.is_table() || line.is_cells(context))));
  return is_as_wide ? 2 * cells >= line.width || is_drawn || line.is_known(context)
                    : 2 * cells > line.width && !is_aside;
}

/// As in `Input: 010`. Any number in a title could be a row of one or two cells.
bool has_row_at_end(const Outline& board, std::string_view text, const Context& context) {
  return board.width > 2 && text.size() > board.length &&
         std::ranges::any_of(
             std::array{text.substr(0, board.length), text.substr(text.size() - board.length)},
             [&](std::string_view end) {
               Line row(end, board.shape.separator, context);
               add_symbols(row.symbols, board.symbols);
               return row.width == board.width && is_pair(row.symbols, context) &&
                      row.is_known(context);
             });
}

}  // namespace

bool Outline::could_be_row(std::string_view text, const Context& context) const {
  const Line line(text, shape.separator, context);
  Symbols both = symbols;
  add_symbols(both, shape.separator == ' ' ? Line::of(text, context).symbols : line.symbols);
  const bool is_as_wide = line.width == width;
  if (const Heading heading(text); heading.kind != Heading::Kind::title) {
    const bool may_have_blanks =
        shape.is_table() && line.fields > 1 && (line.fields > line.width || both.size() == 1);
    return !heading.has_words && (is_as_wide || may_have_blanks) && is_pair(both, context);
  }
  if (is_pair(both, context)) {
    return is_as_wide || both == symbols || (!is_ruled(text, "=~") && is_glyph(both.back()));
  }
  const bool is_aside =
      looks_like_comment(text) && !has_symbol(symbols, "#") && text.find("# #") == npos;
  return !(line.counts_up && line.width > 2) && (border.empty() || is_framed(text)) &&
         (has_slip(*this, line, is_aside, context) ||
          (!is_aside && has_row_at_end(*this, trim(text), context)));
}

bool Outline::is_comment(std::string_view line, const Context& context) const {
  return looks_like_comment(line) && !could_be_row(line, context);
}

bool Outline::is_drawing() const {
  return !opening && !is_digits() && !shape.is_framed && !shape.is_table() &&
         std::ranges::count(headings, Heading::Kind::size, &Heading::kind) == 0 &&
         (shape.has_blanks || has_symbol(symbols, ".") || are_plaintext(symbols));
}

std::optional<Outline> find_board(Input& input, const Context& context) {
  return Finder(input, context).find();
}

}  // namespace vivace::detail::format::scanner
