#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "format/asides.hpp"
#include "format/rle.hpp"
#include "format/scanner/literal.hpp"
#include "pattern/quadtree.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view blanks = " \t";

/// Golly's rules have under 2,000 characters. The limit is needed because the body may follow on
/// the header's line.
constexpr std::size_t header_bytes = 4096;

bool contains_any(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != npos;
}

/// Removes, and returns, the leading bytes of `text` that are among `bytes`.
std::string_view take_any(std::string_view& text, std::string_view bytes) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(bytes));
  text.remove_prefix(taken.size());
  return taken;
}

/// Web pages leave no-break spaces in what is copied from them.
void skip_blanks(std::string_view& text) {
  while (!take_any(text, blanks).empty() || take_prefix(text, "\xc2\xa0")) {
  }
}

/// Removes `key =`, with any separator before it, if `text` starts with that.
bool take_key(std::string_view& text, std::string_view key) {
  std::string_view rest = text;
  skip_blanks(rest);
  take_any(rest, ",;");
  skip_blanks(rest);
  if (!take_prefix(rest, key)) {
    return false;
  }
  skip_blanks(rest);
  if (!take_prefix(rest, "=")) {
    return false;
  }
  skip_blanks(rest);
  text = rest;
  return true;
}

/// A line without its indentation, or what a forum or Markdown puts before code.
std::string_view undecorated(std::string_view line) {
  for (const std::string_view decoration : {"code:", "select all", "[code]", "<pre>"}) {
    skip_blanks(line);
    take_prefix(line, decoration);
  }
  skip_blanks(line);
  take_any(line, "`");
  return line;
}

// `x = [[0, 1]]` is a matrix in a program.
bool is_header(std::string_view line) {
  std::string_view rest = line;
  return take_key(rest, "x") && scanner::find_opening(line) == npos;
}

bool has_rle_header(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.find('=') != npos && is_header(undecorated(line))) {
      return true;
    }
  }
  return false;
}

/// Where a comment's LifeViewer script ends, if a header follows it on the same line.
std::size_t end_of_script(std::string_view line) {
  const std::size_t close = line.starts_with('#') ? line.rfind("]]") : npos;
  return close != npos && is_header(line.substr(close + 2)) ? close + 2 : npos;
}

/// The word before `=`, if `text` goes on with one.
std::string_view key_at(std::string_view text) {
  take_any(text, ",; \t");
  const std::string_view key(text.begin(), std::ranges::find_if_not(text, absl::ascii_isalpha));
  return take_key(text, key) ? key : std::string_view();
}

/// Whether a line opens a LifeViewer script, as `[[ ZOOM 8 ]]` does and `[[ 0, 1 ]]` does not.
bool opens_script(std::string_view line) {
  if (!take_prefix(line, "[[")) {
    return false;
  }
  return line.empty() ||
         (!take_any(line, blanks).empty() && (line.empty() || absl::ascii_isalpha(line.front())));
}

/// The first line that is neither blank, a comment nor a script.
std::string_view first_content(std::string_view text) {
  while (!text.empty()) {
    const std::string_view rest = text;
    const std::string_view line = undecorated(take_line(text));
    if (const std::size_t close = opens_script(line) ? rest.find("]]") : npos; close != npos) {
      text = rest.substr(close + 2);
    } else if (!line.empty() && !line.starts_with('#')) {
      return line;
    }
  }
  return {};
}

/// Whether a line is the start of a body, rather than prose, a picture or a row of a matrix.
bool is_body(std::string_view line) {
  const std::string_view items = take_any(line, "0123456789boBO$.Axyz \t");
  if (contains_any(items, "$")) {
    return contains_any(items, "boBOA") || line.starts_with('!');
  }
  // No count begins with 0, as a run of dead cells does in a row of `0` and `O`.
  const auto is_before_zero = [](char one, char next) {
    return !absl::ascii_isdigit(one) && next == '0';
  };
  const bool has_zero =
      items.starts_with('0') || std::ranges::adjacent_find(items, is_before_zero) != items.end();
  return !has_zero && contains_any(items, "boO") && !contains_any(items, ".Axyz") &&
         (line.starts_with('!') || (line.empty() && contains_any(items, decimal_digits)));
}

std::int64_t take_side(std::string_view& text, std::string_view key) {
  const bool has_key = take_key(text, key);
  const std::string_view number = take_any(text, decimal_digits);
  if (!has_key || number.empty() ||
      (text.size() > 1 && text[0] == '.' && contains_any(text.substr(1, 1), decimal_digits))) {
    throw InputError(
        fmt::format("the header needs '{} =' and a whole number, as in 'x = 3, y = 3'", key));
  }
  std::int64_t side = 0;
  if (std::from_chars(number.data(), number.data() + number.size(), side).ec != std::errc() ||
      side > max_span) {
    throw LimitError(fmt::format("the size {} is over the limit of 2^61", quote(number)));
  }
  return side;
}

