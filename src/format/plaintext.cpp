// A picture with a line per row: `.` is dead, `O` or `*` alive, and `!` begins a comment.
// dblife is the same with counts, as in `3.2O`.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "format/asides.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/matrix.hpp"
#include "pattern/tree_builder.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view name_tag = "!Name:";
constexpr std::string_view author_tag = "!Author:";
constexpr std::string_view rule_tag = "!Rule:";

constexpr bool is_live(char symbol) { return plaintext_symbols.substr(1).find(symbol) != npos; }

/// dblife's way to place a pattern: `1k3h@!` is one up and three left.
bool is_cursor_move(std::string_view line) {
  return line.ends_with("@!") && line.find_first_not_of("0123456789hjkl") == line.size() - 2;
}

/// What must be known of the whole picture to read its blanks.
struct Drawing {
  explicit Drawing(std::string_view head) : is_commented(trim(head).starts_with('!')) {
    while (!head.empty()) {
      const std::string_view line = take_line(head);
      const std::string_view row = trim(line);
      if (is_fence(row)) {
        break;
      }
      if (!row.empty() && !row.starts_with('!')) {
        indentation = std::min(indentation, line.find_first_not_of(" \t"));
        has_dots = has_dots || row.find('.') != npos;
      }
    }
  }

  bool is_commented;
  bool has_dots = false;
  std::size_t indentation = npos;
};

class PlaintextReader {
 public:
  PlaintextReader(const Drawing& drawing, const Context& context)
      : drawing_(drawing), context_(context), builder_(0, 0, context.limit_bytes) {}

  void add_line(std::string_view line) {
    const std::string_view text = trim(line);
    if (text.starts_with('!')) {
      add_comment(text);
      has_begun_ = has_remarks_ = true;
    } else if (drawing_.is_commented && is_cursor_move(text)) {
      comments_.count(text);  // It moves the whole pattern, and plaintext keeps no position.
    } else if (drawing_.has_dots && text.starts_with("# ") &&
               text.find_first_not_of(std::string(plaintext_symbols) + ' ') != npos) {
      keep_remark(text, remarks_, context_);
    } else if (!text.empty()) {
      const auto start = static_cast<std::size_t>(text.data() - line.data());
      add_row(line.substr(0, start + text.size()).substr(std::min(start, drawing_.indentation)));
      height_ = ++y_;
      has_begun_ = true;
    } else if (has_begun_) {
      ++y_;
    }
  }

  Reading finish() && {
    const bool is_bare = !has_remarks_ && context_.read_as != ReadAs::plaintext;
    if (is_bare && other_alive_ != 0 && context_.alive.empty()) {
      throw InputError(fmt::format(
          "both '{0}' and '{1}' could be alive (the option 'alive={0}{1}'), or only one of them "
          "(the option 'alive={0}')",
          alive_, other_alive_));
    }
    if (alive_ == 0 && !context_.alive.empty()) {
      context_.notice(fmt::format("no cell is {}, so all are dead", quote(context_.alive)));
    }
    const char alive = alive_ != 0 ? alive_ : (context_.alive.empty() ? 'O' : context_.alive[0]);
    PatternData data{.cells = std::move(builder_).finish(),
                     .metadata = comments_.metadata(),
                     .rectangle = Bounds{0, 0, width_, height_}};
    apply_rule(stated_rule(), data);
    const Topology grid = std::exchange(data.topology, {});
    const std::string dead(1, dead_ != 0 ? dead_ : '.');
    return {.data = PatternAccess::data(make_pattern(std::move(data)).with_topology(grid)),
            .dialect = Dialect{.dead = dead,
                               .alive = {alive},
                               .separator = "",
                               .remarks = remarks_,
                               .plain_symbols = {dead, std::string{alive}},
                               .chosen = std::string(context_.alive),
                               .is_bare = is_bare}};
  }

 private:
  /// A line that begins `!Rule` overrides any other comment that names a rule.
  [[nodiscard]] FileRule stated_rule() const {
    const std::vector<std::string>& names = rules_[rules_[0].empty() ? 1 : 0];
    for (const std::string& name : names) {
      require_same_rule(names[0], name, context_);
    }
    return names.empty() ? FileRule() : parse_file_rule(names[0], context_);
  }

  void add_comment(std::string_view line) {
    if (starts_with_any_case(line, name_tag)) {
      comments_.add(fmt::format("#N {}", trim(line.substr(name_tag.size()))));
    } else if (starts_with_any_case(line, author_tag)) {
      comments_.add(fmt::format("#O {}", trim(line.substr(author_tag.size()))));
    } else {
      const std::string_view text = trim(line.substr(1));
      const std::optional<std::string_view> rule = labelled_rule(text);
      const bool is_tag = text.data() == line.data() + 1;
      // As in `! Rule B36/S23 has it too`.
      const bool is_sentence = rule && !is_tag && text.find_first_of(":=") == npos &&
                               text.size() > text.find(*rule) + rule->size() + 1 &&
                               absl::ascii_isalpha(text[text.find(*rule) + rule->size() + 1]);
      if (rule && !is_sentence) {
        rules_[is_tag ? 0 : 1].emplace_back(*rule);
      }
      if (rule && is_tag && text.ends_with(*rule)) {
        comments_.count(line);
        return;  // The writer has its own line for that.
      }
      comments_.add(fmt::format("#C {}", line.substr(line.starts_with("! ") ? 2 : 1)));
    }
  }

