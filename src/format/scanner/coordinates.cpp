#include "format/scanner/coordinates.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "format/life.hpp"
#include "format/scanner/fields.hpp"
#include "format/scanner/heading.hpp"
#include "format/scanner/line.hpp"
#include "format/scanner/opening.hpp"
#include "pattern/tree_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

/// Cuts lines into pairs, and notes the text around the first two and after the last.
class PairCutter {
 public:
  using Visit = absl::FunctionRef<void(std::int64_t first, std::int64_t second)>;

  /// False if the line has anything but pairs.
  bool add_line(std::string_view line, Visit visit) {
    line = line.substr(0, line.find('#'));
    while (!line.empty()) {
      const char byte = line[0];
      if (absl::ascii_isdigit(byte) || byte == '-') {
        if (!take_number(line)) {
          return false;
        }
        continue;
      }
      const int step = std::string_view("([{").find(byte) != npos   ? 1
                       : std::string_view(")]}").find(byte) != npos ? -1
                                                                    : 0;
      depth_ += step;
      if (step != 0 ? !end_pair(visit) : std::string_view(" \t,;\"").find(byte) == npos) {
        return false;
      }
      add_glue(byte);
      line.remove_prefix(1);
    }
    add_glue('\n');
    return depth_ > 0 || end_pair(visit);
  }

  [[nodiscard]] bool is_closed() const { return depth_ == 0; }
  [[nodiscard]] Dialect dialect(std::string_view declaration) const {
    if (numbers_ == 0) {
      return {.start = printable(declaration) + std::string(trim(glue_)),
              .end = trim(glue_).empty() ? "" : "\n"};
    }
    const std::size_t open = gaps_[0].find_last_of("([{");
    const std::size_t close = glue_.find_first_of(")]}");
    if (open == npos || close == npos) {
      const std::size_t mark = gaps_[1].find_first_of(",;\t");
      const bool is_padded = mark != npos && gaps_[1].ends_with(' ');
      return {.separator =
                  (mark == npos ? " " : gaps_[1].substr(mark, 1)) + (is_padded ? " " : "")};
    }
    const std::string& between = gaps_[2];
    const std::size_t after = between.find_first_of(")]}") + 1;
    const std::string end = glue_.substr(close + 1);
    return {.separator = gaps_[1],
            .start = printable(declaration) + gaps_[0].substr(0, open),
            .row_start = gaps_[0].substr(open),
            .row_end = glue_.substr(0, close + 1),
            .between_rows =
                between.empty() ? ", " : between.substr(after, between.find_last_of("([{") - after),
            .end = end.substr(0, end.find_last_not_of(" \n") + 1) + '\n'};
  }

 private:
  bool take_number(std::string_view& line) {
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(line.begin(), line.end(), value);
    // `01` is a row of digits, and `1-2` a date.
    if (fault != std::errc() || count_ == pair_.size() ||
        (line[0] == '0' && end > line.begin() + 1) || (count_ == 1 && glue_.empty())) {
      return false;
    }
    pair_[count_++] = value;
    if (numbers_ < gaps_.size()) {
      gaps_[numbers_++] = glue_;
    }
    glue_.clear();
    line = {end, line.end()};
    return true;
  }

  bool end_pair(Visit visit) {
    if (count_ == 2) {
      visit(pair_[0], pair_[1]);
    }
    return std::exchange(count_, 0) != 1;
  }

  void add_glue(char byte) {
    constexpr std::size_t longest_glue = 256;
    if (glue_.size() < longest_glue || !absl::ascii_isspace(byte)) {
      glue_ += byte;
    }
    glue_.erase(0, glue_.size() > 2 * longest_glue ? longest_glue : 0);
  }

  std::array<std::int64_t, 2> pair_{};
  std::size_t count_ = 0;
  std::size_t numbers_ = 0;
  std::array<std::string, 3> gaps_;
  std::string glue_;
  int depth_ = 0;
};

