// Life 1.05 draws blocks of `.` and `*` below `#P x y` lines. Life 1.06 lists the live cells as `x
// y`. Files often state the wrong version, so each line may be of either kind.
#include "format/life.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "format/asides.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/margins.hpp"
#include "format/rle.hpp"
#include "pattern/tree_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// A list of so many cells takes tens of gigabytes.
constexpr std::int64_t max_listed_cells = 1'000'000'000;

/// With this limit, counting a soup's cells takes about a second.
constexpr double max_written_leaves = 0x1p24;

/// Removes a whole number, and the blanks before it.
std::optional<std::int64_t> take_coordinate(std::string_view& text) {
  text = trim(text);
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument) {
    return std::nullopt;
  }
  if (error != std::errc() || value > max_span || value < -max_span) {
    throw LimitError(fmt::format("the coordinate in {} is over the limit of 2^61", quote(text)));
  }
  text.remove_prefix(end - text.data());
  return value;
}

Cell parse_point(std::string_view line) {
  std::string_view text = line;
  const auto x = take_coordinate(text);
  const bool is_parted = text.starts_with(' ') || text.starts_with('\t');
  const auto y = take_coordinate(text);
  if (!x || !is_parted || !y || !text.empty()) {
    throw InputError(quote(trim(line)) + " is not a pair of coordinates, such as '-1 2'");
  }
  return {*x, *y};
}

std::optional<std::string_view> rule_of(std::string_view line) {
  const auto tagged = tagged_rule(line, line.starts_with("#r") ? 'r' : 'R');
  const auto labelled = labelled_rule(line.substr(1));
  return tagged || !labelled || !is_file_rule(*labelled) ? tagged : labelled;
}

// `#Life 1.05`, but not the comment `#Life is good`.
bool is_life_signature(std::string_view line) {
  return starts_with_any_case(line, "#Life 1.0") ||
         (starts_with_any_case(line, "#Life") &&
          line.find_first_not_of(" \t.0123456789", 5) == npos);
}

// In Xlife, `#B name` begins the definition of a named part, and `#I name x y ...` places a part or
// another file. A comment such as `#I found this` has words in place of the numbers.
bool is_xlife_part(std::string_view line) {
  if (!has_tag(line, 'B') && !has_tag(line, 'I')) {
    return false;
  }
  const std::string_view words = trim(line.substr(2));
  const std::size_t name_end = words.find_first_of(" \t");
  return !words.empty() && words.find_first_not_of(" \t+-0123456789", name_end) == npos;
}

class LifeReader {
 public:
  explicit LifeReader(const Context& context)
      : context_(context), builder_(0, 0, context.limit_bytes) {}

  void add_line(std::string_view line) {
    if (line.empty() || is_life_signature(line)) {
      return;
    }
    if (line[0] == '#') {
      add_comment(line);
    } else if (line[0] == '.' || line[0] == '*' || line[0] == 'O' || line[0] == 'o') {
      add_row(line);
    } else {
      const Cell cell = parse_point(line);
      builder_.add_bits(cell.x, cell.y, 1);
    }
  }

  PatternData finish() && {
    PatternData data{.cells = std::move(builder_).finish(), .metadata = comments_.metadata()};
    if (!stated_rule_) {
      require_no_rule_in_comments(data.metadata, context_);
    }
    apply_rule(rule_, data);
    restore_margins(data);
    return data;
  }

 private:
  void add_comment(std::string_view written) {
    const std::string plain = with_plain_spaces(written);
    const std::string_view line = trim(plain);
    if (has_number_tag(line, 'P', 2) || has_number_tag(line, 'p', 2)) {
      corner_ = line.size() == 2 ? Cell{} : parse_point(line.substr(2));
    } else if (line == "#R") {
      comments_.count(line);  // In Xlife, the cells that follow are relative to the cursor.
    } else if (const auto rule = rule_of(line)) {
      comments_.count(line);
      state_rule(*rule);
    } else if (line == "#N" || line == "#n") {
      state_rule(Rule().name());
    } else if (is_xlife_part(line)) {
      throw InputError(
          fmt::format("{} is for Xlife's named parts, which Vivace does not place; save the whole "
                      "pattern as RLE",
                      quote(line)));
    } else {
      comments_.add(written);
    }
  }

