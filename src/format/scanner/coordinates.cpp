#include "format/scanner/coordinates.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "format/life.hpp"
#include "format/scanner/fields.hpp"
#include "format/scanner/heading.hpp"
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
  [[nodiscard]] bool is_set() const { return has_tuples() && trim(gaps_[0]).starts_with('{'); }
  [[nodiscard]] bool has_tuples() const { return gaps_[0].find('(') != npos; }

  [[nodiscard]] Dialect dialect(std::string_view declaration) const {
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

/// What stands above the pairs.
struct ListHead {
  explicit ListHead(std::string_view text) {
    constexpr std::size_t most_headings = 5;
    for (std::string_view rest = text; !rest.empty() && headings.size() <= most_headings;
         length = text.size() - rest.size()) {
      const std::string_view line = take_line(rest);
      const std::size_t opening = find_opening(line);
      const bool is_remark = trim(line).empty() || trim(line).starts_with('#');
      if (opening != npos || (!is_remark && PairCutter().add_line(line, [](auto, auto) {}))) {
        declaration = line.substr(0, opening == npos ? 0 : opening);
        length += declaration.size();
        return;
      }
      if (!is_remark && !read_labels(line)) {
        headings.emplace_back(line);
      }
    }
  }

  bool read_labels(std::string_view line) {
    std::string names;
    for (Fields fields(line, separator_of(line)); !fields.done() && names.size() < 20;) {
      names += absl::AsciiStrToLower(std::string(fields.next())) + ' ';
    }
    is_row_first =
        names == "y x " || names == "row col " || names == "row column " || names == "r c ";
    const bool is_labels =
        is_row_first || names == "x y " || names == "col row " || names == "column row ";
    labels = is_labels ? printable(trim(line)) + '\n' : "";
    return is_labels;
  }

  std::size_t length = 0;
  std::vector<Heading> headings;
  std::string declaration;
  std::string labels;
  bool is_row_first = false;
};

/// Gathers the cells. The first pair is the board's size if every other lies inside it.
class PairList {
 public:
  PairList(bool is_row_first, std::size_t limit_bytes)
      : is_row_first_(is_row_first), builder_(0, 0, limit_bytes) {}

  void add(std::int64_t first, std::int64_t second) {
    const Cell cell = is_row_first_ ? Cell{second, first} : Cell{first, second};
    if (std::min(first, second) < -max_span || std::max(first, second) > max_span) {
      throw LimitError("a coordinate is over the limit of 2^61");
    }
    if (count_++ == 0) {
      first_ = cell;
      return;
    }
    builder_.add_bits(cell.x, cell.y, 1);
    least_ = std::min({least_, cell.x, cell.y});
    most_ = {std::max(most_.x, cell.x), std::max(most_.y, cell.y)};
  }

  [[nodiscard]] bool holds_rest(Cell size) const {
    return count_ > 1 && least_ >= 0 && most_.x < size.x && most_.y < size.y &&
           std::max(size.x, size.y) <= Topology::max_side;
  }

  /// One that is next to the others is more likely a cell, in a list that is sorted backwards.
  [[nodiscard]] bool begins_with_size() const {
    return holds_rest(first_) &&
           (first_.x > most_.x + 1 || first_.y > most_.y + 1 || first_.x == first_.y);
  }

  [[nodiscard]] Cell first() const { return first_; }

  CellSet finish(bool keeps_first) && {
    if (keeps_first && count_ != 0) {
      builder_.add_bits(first_.x, first_.y, 1);
    }
    return std::move(builder_).finish();
  }

 private:
  bool is_row_first_;
  TreeBuilder builder_;
  std::int64_t count_ = 0;
  Cell first_{};
  std::int64_t least_ = 0;
  Cell most_{};
};

}  // namespace