/// What shows whether pairs with no heading are live cells. The reader and the writer both ask it.
class PairTally {
 public:
  void add(std::int64_t first, std::int64_t second) {
    if (count_++ == 0) {
      first_ = {first, second};
    } else {
      least_ = std::min({least_, first, second});
      most_ = {std::max(most_.x, first), std::max(most_.y, second)};
    }
    int others = 0;
    for (const std::int64_t number : {first, second}) {
      others += number != 0 && number != 1 ? 1 : 0;
      is_two_valued_ = is_two_valued_ && (number == 0 || value_ == 0 || number == value_);
      value_ = number != 0 ? number : value_;
      has_zero_ = has_zero_ || number == 0;
    }
    others_ += others;
    const unsigned bit = others == 0 ? 1U << (2 * first + second) : 0;
    has_repeat_ = has_repeat_ || (bit_pairs_ & bit) != 0;
    bit_pairs_ |= bit;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] Cell first() const { return first_; }

  /// Whether they are all 0 and 1, and none comes twice.
  [[nodiscard]] bool suit_both() const { return others_ == 0 && !has_repeat_; }

  /// Whether they could be the rows of a matrix: one that has two slips, or a size above it, or
  /// another number than 1 for its live cells. No list has a cell twice.
  [[nodiscard]] bool could_be_rows() const {
    return others_ <= 2 || has_repeat_ || (is_two_valued_ && has_zero_);
  }

  [[nodiscard]] bool are_bits() const { return others_ == 0; }

  /// Whether no other pair lies beyond the first, in either order and counted from 0 or from 1.
  [[nodiscard]] bool could_begin_with_size() const {
    const auto holds = [&](std::int64_t x, std::int64_t y) { return most_.x <= x && most_.y <= y; };
    return least_ >= 0 && std::min(first_.x, first_.y) > 0 &&
           (holds(first_.x, first_.y) || holds(first_.y, first_.x));
  }

 private:
  std::int64_t count_ = 0;
  std::int64_t others_ = 0;  // Numbers that are not 0 or 1.
  std::int64_t value_ = 0;
  Cell first_{};
  // Of the pairs after the first.
  std::int64_t least_ = 0;
  Cell most_{};
  unsigned bit_pairs_ = 0;
  bool has_repeat_ = false;
  bool has_zero_ = false;
  bool is_two_valued_ = true;
};

bool has_tuples(const Dialect& dialect) { return dialect.row_start.starts_with('('); }

/// Whether pairs in this layout are live cells, with no heading to say so.
bool are_plainly_cells(const PairTally& tally, const Dialect& dialect) {
  const bool is_set = has_tuples(dialect) && trim(dialect.start).ends_with('{');
  return (is_set && tally.suit_both()) ||
         (has_tuples(dialect) ? !tally.are_bits() : !tally.could_be_rows());
}

/// What stands above the pairs.
struct ListHead {
  ListHead(std::string_view text, const Context& context) {
    constexpr std::size_t most_headings = 5;
    for (std::string_view rest = text; !rest.empty() && titles.size() <= most_headings;
         length = text.size() - rest.size()) {
      const std::string_view line = take_line(rest);
      const std::size_t opening = find_opening(line);
      const Heading heading(line);
      const bool is_comment = trim(line).starts_with('#');
      if (is_empty_row(line) || read_labels(line, is_comment, context) || is_comment) {
        continue;
      }
      if (heading.kind == Heading::Kind::size && heading.numbers.size() == 2 && !size &&
          (heading.has_words || context.read_as == ReadAs::sized_coordinates)) {
        size = heading;
      } else if (opening != npos || is_among(trim(line)[0], "-0123456789\"([{")) {
        declaration = line.substr(0, opening == npos ? 0 : opening);
        length += declaration.size();
        return;
      } else {
        titles.push_back(heading);
      }
    }
  }

