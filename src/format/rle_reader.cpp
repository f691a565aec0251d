#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <utility>

#include "format/asides.hpp"
#include "format/margins.hpp"
#include "format/rle.hpp"
#include "pattern/state_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// Other programs count in 32 bits, so a longer run is accepted only if it fits the header's size.
constexpr std::int64_t max_unannounced_run = Topology::max_side;

constexpr bool is_state_letter(int byte) { return byte >= 'A' && byte <= 'X'; }

class BodyReader {
 public:
  BodyReader(Input& input, const RleHeader& header, CommentReader& comments, StateBuilder& builder)
      : input_(&input),
        comments_(&comments),
        builder_(&builder.live()),
        states_(&builder),
        size_(header.size.value_or(RleHeader::Size())),
        rule_(&header.rule) {}

  /// Returns false if the body may have been cut short.
  bool read() {
    for (int byte = 0, last = 0;; last = byte) {
      byte = input_->get();
      if (byte >= '0' && byte <= '9') {
        add_digit(byte - '0');
      } else if (byte == 'b' || byte == 'o') {
        add_cells(byte == 'o');
      } else if (byte == '!' || byte == '`' || byte == Input::end) {
        return finish(byte == '!', byte == '`' || last == '\n');
      } else if (byte != '\n') {
        read_other(byte);
      }
    }
  }

 private:
  void add_digit(int digit) {
    if (count_ > max_span / 10) {
      throw LimitError("a count is over the limit of 2^61");
    }
    count_ = count_ * 10 + digit;
    has_count_ = true;
  }

  /// The pending count, for a run that starts at `start` on a side of `announced` cells.
  std::int64_t take_count(std::int64_t start, std::int64_t announced) {
    const std::int64_t count = count_ + (has_count_ ? 0 : 1);
    if (count == 0 || count > max_unannounced_run || start + count > max_span) [[unlikely]] {
      check_count(count, start, announced);
    }
    count_ = 0;
    has_count_ = false;
    return count;
  }

  static void check_count(std::int64_t count, std::int64_t start, std::int64_t announced) {
    if (count == 0) {
      throw InputError("a count cannot be 0");
    }
    if (start + count > max_span) {
      throw LimitError("the pattern is over the limit of 2^61 cells on a side");
    }
    if (count > announced) {
      throw InputError(fmt::format("the count {} is far beyond the size in the header", count));
    }
  }

  void add_cells(bool alive) {
    const std::int64_t count = take_count(x_, size_.width);
    if (x_ + count - word_x_ < 64) {
      // No branch on `alive`, since in a soup it would be mispredicted.
      word_ |= ((static_cast<std::uint64_t>(alive) << count) - (alive ? 1U : 0U)) << (x_ - word_x_);
    } else if (alive) {
      store_word();
      word_x_ = x_;
      if (count < 64) {
        word_ = low_bits(count);
      } else {
        builder_->add_run(x_, y_, count);
      }
    }
    x_ += count;
  }

  void store_word() {
    if (word_ != 0) {
      builder_->add_bits(word_x_, y_, std::exchange(word_, 0));
    }
  }

  void read_other(int byte) {
    if (byte == '$') {
      store_word();
      y_ += take_count(y_, size_.height);
      x_ = 0;
      word_x_ = 0;
    } else if (byte == '.') {
      note_notation(false);
      add_cells(false);
    } else if (rule_->states == 2 && (byte == 'B' || byte == 'O')) {
      note_notation(true);
      add_cells(byte == 'O');
    } else if (is_state_letter(byte)) {
      add_state(byte - 'A' + 1);
    } else if (byte >= 'p' && byte <= 'y') {
      // Without a capital after it, such a letter is a coloured live cell, as in old files.
      const int prefix = (byte - 'p' + 1) * states_per_prefix;
      add_state(is_state_letter(input_->peek()) ? prefix + input_->get() - 'A' + 1 : 1);
    } else if (byte == 'z') {
      add_state(1);  // Also a coloured live cell.
    } else if (byte == '#') {
      read_comment();
    } else if (byte == 0xc2 && input_->peek() == 0xa0) {  // A no-break space.
      input_->skip(1);
    } else if (byte != ' ' && byte != '\t') {
      reject(byte);
    }
  }

  void add_state(int state) {
    state = rule_->kept(state);
    note_notation(false);
    const std::int64_t start = x_;
    add_cells(state != 0);
    if (state > 1) {
      states_->raise(start, y_, x_ - start, state);
    }
  }

  /// `B` and `O` may be `b` and `o` in capitals. In a body with `.` or `A` they are states 2 and
  /// 15.
  void note_notation(bool capital) {
    (capital ? has_capitals_ : has_states_) = true;
    if (has_states_ && has_capitals_) {
      throw InputError("'B' and 'O' beside '.' or 'A' are states that a two-state rule lacks");
    }
  }

  void read_comment() {
    const std::string line = "#" + std::string(input_->peek_line());
    if (is_only_cells(line)) {
      throw InputError("unexpected " + quote(line) + " among the cells");
    }
    add_rle_comment(line, *comments_);
    input_->skip_line();
  }

  /// A stray `#` must not hide the rest of a line of cells.
  static bool is_only_cells(std::string_view line) {
    line = trim(line.substr(1));
    return !line.empty() && line.find_first_not_of("0123456789bo$!") == std::string_view::npos;
  }

  [[noreturn]] void reject(int byte) {
    std::string character(1, static_cast<char>(byte));
    while (byte >= 0xc0 && character.size() < 4 && input_->peek() >> 6 == 2) {
      character += static_cast<char>(input_->get());
    }
    throw InputError(fmt::format("unexpected {} among the cells", quote(character)));
  }