  void add_row(std::string_view row) {
    std::int64_t x = 0;
    while (!row.empty()) {
      const std::int64_t count = take_count(row);
      if (context_.alive.empty() ? is_live(row[0]) : context_.alive.find(row[0]) != npos) {
        other_alive_ = alive_ != 0 && alive_ != row[0] ? row[0] : other_alive_;
        alive_ = alive_ != 0 ? alive_ : row[0];
        builder_.add_run(x, y_, count);
        x += count;
      } else if (row[0] == '.' || is_live(row[0])) {
        dead_ = dead_ == 0 || dead_ == row[0] ? row[0] : '.';
        x += count;
      } else if (is_dead_blank(row)) {
        dead_ = '.';
        x += count;
      }
      row.remove_prefix(1);
    }
    width_ = std::max(width_, x);
  }

  /// Leaves at least the symbol in `row`.
  std::int64_t take_count(std::string_view& row) const {
    if (!drawing_.is_commented || row[0] < '1' || row[0] > '9') {
      return 1;
    }
    std::int64_t count = 0;
    for (; !row.empty() && absl::ascii_isdigit(row[0]); row.remove_prefix(1)) {
      count = 10 * count + (row[0] - '0');
      if (count > Topology::max_side) {
        throw LimitError(fmt::format("a count is over the limit of {}", Topology::max_side));
      }
    }
    if (row.empty() || (row[0] != '.' && !is_live(row[0]))) {
      throw InputError(fmt::format("the count {} has no cell after it", count));
    }
    return count;
  }

  /// Spaces are dead cells in a picture without dots. Beside dots, Golly drops them if the file
  /// begins with a comment; otherwise they might mean either.
  [[nodiscard]] bool is_dead_blank(std::string_view rest) const {
    if (rest[0] == ' ' && !drawing_.has_dots) {
      return true;
    }
    if (rest[0] != ' ' && rest[0] != '\t') {
      throw InputError(fmt::format("unexpected {} among the cells", quote(rest)));
    }
    if (!drawing_.has_dots || !drawing_.is_commented) {
      throw InputError("a blank among the cells may or may not be a dead cell; use '.' for those");
    }
    return false;
  }

  Drawing drawing_;
  Context context_;
  TreeBuilder builder_;
  CommentReader comments_{context_.limit_bytes};
  std::array<std::vector<std::string>, 2> rules_;  // In tags, and in comments.
  std::int64_t y_ = 0;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  char alive_ = 0;
  char other_alive_ = 0;  // In a bare drawing, it may be meant as dead, or as a frame.
  char dead_ = 0;         // A dot, unless all dead cells share another symbol.
  bool has_remarks_ = false;
  std::string remarks_;  // Those that begin with `#`.
  bool has_begun_ = false;
};

/// A drawing with no `!` comment is recognised by the scanner, which then calls this format's
/// reader.
bool recognizes_plaintext(std::string_view head) { return trim(head).starts_with('!'); }

Reading read_plaintext(Input& input, const Context& context) {
  if (context.alive.find_first_not_of(plaintext_symbols) != npos) {
    throw InputError(
        fmt::format("for a drawing, the option 'alive' takes symbols from .O*oXx#@, not {}",
                    quote(context.alive)));
  }
  PlaintextReader reader(Drawing(input.look_ahead()), context);
  for_each_line(input, [&](std::string_view line) { reader.add_line(line); });
  return std::move(reader).finish();
}

void write_plaintext(const Pattern& pattern, const Dialect* dialect, Output& output,
                     const Context& context) {
  Dialect form =
      dialect != nullptr ? *dialect : usual_dialect(Format::plaintext).value_or(Dialect());
  Metadata metadata = pattern.metadata();
  for (std::string_view rest = form.remarks; !rest.empty();) {
    metadata.comments.emplace_back(take_line(rest));
  }
  const bool names_rule = std::ranges::any_of(metadata.comments, [](const std::string& text) {
    return labelled_rule(trim(text)).has_value();
  });
  const Bounds frame = pattern.frame();
  if (!form.is_bare) {
    form.start = comment_lines(metadata, {name_tag, author_tag, "!"});
    if (names_rule || pattern.rule() != Rule() || pattern.topology() != Topology()) {
      form.start +=
          fmt::format("{} {}{}\n", rule_tag, pattern.rule().name(), pattern.topology().name());
    }
  }
  // Without such a line the rows would be a bare drawing, and with no rows no pattern at all.
  if (form.start.empty() && (!form.is_bare || frame.width == 0 || frame.height == 0)) {
    form.start = "!\n";
  }
  form.start.insert(0, form.is_bare ? form.remarks : "");
  write_matrix(pattern, form, output, context);
  constexpr int widest_in_golly = 20'000;
  if (frame.width > widest_in_golly) {
    context.notice(
        "Golly cannot read rows of over 20,000 cells in this format; .rle has no such limit");
  }
}

}  // namespace

const Codec plaintext_codec{.format = Format::plaintext,
                            .name = "cells",
                            .long_name = "plaintext",
                            .extensions = {".cells"},
                            .holds = Holds::rule_and_grid,
                            .takes_alive = true,
                            .recognizes = recognizes_plaintext,
                            .read = read_plaintext,
                            .write = write_plaintext};

}  // namespace vivace::detail::format