bool has_coordinates(std::string_view head, int states) {
  constexpr std::size_t surveyed_bytes = 64 << 10;
  const ListHead above(head);
  std::int64_t pairs = 0;
  std::int64_t beyond = 0;  // Numbers that are not 0 or 1.
  unsigned bit_pairs = 0;
  const auto count = [&](std::int64_t first, std::int64_t second) {
    ++pairs;
    bit_pairs |= 1U << (2 * (first & 1) + (second & 1));
    beyond += (first != 0 && first != 1 ? 1 : 0) + (second != 0 && second != 1 ? 1 : 0);
  };
  PairCutter cutter;
  // Whatever follows three pairs is a fault in the list, and `read_coordinates` names its line.
  for (std::string_view rest = head.substr(above.length, surveyed_bytes);
       !rest.empty() && cutter.add_line(take_line(rest), count);) {
  }
  const bool is_indexed = !above.headings.empty() && above.headings.back().text.starts_with(',');
  if (beyond == 0) {  // No cell is listed twice, so a list of such pairs is very short.
    return pairs > 0 && std::popcount(bit_pairs) == pairs &&
           (!above.labels.empty() || cutter.is_set());
  }
  return !is_indexed && (!above.labels.empty() || cutter.has_tuples() ||
                         (states == 2 && pairs >= 3 && 3 * beyond > 2 * pairs));
}

Reading read_coordinates(Input& input, const Context& context) {
  const ListHead above(input.look_ahead());
  input.skip(above.length);
  PairCutter cutter;
  PairList list(above.is_row_first, context.limit_bytes);
  for_each_line(input, [&](std::string_view line) {
    if (!cutter.add_line(
            line, [&](std::int64_t first, std::int64_t second) { list.add(first, second); })) {
      throw InputError(
          fmt::format("a list of cells has pairs of whole numbers, not {}", quote(trim(line))));
    }
  });
  if (!cutter.is_closed()) {
    throw InputError("the list of cells is truncated: its brackets do not match");
  }
  for (const Heading& heading : above.headings) {
    context.notice(fmt::format("{} is taken for a heading, not for cells", quote(heading.text)));
  }
  Dialect dialect = cutter.dialect(above.declaration);
  dialect.pairs = above.is_row_first ? Dialect::Pairs::y_first : Dialect::Pairs::x_first;
  const bool has_size =
      above.labels.empty() && dialect.row_start.empty() && list.begins_with_size();
  const Cell size = list.first();
  dialect.start.insert(
      0, has_size ? Dialect::columns_mark + dialect.separator + Dialect::rows_mark + '\n'
                  : above.labels);
  dialect.is_on_plane = !has_size;
  if (above.labels.empty()) {
    context.notice(
        has_size
            ? fmt::format("the first pair is taken as the size, {} x {}, and the others as live "
                          "cells, x and then y, from 0",
                          size.x, size.y)
            : "the pairs are taken as live cells, x and then y; a heading 'row,column' swaps them");
  }
  PatternData data{.cells = std::move(list).finish(!has_size), .is_board = has_size};
  if (has_size) {
    data.rectangle = Bounds{0, 0, size.x, size.y};
  }
  return {.data = std::move(data),
          .dialect = std::move(dialect),
          .is_board = has_size,
          .format = Format::digits};
}

void write_coordinates(const Pattern& pattern, const Dialect& dialect, Output& output) {
  require_listable(pattern);
  const Bounds frame =
      dialect.is_on_plane && pattern.topology() == Topology() ? Bounds() : pattern.frame();
  output.put(dialect.start);
  std::string_view before;
  for_each_listed_cell(pattern, [&](Cell cell) {
    const std::pair place{cell.x - frame.x.get_si(), cell.y - frame.y.get_si()};
    const bool is_swapped = dialect.pairs == Dialect::Pairs::y_first;
    output.put(fmt::format("{}{}{}{}{}{}", std::exchange(before, dialect.between_rows),
                           dialect.row_start, is_swapped ? place.second : place.first,
                           dialect.separator, is_swapped ? place.first : place.second,
                           dialect.row_end));
  });
  output.put(dialect.end);
}

}  // namespace vivace::detail
