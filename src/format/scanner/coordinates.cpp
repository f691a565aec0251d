#include "format/scanner/coordinates.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <set>

#include "format/asides.hpp"
#include "format/scanner/heading.hpp"
#include "format/scanner/line.hpp"
#include "format/scanner/literal.hpp"
#include "pattern/tree_builder.hpp"

namespace vivace::detail::format::scanner {
namespace {

/// Gathers the evidence for whether pairs with no heading are the coordinates of live cells.
struct PairTally {
  void add(std::int64_t x, std::int64_t y) {
    first = count++ == 0 ? Cell{x, y} : first;
    most = count == 1 ? most : Cell{std::max(most.x, x), std::max(most.y, y)};
    least = std::min({least, x, y});
    const int bits = int{x == 0 || x == 1} + int{y == 0 || y == 1};
    others += 2 - bits;
    has_repeat = has_repeat || (bits == 2 && std::exchange(seen[2 * x + y], true));
    if (values.size() < 3) {
      values.insert({x, y});
    }
  }

  /// Whether the pairs cannot be the rows of a matrix, even one that has two typing errors, or that
  /// uses another number than 1 for its live cells. A list never has the same cell twice.
  [[nodiscard]] bool are_cells(const Dialect& dialect) const {
    if (dialect.row_start.starts_with('(')) {
      return others > 0 || (trim(dialect.start).ends_with('{') && !has_repeat);
    }
    return others > 2 && !has_repeat && (values.size() > 2 || !values.contains(0));
  }

  /// Whether the first pair could be the board's size. It could if no other pair lies beyond it,
  /// with x and y in either order, and counted from 0 or from 1.
  [[nodiscard]] bool could_have_size(const Dialect& dialect) const {
    return dialect.row_start.empty() && least >= 0 && std::min(first.x, first.y) > 0 &&
           ((most.x <= first.x && most.y <= first.y) || (most.x <= first.y && most.y <= first.x));
  }

  std::int64_t count = 0;
  std::int64_t others = 0;  // Numbers that are not 0 or 1.
  std::int64_t least = 0;
  Cell first{};
  Cell most{};                    // Of the pairs after the first.
  std::set<std::int64_t> values;  // The first few.
  std::array<bool, 4> seen{};
  bool has_repeat = false;  // Among pairs of 0 and 1.
};

/// A spreadsheet's `#N/A` or `#DIV/0!` is a number gone wrong, and no comment.
std::string_view without_comment(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  return word.find_first_of("/!?") != npos ? line : line.substr(0, line.find('#'));
}

/// `x` or `y` for a heading such as `col`, `Rows`, `row_index` or `pos_y`. Otherwise it is 0.
char axis_named(std::string_view name) {
  if (std::ranges::any_of(name, absl::ascii_isdigit)) {
    return 0;
  }
  for (const absl::string_view word : absl::StrSplit(std::string(name), absl::ByAnyChar("_.- "))) {
    if (word == "x" || word == "c" || absl::StartsWith(word, "col")) {
      return 'x';
    }
    if (word == "y" || word == "r" || absl::StartsWith(word, "row")) {
      return 'y';
    }
  }
  return 0;
}

/// Whether the names of some columns are a pair of axes, and a cell's number or state beside them.
bool is_pair_and_more(std::string_view names, std::span<const char* const> pairs) {
  return std::ranges::any_of(pairs, [&](const std::string& pair) {
    return std::ranges::any_of(
        std::array{"id ", "index ", "alive ", "live ", "state ", "value "},
        [&](const char* more) { return names == more + pair || names == pair + more; });
  });
}

/// What stands above the pairs.
struct ListHead {
  ListHead(std::string_view text, const Context& context) {
    constexpr std::size_t most_headings = 5;
    for (std::string_view rest = text; !rest.empty() && titles.size() <= most_headings;
         length = text.size() - rest.size()) {
      const std::string_view line = take_line(rest);
      opening = line.find_first_of(openers) == line.find_first_not_of(' ')
                    ? line.find_first_of(openers)
                    : find_opening(line);
      const Heading heading(line);
      const bool is_comment = trim(without_comment(line)).empty() && !trim(line).empty();
      if (is_empty_row(line) || read_labels(line, is_comment, context) || is_comment) {
        continue;
      }
      if (heading.kind == Heading::Kind::size && heading.numbers.size() == 2 && !size &&
          (heading.has_words || context.read_as == ReadAs::sized_coordinates)) {
        size = heading;
      } else if (heading.kind == Heading::Kind::size && heading.numbers.size() == 1 && !count &&
                 !(has_labels && line.find_first_of(",;\t") != npos)) {
        count = heading.numbers[0];
      } else if (opening != npos || has_labels || is_among(trim(line)[0], "-0123456789\"")) {
        const std::size_t mark = without_comment(line).find_first_of(",;|");
        separator = mark != npos ? line[mark] : trim(line).find('\t') != npos ? '\t' : ' ';
        return;
      } else {
        titles.push_back(heading);
      }
    }
  }

