#include "format/scanner/outline.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "format/scanner/opening.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// More text than this before the first row is not a title, but some other kind of file.
constexpr std::size_t max_headings = 20;

/// A board that shows no dead symbol in this much text has none, or no blanks.
constexpr std::size_t surveyed_bytes = std::size_t{1} << 20U;

/// A line that is neither empty nor a comment.
struct Line {
  std::size_t start;
  /// Where the empty rows and `!` comments above it begin, which may belong to the board.
  std::size_t lead;
  Survey survey;
  Heading heading;
};

class Finder {
 public:
  Finder(Input& input, int states, std::string_view alive)
      : input_(input), states_(states), alive_(alive) {}

  std::optional<Outline> find() {
    for (std::size_t index = 0; index <= max_headings && has_line(index); ++index) {
      const Survey& survey = lines_[index].survey;
      if (survey.is_digits() && !shares_symbol(survey) && !is_size(index)) {
        return outline_of_digits(index);
      }
      if (survey.is_drawn() && join_drawing(index)) {
        return outline_from(first_drawn_, lines_[first_drawn_].survey);
      }
    }
    if (literal_) {
      return Outline{.start = *literal_, .opening = find_opening(text_at(*literal_))};
    }
    // One line of one symbol, among others, is more likely a rule in some text.
    const bool is_rule = drawn_symbols_.size() == 1 && first_drawn_ != 0 &&
                         lines_[first_drawn_ - 1].heading.kind == Heading::Kind::title;
    if (drawn_rows_ == 0 ||
        (drawn_rows_ == 1 && (is_rule || lines_[first_drawn_].survey.known == 0))) {
      return std::nullopt;
    }
    Outline outline = outline_from(first_drawn_, lines_[first_drawn_].survey);
    outline.is_certain = first_drawn_ == 0 && drawn_rows_ == lines_.size() &&
                         (!is_fenced_ || input_.in_code_block());
    return outline;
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
      if (find_opening(text) != npos) {
        break;
      }
    }
    return text;
  }

  bool has_line(std::size_t index) {
    while (index >= lines_.size() && !literal_) {
      const std::string_view text = text_at(next_);
      const std::size_t length = text.size();
      const bool is_opening_fence = input_.is_endless() && lines_.empty() && is_fence(trim(text));
      is_fenced_ = is_fence(trim(text)) && !is_opening_fence;
      if (text.find('\0') != npos || text.empty() || is_fenced_) {
        return false;
      }
      if (is_opening_fence) {
        input_.enter_code_block();
      } else if (is_border(text) &&
                 (has_borders_ || trim(text_at(next_ + length)).starts_with('|'))) {
        has_borders_ = true;
      } else {
        add_line(text_at(next_));
      }
      next_ += length;
    }
    return index < lines_.size();
  }

  void add_line(std::string_view text) {
    if (trim(text).starts_with('!') || is_empty_row(trim(text))) {
      lead_ = text.find_first_not_of(" \n") == npos ? lead_ : std::min(lead_, next_);
    } else if (find_opening(text) != npos) {
      literal_ = next_;
    } else if (!is_comment(text, false, alive_)) {
      lines_.push_back({next_, std::min(std::exchange(lead_, npos), next_),
                        Survey::of(text, states_), Heading(text)});
    }
  }

  /// Whether a line that could be a row, such as `10` or `1 5`, is the size of those below it.
  bool is_size(std::size_t index) {
    constexpr std::int64_t longest_side = 1'000'000;
    std::vector<std::int64_t> numbers;
    for (std::size_t row = index + 1; row <= index + 2; ++row) {
      const Heading& above = lines_[row - 1].heading;
      if (above.kind != Heading::Kind::size || above.has_words ||
          std::ranges::count(above.numbers, 0) != 0 || above.numbers[0] > longest_side ||
          !has_line(row)) {
        break;
      }
      numbers.insert(numbers.end(), above.numbers.begin(), above.numbers.end());
      const Survey& own = lines_[index].survey;
      const Survey& below = lines_[row].survey;
      const bool is_odd = own.fields != below.fields || own.bits < own.fields;
      const bool is_width =
          below.fields > 1 && std::ranges::count(numbers, std::int64_t(below.fields)) != 0;
      if ((below.is_drawn() && below.bits == 0 && (is_width || own.bits < own.fields)) ||
          (is_odd && is_width && below.bits == below.fields)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool shares_symbol(const Survey& survey) const {
    return 2 * survey.known > survey.fields && survey.is_drawn() &&
           std::ranges::any_of(survey.symbols, [&](const std::string& symbol) {
             return !is_bit(symbol) && has_symbol(drawn_symbols_, symbol);
           });
  }

  /// Adds a line to the drawing, or begins another with it. Returns whether that is surely the
  /// board.
  bool join_drawing(std::size_t index) {
    const Survey& survey = lines_[index].survey;
    std::vector<std::string> both = drawn_symbols_;
    for (const std::string& symbol : survey.symbols) {
      add_symbol(both, symbol);
    }
    const bool is_pair = both.size() <= 2 && count_sense(both, Sense::dead) < 2 &&
                         (both.size() == drawn_symbols_.size() ||
                          survey.fields == lines_[first_drawn_].survey.fields);
    if (drawn_rows_ == 0 || !(is_pair || shares_symbol(survey) || are_plaintext(both))) {
      first_drawn_ = index;
      drawn_rows_ = 0;
      both = survey.symbols;
    }
    drawn_symbols_ = both;
    // Lines of one other symbol may be banners, and `# . #` a comment, above digits.
    const bool is_comment_like = is_comment(text_at(lines_[index].start), true, alive_);
    return ++drawn_rows_ > 1 && !is_comment_like &&
           (count_sense(both, Sense::dead) != 0 || has_symbol(both, "O"));
  }

  Outline outline_of_digits(std::size_t index) {
    // A date or a numbered title may look like a row too, so a faultless row has the last word.
    const auto is_faultless = [&](std::size_t row) {
      return lines_[row].survey.bits == lines_[row].survey.fields;
    };
    const std::size_t model =
        !is_faultless(index) && has_line(index + 1) && is_faultless(index + 1) ? index + 1 : index;
    const Survey& row = lines_[model].survey;
    std::size_t first = 0;
    while (first < model && is_above_digits(first, row)) {
      ++first;
    }
    Outline outline = outline_from(first, row);
    // Words above a plain matrix have always been a title, and nothing more.
    if (std::ranges::none_of(outline.headings, [](const Heading& heading) {
          return heading.kind == Heading::Kind::size && !heading.has_words;
        })) {
      for (Heading& heading : outline.headings) {
        heading.kind = Heading::Kind::title;
      }
    }
    return outline;
  }

  /// Whether a line is a title, a size or the names of the columns. A row with a slip is none.
  bool is_above_digits(std::size_t index, const Survey& row) {
    const Heading& heading = lines_[index].heading;
    const bool is_digits = lines_[index].survey.is_digits();
    const Survey line(text_at(lines_[index].start), row.separator, false, states_);
    const bool is_text =
        line.has_words && (4 * line.bits < line.fields ||
                           (2 * line.bits <= line.fields && line.fields != row.fields));
    return is_text || line.is_numbering || is_comment(heading.text, true, alive_) ||
           (heading.kind != Heading::Kind::title && (!is_digits || is_size(index)));
  }

  Outline outline_from(std::size_t first, const Survey& model) {
    Outline outline{
        .start = lines_[first].lead, .is_digits = model.is_digits(), .has_borders = has_borders_};
    RowShape& shape = outline.shape;
    shape.separator = model.separator;
    const Survey row(text_at(lines_[first].start), shape.separator);
    shape.margin = row.margin;
    for (std::size_t index = 0; index < first; ++index) {
      const Survey names(text_at(lines_[index].start), shape.separator);
      if (is_comment(lines_[index].heading.text, true, alive_)) {
        continue;
      }
      Heading& heading = outline.headings.emplace_back(lines_[index].heading);
      heading.kind = names.is_numbering ? Heading::Kind::title : heading.kind;
      // An empty corner above the first field marks a column of row labels, as pandas writes.
      shape.has_label =
          names.fields + 1 == row.fields &&
          (names.margin == row.margin + 1 || (names.is_numbering && shape.separator == ' '));
      shape.named_columns = heading.kind == Heading::Kind::title ? names.fields : 0;
    }
    survey_rows(outline);
    return outline;
  }

  /// The next line that could be a row, without its line break; nothing at the end of the survey.
  std::optional<std::string_view> next_row(const Outline& outline, std::size_t& start) {
    while (start <= outline.start + surveyed_bytes) {
      std::string_view text = text_at(start);
      start += text.size();
      if (text.empty() || is_fence(trim(text))) {
        break;
      }
      const std::string_view line = take_line(text);
      if (line.find_first_not_of(' ') != npos && !is_comment(line, outline.is_digits, alive_) &&
          !(has_borders_ && is_border(line))) {
        return line;
      }
    }
    return std::nullopt;
  }

  /// Gathers symbols until a dead one shows. If none does, any blanks are the dead cells.
  void survey_rows(Outline& outline) {
    RowShape& shape = outline.shape;
    std::vector<std::string>& symbols = outline.symbols;
    // Whether Golly's reader can have a drawing depends on its live symbol too.
    const std::size_t wanted = outline.is_digits || input_.is_endless() ? 1 : 2;
    const bool is_spaced = shape.separator == ' ' && !outline.is_digits && !shape.has_label;
    Gaps gaps{.separator = shape.is_table() ? shape.separator : no_separator,
              .has_margins = !outline.is_digits};
    bool is_joined = shape.separator == no_separator;
    const auto has_dead = [&] { return count_sense(symbols, Sense::dead) != 0; };
    for (std::size_t start = outline.start; !has_dead() || symbols.size() < wanted;) {
      const std::optional<std::string_view> line = next_row(outline, start);
      if (!line || symbols.size() == surveyed_symbols) {
        break;
      }
      const Survey survey = is_spaced ? Survey::of(*line, states_)
                                      : Survey(*line, shape.separator, shape.has_label, states_);
      for (const std::string& symbol : survey.symbols) {
        add_symbol(symbols, symbol);
      }
      gaps.add(*line);
      is_joined = is_joined || (survey.separator == no_separator && survey.fields > 1);
    }
    const bool has_spaced_states = states_ > 2 && outline.is_digits && shape.separator == ' ';
    if (!has_dead() && !has_spaced_states &&
        (symbols.size() == 1 ? gaps.are_cells(outline.is_digits, shape.has_label)
                             : is_joined && gaps.are_inside && are_plaintext(symbols))) {
      shape = {.separator = gaps.separator,
               .has_label = shape.has_label,
               .has_blanks = true,
               .width = gaps.width - (shape.has_label ? 1 : 0)};
    }
  }

  Input& input_;
  int states_;
  std::string_view alive_;
  std::deque<Line> lines_;  // They stay in place as more are added.
  std::size_t next_ = 0;
  std::optional<std::size_t> literal_;
  std::size_t lead_ = npos;
  bool has_borders_ = false;
  bool is_fenced_ = false;  // Whether the lines end at a fence.
  // The last run of lines that could be one drawing.
  std::size_t first_drawn_ = 0;
  std::size_t drawn_rows_ = 0;
  std::vector<std::string> drawn_symbols_;
};

}  // namespace

std::optional<Outline> find_board(Input& input, int states, std::string_view alive) {
  return Finder(input, states, alive).find();
}

}  // namespace vivace::detail
