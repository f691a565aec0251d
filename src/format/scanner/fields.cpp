#include "format/scanner/fields.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "format/scanner/alphabet.hpp"

namespace vivace::detail::format::scanner {
namespace {

bool is_enclosed(std::string_view text, char mark) {
  return text.size() >= 2 && text.front() == mark && text.back() == mark;
}

}  // namespace

bool is_framed(std::string_view line) {
  return is_enclosed(trim(line), '|') && !is_enclosed(line, ' ');
}

std::string_view unframed(std::string_view line) {
  return is_framed(line) ? trim(line).substr(1, trim(line).size() - 2) : line;
}

Fields::Fields(std::string_view row, char separator) : rest_(row), separator_(separator) {
  if (separator == ' ' || separator == list_separator) {
    rest_ = trim(row);
  }
  done_ = rest_.empty();
}

std::size_t Fields::field_length() const {
  std::size_t length = 0;
  if (separator_ == no_separator) {
    for (length = rest_.empty() ? 0 : 1; length < rest_.size() && (rest_[length] & 0xc0) == 0x80;) {
      ++length;  // UTF-8 continues a character with such bytes.
    }
    return length + (rest_.substr(length).starts_with(emoji_style) ? emoji_style.size() : 0);
  }
  const bool is_list = separator_ == list_separator;
  for (char quote = 0; length < rest_.size(); ++length) {
    const char byte = rest_[length];
    if (quote != 0) {
      quote = byte == quote ? '\0' : quote;
    } else if (byte == '"' || (is_list && byte == '\'')) {
      quote = byte;
    } else if (byte == separator_ || (is_list && byte == ',') ||
               ((is_list || separator_ == ' ') && absl::ascii_isspace(byte))) {
      break;
    }
  }
  return length;
}

std::string_view Fields::next() {
  const std::size_t length = field_length();
  quoted_ = rest_.substr(0, length);
  rest_.remove_prefix(length);
  done_ = rest_.empty();
  if (separator_ == ' ' || separator_ == list_separator) {
    rest_ = trim(rest_);
    rest_ = separator_ != ' ' && rest_.starts_with(',') ? trim(rest_.substr(1)) : rest_;
  } else if (separator_ != no_separator && !done_) {
    rest_.remove_prefix(1);
  }
  if (length == 1 && quoted_[0] > ' ') {
    return quoted_;
  }
  quoted_ = trim(quoted_);
  return is_enclosed(quoted_, '"') || is_enclosed(quoted_, '\'')
             ? trim(quoted_.substr(1, quoted_.size() - 2))
             : quoted_;
}

bool is_border(std::string_view line) {
  return is_enclosed(trim(line), '+') && trim(line).find_first_not_of("+-=") == npos;
}

std::string printable_layout(std::string_view text) {
  std::string layout(text);
  std::ranges::replace_if(layout, [](char byte) { return byte == '\f' || byte == '\v'; }, ' ');
  return printable_lines(layout);
}

bool is_empty_row(std::string_view line) { return line.find_first_not_of(" \t\f\v,;|\"") == npos; }

}  // namespace vivace::detail::format::scanner