  /// The `!` is optional. But without it, text that stops in the middle of the last row and has no
  /// final line break is refused, because it looks as if it was cut off.
  bool finish(bool is_closed, bool ends_line) {
    store_word();
    const std::int64_t rows = y_ + (x_ > 0 ? 1 : 0);
    if (!is_closed && rows < size_.height) {
      throw InputError(fmt::format("the pattern is truncated: it has no '!', and {} of {} rows",
                                   rows, size_.height));
    }
    if (has_count_) {
      throw InputError(is_closed ? "a count has no cell or '$' after it"
                                 : "the pattern is truncated: it ends within a count");
    }
    const bool has_size = size_.width > 0 && size_.height > 0;
    const bool is_whole = is_closed || (has_size && (x_ == 0 || x_ >= size_.width));
    if (!is_whole && has_size && !ends_line) {
      throw InputError("the pattern may be truncated within its last row; if not, end it with '!'");
    }
    return is_whole;
  }

  Input* input_;
  CommentReader* comments_;
  TreeBuilder* builder_;
  StateBuilder* states_;
  RleHeader::Size size_;
  const FileRule* rule_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t count_ = 0;
  std::uint64_t word_ = 0;  // Cells from `word_x_` on that are not yet in the builder.
  std::int64_t word_x_ = 0;
  bool has_count_ = false;
  bool has_states_ = false;
  bool has_capitals_ = false;
};

/// What follows the cells.
struct Afterword {
  /// The text from the first line that begins with `@RULE` to the end of the code block or file.
  std::optional<rule::file::RuleText> rule_file{};
  std::string prose{};
};

Afterword read_afterword(Input& input) {
  const std::string_view text = input.look_ahead(rule::file::max_rule_file_bytes + 1);
  if (text.size() > rule::file::max_rule_file_bytes) {
    throw LimitError("the text after the cells is over the limit of 16 MiB");
  }
  std::string_view rest = text;
  for (std::int64_t line = input.line(); !rest.empty(); take_line(rest), ++line) {
    if (rule::file::is_rule_file(rest.substr(0, rest.find('\n')))) {
      const std::size_t end = std::min({rest.find("\n```"), rest.find("[/code]"), rest.size()});
      return {rule::file::RuleText{std::string(rest.substr(0, end)), "", line},
              fmt::format("{}{}", text.substr(0, text.size() - rest.size()), rest.substr(end))};
    }
  }
  return {.prose = std::string(text)};
}

/// Keeps each line as a comment, except the end of a code block, and blank lines at either end.
void keep_prose(std::string_view text, CommentReader& comments) {
  const bool has_pattern = has_rle_size(text);  // Then `#N` and `#O` are the other pattern's.
  std::size_t blank_lines = 0;
  for (bool has_begun = false; !text.empty();) {
    const std::string_view line = take_line(text);
    const std::string_view words = trim(line);
    if (words.find_first_not_of(std::string_view("`\0", 2)) == npos || is_fence(words) ||
        words == "</pre>") {
      blank_lines += has_begun && words.empty() ? 1 : 0;
      continue;
    }
    for (; blank_lines > 0; --blank_lines) {
      comments.add_text("");
    }
    if (words.starts_with('#') && !(has_pattern && (has_tag(words, 'N') || has_tag(words, 'O')))) {
      add_rle_comment(words, comments);
    } else {
      comments.add_text(has_begun ? line : words);
    }
    has_begun = true;
  }
}

/// Throws InputError if the pattern is empty and a LifeViewer script after it would supply the
/// cells. Vivace saves comments above the cells, so a saved pattern that has died out still opens.
void require_own_cells(const Afterword& afterword, const CellSet& cells, std::size_t limit_bytes) {
  CommentReader lines(limit_bytes);
  keep_prose(cells.empty() ? afterword.prose : "", lines);
  if (const auto command = editing_command(lines.metadata().comments); !command.empty()) {
    throw InputError(fmt::format(
        "all the cells come from a LifeViewer script's {}, and Vivace runs no scripts", command));
  }
}

Reading read_rle(Input& input, const Context& context) {
  CommentReader comments(context.limit_bytes);
  RleHeader header = read_rle_header(input, comments, context);
  const RleHeader::Point origin = header.origin();
  StateBuilder builder(origin.x, origin.y, header.rule.states, context.limit_bytes);
  if (!BodyReader(input, header, comments, builder).read()) {
    context.notice("the closing '!' is missing, so the end of the pattern may be too");
  }
  PatternData data{.cells = std::move(builder).finish(), .generation = header.generation};
  const Afterword afterword = read_afterword(input);
  require_own_cells(afterword, data.cells, context.limit_bytes);
  if (has_rle_size(afterword.prose)) {
    context.notice("only the first of several patterns is read; the rest are kept as comments");
  }
  keep_prose(afterword.prose, comments);
  if (!header.states_rule) {
    require_no_rule_in_comments(comments.metadata(), context);
    require_no_embedded_rule(afterword.rule_file, context);
  }
  resolve_file_rule(header.rule, afterword.rule_file, input, context);
  apply_rule(header.rule, data);
  keep_unused_rule_file(afterword.rule_file, data.rule, comments);
  data.metadata = comments.metadata();
  if (header.size && header.size->width > 0 && header.size->height > 0) {
    set_rectangle(data, {origin.x, origin.y, header.size->width, header.size->height});
  }
  return {std::move(data)};
}

}  // namespace

const Codec rle_codec{.format = Format::rle,
                      .name = "rle",
                      .extensions = {".rle"},
                      .holds = Holds::rule_and_grid,
                      .keeps_generation = true,
                      .holds_states = true,
                      .recognizes = recognizes_rle,
                      .read = read_rle,
                      .write = write_rle};

}  // namespace vivace::detail::format