  bool read_labels(std::string_view line, bool is_comment, const Context& context) {
    // The line is judged whole and as the answer will have it, so that the answer reads back.
    constexpr std::size_t longest_labels = 1000;
    const std::string shown = printable(trim(line).substr(0, longest_labels));
    if (shown.size() >= longest_labels) {
      return false;
    }
    const std::string_view text = std::string_view(shown).substr(is_comment ? 1 : 0);
    std::string names;
    std::string axes;
    for (Fields fields(text, Line::of(text, context).separator); !fields.done();) {
      if (const std::string name = absl::AsciiStrToLower(std::string(fields.next()));
          !name.empty()) {
        names += name + ' ';
        axes += axis_named(name);
      }
    }
    // Only the usual names make pairs into cells, since `rows cols` may also stand above a matrix.
    constexpr std::array usual{"x y ",        "y x ",        "row col ", "col row ",
                               "row column ", "column row ", "r c "};
    const bool is_usual = std::ranges::count(usual, names) != 0;
    const bool is_swapped = axes == "yx";
    has_third_column = has_third_column || (!is_comment && is_pair_and_more(names, usual));
    if (!is_usual && !is_swapped) {
      return false;
    }
    has_two_orders = has_two_orders || ((has_labels || is_row_first) && is_row_first != is_swapped);
    if (is_usual || !has_labels) {
      labels = is_comment && !is_swapped ? "" : shown + '\n';
    }
    has_labels = has_labels || is_usual;
    is_row_first = is_swapped;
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
  std::optional<std::int64_t> count;
  std::size_t opening = npos;
  char separator = ' ';
  std::string labels;  // As the answer has them.
  bool has_labels = false;
  bool is_row_first = false;
  bool has_two_orders = false;
  bool has_third_column = false;
};

/// Fills `dialect` even if it throws.
void read_pairs(Input& input, const ListHead& above, const Context& context, Dialect& dialect,
                const std::function<void(std::int64_t, std::int64_t)>& take_pair) {
  RowReader rows(context, {});
  rows.take_pair = take_pair;
  // A list may be empty, so each pair's own brackets are set apart.
  const absl::Cleanup describe = [&] {
    dialect = rows.layout();
    std::string& gap = dialect.between_rows;
    if (const std::size_t open = gap.find_last_of(openers); open != npos) {
      dialect.row_start = gap.substr(open);
      dialect.row_end = gap.substr(0, gap.find_first_of(closers) + 1);
      gap = gap.substr(dialect.row_end.size(), open - dialect.row_end.size());
      dialect.start.erase(dialect.start.find_last_of(openers));
      dialect.end.erase(0, dialect.end.find_first_of(closers) + 1);
    }
  };
  input.skip(above.length);
  if (above.opening != npos) {
    read_literal(input, above.opening, rows, context);
    return;
  }
  for_each_line(input, [&](std::string_view line) {
    if (line = without_comment(line); !is_empty_row(line)) {
      rows.add_row(line, {above.separator});
    }
  });
}

void require_one_reading(const PairTally& tally, const Dialect& dialect) {
  if (!tally.are_cells(dialect)) {
    throw InputError(
        "the pairs could be live cells (the option 'read_as=coordinates') or the rows of a matrix "
        "(the option 'read_as=board')");
  }
  if (tally.could_have_size(dialect)) {
    throw InputError(
        "the first pair could be the board's size (the option 'read_as=sized-coordinates') or a "
        "live cell (the option 'read_as=coordinates')");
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
  constexpr std::size_t sampled_bytes = 64 << 10;
  const ListHead above(head, context);
  if (above.has_third_column) {
    throw InputError(
        "the heading shows a list of cells with a third column; keep only the two coordinates of "
        "each live cell, or read a matrix (the option 'read_as=board')");
  }
  // The sample is read as a stream, so that a matrix is ruled out at its first row.
  Input sample(text_source(head.substr(0, above.length + sampled_bytes)), context.limit_bytes,
               true);
  sample.look_ahead();
  sample.enter_code_block();
  PairTally tally;
  Dialect dialect;
  const auto ignore = [](std::string_view /*notice*/) {};
  try {
    read_pairs(sample, above, {context.limit_bytes, ignore, true}, dialect,
               std::bind_front(&PairTally::add, &tally));
  } catch (const InputError&) {
    if (tally.count == 0 && !above.has_labels) {
      return false;  // After some pairs, `read_coordinates` names the fault.
    }
  }
  if (above.has_labels) {
    return tally.others > 0 || !tally.has_repeat;
  }
  // The row numbers that pandas writes would look like x coordinates. Tuples within a tuple are
  // usually rows.
  const bool is_indexed = !above.titles.empty() && above.titles.back().text.starts_with(',');
  const bool has_tuples = dialect.row_start.starts_with('(');
  return !is_indexed && (has_tuples ? tally.are_cells(dialect) ||
                                          (!tally.has_repeat && !trim(dialect.start).ends_with('('))
                                    : context.states == 2 && tally.are_cells(dialect));
}

bool has_headed_coordinates(std::string_view head, const Context& context) {
  return ListHead(head, context).has_labels && has_coordinates(head, context);
}

Reading read_coordinates(Input& input, const Context& context) {
  const ListHead above(input.look_ahead(), context);
  std::string remarks;
  for (std::string_view text = input.look_ahead(above.length); !text.empty();) {
    keep_remark(take_line(text), remarks, context);
  }
  if (context.read_as == ReadAs::sized_coordinates && !above.size) {
    throw InputError("the list does not begin with a size");
  }
  if (above.has_two_orders) {
    throw InputError("one heading puts the row first, and another the column; delete one of them");
  }
  const Cell sides = above.size ? above.sides() : Cell{};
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
  Dialect dialect;
  read_pairs(input, above, context, dialect, add);
  if (!above.has_labels && !above.size && !is_asked_for(context)) {
    require_one_reading(tally, dialect);
  }
  for (const Heading& title : above.titles) {
    const Line line(title.text, above.separator, context);
    if (above.opening == npos && line.fields == 2 && std::ranges::any_of(line.symbols, is_number)) {
      throw InputError("a list of cells has pairs of whole numbers, not " + quote(title.text));
    }
    report_title(title, context);
  }
  dialect.pairs = above.is_row_first ? Dialect::Pairs::y_first : Dialect::Pairs::x_first;
  if (above.count.value_or(tally.count) != tally.count) {
    throw InputError(
        fmt::format("the list has {} pairs, not the {} above it", tally.count, *above.count));
  }
  dialect.remarks = absl::StrReplaceAll(remarks, {{above.labels, ""}, {"# x,y\n", ""}});
  dialect.labels = above.labels;
  dialect.is_bare = !above.size;
  PatternData data{.cells = std::move(builder).finish(), .is_board = above.size.has_value()};
  data.rectangle = above.size ? std::optional(Bounds{0, 0, sides.x, sides.y}) : std::nullopt;
  return {.data = std::move(data),
          .dialect = std::move(dialect),
          .is_board = above.size.has_value(),
          .format = Format::digits};
}

}  // namespace vivace::detail::format::scanner