  bool read_labels(std::string_view line, bool is_comment, const Context& context) {
    const std::string_view text = trim(line).substr(is_comment ? 1 : 0, 20);
    std::string names;
    for (Fields fields(text, Line::of(text, context).separator); !fields.done();) {
      names += absl::AsciiStrToLower(std::string(fields.next())) + ' ';
    }
    const bool is_swapped =
        names == "y x " || names == "row col " || names == "row column " || names == "r c ";
    if (!is_swapped && names != "x y " && names != "col row " && names != "column row ") {
      return false;
    }
    has_labels = true;
    is_row_first = is_swapped;
    labels = is_comment && !is_swapped ? "" : printable(trim(line)) + '\n';
    return true;
  }

  /// The width and the height. Unless words say otherwise, they come in the order of the pairs.
  [[nodiscard]] Cell sides() const {
    const std::string words = absl::AsciiStrToLower(size.value().text);
    const std::size_t height = std::min(words.find("row"), words.find("height"));
    const std::size_t width = std::min(words.find("col"), words.find("width"));
    const std::vector<std::int64_t>& numbers = size.value().numbers;
    const bool is_swapped = height != width ? height < width : is_row_first;
    return {numbers[is_swapped ? 1 : 0], numbers[is_swapped ? 0 : 1]};
  }

  std::size_t length = 0;
  std::vector<Heading> titles;
  std::optional<Heading> size;
  std::string declaration;
  std::string labels;  // As the answer has them.
  bool has_labels = false;
  bool is_row_first = false;
};

/// Throws InputError if a list without a heading has a second reading.
void require_one_reading(const PairTally& tally, const Dialect& dialect) {
  if (tally.count() > 0 && !are_plainly_cells(tally, dialect)) {
    throw InputError(
        "the pairs could be live cells (--read-as coordinates) or the rows of a matrix (--read-as "
        "board)");
  }
  if (dialect.row_start.empty() && tally.could_begin_with_size()) {
    throw InputError(fmt::format(
        "the first pair, {} and {}, could be the board's size (--read-as sized-coordinates) or a "
        "live cell (--read-as coordinates)",
        tally.first().x, tally.first().y));
  }
}

bool is_asked_for(const Context& context) {
  return context.read_as == ReadAs::coordinates || context.read_as == ReadAs::sized_coordinates;
}

}  // namespace

bool has_coordinates(std::string_view head, const Context& context) {
  if (is_asked_for(context) || context.read_as == ReadAs::board || !context.alive.empty()) {
    return is_asked_for(context);
  }
  constexpr std::size_t surveyed_bytes = 64 << 10;
  const ListHead above(head, context);
  PairTally tally;
  PairCutter cutter;
  bool is_whole = true;
  for (std::string_view rest = head.substr(above.length, surveyed_bytes);
       is_whole && !rest.empty() && !is_fence(trim(rest));) {
    is_whole = cutter.add_line(take_line(rest), std::bind_front(&PairTally::add, &tally));
  }
  const Dialect dialect = cutter.dialect("");
  if (tally.count() == 0) {
    return is_whole && above.titles.empty() && (above.has_labels || dialect.start == "{}");
  }
  if (above.has_labels) {
    return !tally.are_bits() || tally.suit_both();
  }
  // The row labels of pandas would pass for x, and tuples in a tuple are rows as a rule.
  const bool is_indexed = !above.titles.empty() && above.titles.back().text.starts_with(',');
  const bool suits_both =
      has_tuples(dialect) && !trim(dialect.start).ends_with('(') && tally.suit_both();
  return !is_indexed && (context.states == 2 || has_tuples(dialect)) &&
         (suits_both || are_plainly_cells(tally, dialect));
}