/// Whether a word that follows part of a rule is the body or a comment, rather than more of the
/// rule.
bool ends_rule(std::string_view word) {
  return word.starts_with('#') || contains_any(word, "$!") ||
         (word.find_first_not_of("0123456789bo.") == npos &&
          (contains_any(word, "o.") || word.ends_with('b')));
}

/// A rule may have blanks in it (`B36 / S23`), and the body may follow it.
std::string take_rule(std::string_view& text) {
  std::string rule;
  for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    if (!rule.empty() && (ends_rule(word) || !key_at(text).empty())) {
      break;
    }
    if (!rule.empty() && absl::ascii_isdigit(rule.back()) && absl::ascii_isdigit(word.front())) {
      throw InputError(fmt::format("{} could belong to the rule or to the cells", quote(word)));
    }
    rule += word;
    text.remove_prefix(word.size());
  }
  if (rule.ends_with(',') || rule.ends_with(';')) {
    rule.pop_back();
  }
  return rule;
}

Integer take_integer(std::string_view& text, std::string_view key, bool is_signed) {
  const bool negative = is_signed && take_prefix(text, "-");
  const std::string_view number = take_any(text, decimal_digits);
  if (number.empty()) {
    throw InputError(fmt::format("#CXRLE has an invalid {}; it looks like 'Pos=-5,7 Gen=12'", key));
  }
  const Integer magnitude(std::string(number), 10);
  return negative ? Integer(-magnitude) : magnitude;
}

class HeaderReader {
 public:
  HeaderReader(Input& input, CommentReader& comments, const Context& context)
      : input_(&input), comments_(&comments), context_(context) {
    header_.rule = FileRule::unstated(context);
  }

  RleHeader read() && {
    const std::string_view head = input_->look_ahead();
    const std::string_view first = first_content(head);
    // Whatever precedes a header is prose, unless it is plainly a pattern itself.
    expects_header_ = has_rle_header(head) && !(is_body(first) && contains_any(first, "$"));
    while (input_->peek() != Input::end && read_line()) {
    }
    return std::move(header_);
  }

 private:
  /// Returns false when the body is reached.
  bool read_line() {
    const std::string_view whole = input_->peek_line();
    const std::string_view line = undecorated(whole);
    input_->skip(whole.size() - line.size());
    if (line.empty() && !whole.empty()) {
      return true;  // A long run of blanks may fill the look-ahead and still have cells after it.
    }
    const bool awaits_header = expects_header_ && !header_.size;
    if (const std::size_t end = end_of_script(line);
        end != npos && !expects_header_ && !header_.size) {
      read_comment(line.substr(0, end));
      input_->skip(end);
      read_header_line(line.substr(end, header_bytes));
    } else if (line.starts_with("[[") && !awaits_header) {
      read_script();
    } else if (line.starts_with('#')) {
      read_comment(line);
      input_->skip_line();
    } else if (awaits_header && is_header(line)) {
      read_header_line(line.substr(0, header_bytes));
    } else if (line.empty() || is_fence(trim(whole))) {
      input_->skip_line();
    } else if (awaits_header) {
      comments_->add_text(line);
      input_->skip_line();
    } else {
      return false;
    }
    return true;
  }

  void read_comment(std::string_view written) {
    const std::string plain = with_plain_spaces(written);
    const std::string_view line = plain;
    if (std::string_view rest = line; take_prefix(rest, "#CXRLE")) {
      if (after_comment_) {
        notice_once("a #CXRLE line below other comments is only a comment, as in Golly");
        comments_->add_text(line);
      } else {
        read_extension(rest);
      }
      return;
    }
    after_comment_ = true;
    if (const auto rule = tagged_rule(line, 'r'); rule && !header_has_rule_) {
      if (header_.states_rule) {
        require_same_rule(stated_rule_, *rule, context_);
      }
      state_rule(*rule);
      return;
    }
    if (has_number_tag(line, 'P', 2) ||
        (has_number_tag(line, 'R', 2) && !is_file_rule(line.substr(2)))) {
      notice_once("#P and #R lines are only comments in RLE, as in Golly");
    }
    add_rle_comment(written, *comments_);
  }

  void state_rule(std::string_view text) {
    header_.rule = await_file_rule(text, *input_, context_);
    header_.states_rule = true;
    stated_rule_ = trim(text);
  }

  void notice_once(std::string_view message) {
    if (!std::exchange(has_noticed_, true)) {
      context_.notice(message);
    }
  }