  // A file may first state Life, left over from a template, and then give its real rule.
  void state_rule(std::string_view text) {
    if (stated_rule_ && *stated_rule_ != Rule().name()) {
      require_same_rule(*stated_rule_, text, context_);
    }
    stated_rule_ = text;
    rule_ = parse_file_rule(text, context_);
  }

  void add_row(std::string_view line) {
    std::int64_t x = corner_.x;
    for (const char symbol : line) {
      if (symbol == '*' || symbol == 'O' || symbol == 'o') {
        builder_.add_bits(x, corner_.y, 1);
      } else if (symbol != '.') {
        throw InputError(
            fmt::format("unexpected {} among the cells", quote(line.substr(x - corner_.x))));
      }
      ++x;
    }
    ++corner_.y;
  }

  Context context_;
  TreeBuilder builder_;
  CommentReader comments_{context_.limit_bytes};
  FileRule rule_;
  std::optional<std::string> stated_rule_;
  Cell corner_;  // Where the next row begins.
};

bool recognizes_life(std::string_view head) {
  head = trim(head);
  if (starts_with_any_case(head, "#Life 1.0")) {
    return true;
  }
  // Older files have no signature. RLE may have the same comments.
  for (std::string_view rest = head; rest.starts_with('#'); take_line(rest)) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (has_number_tag(line, 'P', 2) || rest.starts_with("#R\n") ||
        (is_xlife_part(line) && line.find(" :") != npos) || starts_with_any_case(rest, "#Life")) {
      return !recognizes_rle(head);
    }
  }
  return false;
}

Reading read_life(Input& input, const Context& context) {
  LifeReader reader(context);
  for_each_line(input, [&](std::string_view line) { reader.add_line(trim(line)); });
  return {std::move(reader).finish()};
}

/// Some programs expect only cells after the first line, so `#R` is written only if it is needed.
/// It is needed for another rule or a grid, and whenever there are comments, since one might name a
/// rule.
void write_life(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
                const Context& context) {
  require_listable(pattern);
  if (const Bounds live = pattern.bounds().value_or(Bounds());
      std::min(live.x, live.y) < INT32_MIN ||
      std::max<Integer>(live.x + live.width, live.y + live.height) > INT32_MAX) {
    context.notice(
        "Golly cannot read coordinates beyond 2^31 in this format; .mc has no such limit");
  }
  const std::string comments =
      comment_lines(with_margins_comment(pattern.metadata(), pattern), {.comment = "#D"});
  // To Golly any `#N` line means Life, so the rule comes after the name.
  output.put("#Life 1.06\n" + comments);
  if (pattern.rule() != Rule() || pattern.topology() != Topology() || !comments.empty()) {
    output.put(fmt::format("#R {}{}\n", pattern.rule().name(), pattern.topology().name()));
  }
  for_each_listed_cell(pattern, [&](Cell cell) {
    output.put_number(cell.x);
    output.put(' ');
    output.put_number(cell.y);
    output.put('\n');
  });
}

}  // namespace

void require_listable(const Pattern& pattern) {
  const CellSet& cells = cells_of(pattern);
  const Bounds box = cells.extent().value_or(Bounds());
  if (cells.leaf_count() > max_written_leaves || cells.population() > max_listed_cells ||
      box.x < -max_span / 2 || box.y < -max_span / 2 || box.x + box.width > max_span / 2 ||
      box.y + box.height > max_span / 2) {
    throw LimitError(
        "the pattern is too large to list cell by cell (the limit is 10^9 cells in 2^24 squares of "
        "32 x 32, within 2^60 of the origin); save it as .mc");
  }
}

void for_each_listed_cell(const Pattern& pattern, absl::FunctionRef<void(Cell cell)> visit) {
  const CellSet& cells = cells_of(pattern);
  const Bounds box = cells.extent().value_or(Bounds());
  const Cell corner{to_int64(box.x), to_int64(box.y)};
  cells.for_each_leaf(box, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    leaf.for_each_cell(
        [&](int column, int row) { visit({corner.x + x + column, corner.y + y + row}); });
  });
}

const Codec life_codec{.format = Format::life,
                       .name = "life",
                       .extensions = {".lif", ".life"},
                       .holds = Holds::rule_and_grid,
                       .recognizes = recognizes_life,
                       .read = read_life,
                       .write = write_life};

}  // namespace vivace::detail::format