Reading read_coordinates(Input& input, const Context& context) {
  const ListHead above(input.look_ahead(), context);
  for (std::string_view text = input.look_ahead(above.length); !text.empty();) {
    require_no_other_rule(take_line(text), context);
  }
  input.skip(above.length);
  if (context.read_as == ReadAs::sized_coordinates && !above.size) {
    throw InputError("the list does not begin with a size");
  }
  const Cell sides = above.size ? above.sides() : Cell{};
  PairCutter cutter;
  PairTally tally;
  TreeBuilder builder(0, 0, context.limit_bytes);
  const auto add = [&](std::int64_t first, std::int64_t second) {
    if (std::min(first, second) < -max_span || std::max(first, second) > max_span) {
      throw LimitError("a coordinate is over the limit of 2^61");
    }
    const Cell cell = above.is_row_first ? Cell{second, first} : Cell{first, second};
    if (above.size && (std::min(first, second) < 0 || cell.x >= sides.x || cell.y >= sides.y)) {
      throw InputError(fmt::format(
          "the cell at x = {}, y = {} is outside the board of {} x {}, whose corner is 0, 0",
          cell.x, cell.y, sides.x, sides.y));
    }
    tally.add(first, second);
    builder.add_bits(cell.x, cell.y, 1);
  };
  for_each_line(input, [&](std::string_view line) {
    if (!cutter.add_line(line, add)) {
      throw InputError(
          fmt::format("a list of cells has pairs of whole numbers, not {}", quote(trim(line))));
    }
  });
  if (!cutter.is_closed()) {
    throw InputError("the list of cells is truncated: its brackets do not match");
  }
  Dialect dialect = cutter.dialect(above.declaration);
  if (!above.has_labels && !above.size && !is_asked_for(context)) {
    require_one_reading(tally, dialect);
  }
  for (const Heading& title : above.titles) {
    report_title(title, context);
  }
  dialect.pairs = above.is_row_first ? Dialect::Pairs::y_first : Dialect::Pairs::x_first;
  dialect.labels = above.labels;
  dialect.is_bare = !above.size;
  PatternData data{.cells = std::move(builder).finish(), .is_board = above.size.has_value()};
  if (above.size) {
    data.rectangle = Bounds{0, 0, sides.x, sides.y};
  }
  return {.data = std::move(data),
          .dialect = std::move(dialect),
          .is_board = above.size.has_value(),
          .format = Format::digits};
}

void write_coordinates(const Pattern& pattern, const Dialect& dialect, Output& output) {
  require_listable(pattern);
  const bool has_size = !dialect.is_bare || pattern.topology() != Topology();
  const Bounds frame = has_size ? pattern.frame() : Bounds();
  const bool is_swapped = dialect.pairs == Dialect::Pairs::y_first;
  const auto for_each_pair = [&](PairCutter::Visit visit) {
    for_each_listed_cell(pattern, [&](Cell cell) {
      const Cell place{cell.x - frame.x.get_si(), cell.y - frame.y.get_si()};
      visit(is_swapped ? place.y : place.x, is_swapped ? place.x : place.y);
    });
  };
  PairTally tally;
  for_each_pair(std::bind_front(&PairTally::add, &tally));
  const bool is_plain =
      tally.count() == 0
          ? !dialect.start.empty() && !has_size && trim(dialect.start + dialect.end) == "[]"
          : are_plainly_cells(tally, dialect) &&
                !(dialect.row_start.empty() && tally.could_begin_with_size());
  if (has_size) {
    output.put(fmt::format("size {} x {}\n", (is_swapped ? frame.height : frame.width).get_str(),
                           (is_swapped ? frame.width : frame.height).get_str()));
  }
  output.put(dialect.labels.empty() && !is_plain ? "# x,y\n" : dialect.labels);
  output.put(dialect.start);
  std::string_view before;
  for_each_pair([&](std::int64_t first, std::int64_t second) {
    output.put(fmt::format("{}{}{}{}{}{}", std::exchange(before, dialect.between_rows),
                           dialect.row_start, first, dialect.separator, second, dialect.row_end));
  });
  output.put(dialect.end);
}

}  // namespace vivace::detail