  bool skip_unknown_key(std::string_view& text) {
    const std::string_view key = key_at(text);
    if (key.empty() || !take_key(text, key)) {
      return false;
    }
    // A value may have blanks and commas, so it lasts until the next key.
    std::string_view value = text;
    while (!text.empty() && (!contains_any(text.substr(0, 1), ",; \t") || key_at(text).empty())) {
      if (take_any(text, ",; \t").empty()) {
        text.remove_prefix(1);
      }
    }
    value.remove_suffix(text.size());
    if (contains_any(value, "$!")) {
      throw InputError(fmt::format("cells cannot be told from the value of {}", quote(key)));
    }
    if (!std::exchange(has_unknown_key_, true)) {
      context_.notice(fmt::format("unknown keys, such as {}, are only comments", quote(key)));
    }
    comments_->add_text(fmt::format("{} = {}", key, value));
    return true;
  }

  /// A LifeViewer script, which may take several lines, is kept as comments.
  void read_script() {
    for (bool is_closed = false; !is_closed && input_->peek() != Input::end;) {
      const std::string_view line = input_->peek_line();
      const std::size_t close = line.rfind("]]");
      is_closed = close != npos;
      if (is_closed && is_body(line.substr(close + 2))) {
        comments_->add_text(line.substr(0, close + 2));
        input_->skip(close + 2);
      } else {
        comments_->add_text(line);
        input_->skip_line();
      }
    }
  }

  void read_extension(std::string_view text) {
    for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
      if (take_key(text, "Pos")) {
        RleHeader::Point point{.x = take_integer(text, "Pos", true)};
        take_any(text, ", \t");
        point.y = take_integer(text, "Pos", true);
        if (std::max(bit_length(point.x), bit_length(point.y)) > max_tree_level) {
          throw LimitError(fmt::format("Pos is over the limit of 2^{}", max_tree_level - 1));
        }
        header_.position = std::move(point);
      } else if (take_key(text, "Gen")) {
        header_.generation = take_integer(text, "Gen", false);
      } else if (!skip_unknown_key(text)) {
        throw InputError(fmt::format("unexpected {} in the #CXRLE line", quote(text)));
      }
    }
  }

  /// The header's rule overrides a `#r` line.
  void read_header_rule(const std::string& rule) {
    if (header_has_rule_) {
      require_same_rule(stated_rule_, rule, context_);
    } else if (header_.states_rule && !is_same_rule(stated_rule_, rule)) {
      comments_->add_text("#r " + stated_rule_);
    }
    state_rule(rule);
    header_has_rule_ = true;
  }

  void read_header_line(std::string_view line) {
    // A no-break space is two bytes, so it becomes two blanks to keep the offsets right.
    const std::string plain = absl::StrReplaceAll(std::string(line), {{"\xc2\xa0", "  "}});
    std::string_view text = plain;
    header_.size = {.width = take_side(text, "x"), .height = take_side(text, "y")};
    for (bool has_key = true; has_key;) {
      if (take_key(text, "rule")) {
        read_header_rule(take_rule(text));
      } else {
        has_key = skip_unknown_key(text);
      }
    }
    take_any(text, ",; \t");
    after_comment_ = true;
    input_->skip(plain.size() - text.size());
  }

  Input* input_;
  CommentReader* comments_;
  Context context_;
  RleHeader header_;
  std::string stated_rule_;
  bool expects_header_ = false;
  bool after_comment_ = false;
  bool header_has_rule_ = false;
  bool has_noticed_ = false;
  bool has_unknown_key_ = false;
};

}  // namespace

RleHeader::Point RleHeader::origin() const {
  if (position) {
    return *position;
  }
  const Topology& topology = rule.topology;
  if (!size || topology == Topology()) {
    return {};
  }
  const auto fits = [](std::int64_t side, std::int64_t room) {
    return side > 0 && (room == 0 || side <= room);
  };
  if (fits(size->width, topology.width()) && fits(size->height, topology.height())) {
    return {-(size->width / 2), -(size->height / 2)};
  }
  return {-(topology.width() / 2), -(topology.height() / 2)};
}

void add_rle_comment(std::string_view line, CommentReader& comments) {
  if (has_number_tag(line, 'P', 2) || has_number_tag(line, 'R', 2) || tagged_rule(line, 'R') ||
      tagged_rule(line, 'r')) {
    comments.add_text(line);
  } else {
    comments.add(line);
  }
}

bool has_rle_size(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = undecorated(take_line(text));
    if (take_key(line, "x") && !take_any(line, decimal_digits).empty() && take_key(line, "y")) {
      return true;
    }
  }
  return false;
}

bool recognizes_rle(std::string_view head) {
  return is_body(first_content(head)) || has_rle_header(head);
}

bool is_body_with_states(std::string_view head) {
  std::string_view line = first_content(head);
  const std::string_view items = take_any(line, "0123456789$.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy");
  return !items.empty() && (trim(line) == "!" || (line.empty() && contains_any(items, "$")));
}

RleHeader read_rle_header(Input& input, CommentReader& comments, const Context& context) {
  return HeaderReader(input, comments, context).read();
}

}  // namespace vivace::detail::format
