#include "format/scanner/fields.hpp"

#include <absl/strings/ascii.h>

#include <array>

#include "format/scanner/alphabet.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

constexpr std::array<std::string_view, 2> web_blanks{"\u00a0", "\u200b"};

bool is_enclosed(std::string_view text, char mark) {
  return text.size() >= 2 && text.front() == mark && text.back() == mark;
}

}  // namespace

std::string_view unpadded(std::string_view text) {
  for (std::size_t size = npos; size != text.size();) {
    text = trim(text);
    size = text.size();
    if (size == 0 || (absl::ascii_isascii(text.front()) && absl::ascii_isascii(text.back()))) {
      break;
    }
    for (const std::string_view blank : web_blanks) {
      text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
      text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
    }
  }
  return text;
}

bool is_framed(std::string_view line) { return is_enclosed(trim(line), '|'); }

std::string_view unframed(std::string_view line) {
  return is_framed(line) ? trim(line).substr(1, trim(line).size() - 2) : line;
}

std::size_t web_blank_length(std::string_view text) {
  for (const std::string_view blank : web_blanks) {
    if (text.starts_with(blank)) {
      return blank.size();
    }
  }
  return 0;
}

Fields::Fields(std::string_view row, char separator) : rest_(row), separator_(separator) {
  if (separator == ' ' || separator == list_separator) {
    rest_ = unpadded(row);
  }
  done_ = rest_.empty();
}

std::size_t Fields::field_length() const {
  std::size_t length = 0;
  if (separator_ == no_separator) {
    for (++length; length < rest_.size() && (rest_[length] & 0xc0) == 0x80;) {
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
               ((is_list || separator_ == ' ') &&
                (absl::ascii_isascii(byte) ? absl::ascii_isspace(byte)
                                           : web_blank_length(rest_.substr(length)) != 0))) {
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
    rest_ = unpadded(rest_);
    rest_ = separator_ != ' ' && rest_.starts_with(',') ? unpadded(rest_.substr(1)) : rest_;
  } else if (separator_ != no_separator && !done_) {
    rest_.remove_prefix(1);
  }
  if (length == 1 && quoted_[0] > ' ') {
    return quoted_;
  }
  quoted_ = unpadded(quoted_);
  return is_enclosed(quoted_, '"') || is_enclosed(quoted_, '\'')
             ? unpadded(quoted_.substr(1, quoted_.size() - 2))
             : quoted_;
}

bool is_border(std::string_view line) {
  return is_enclosed(trim(line), '+') && trim(line).find_first_not_of("+-=") == npos;
}

bool is_empty_row(std::string_view line) { return line.find_first_not_of(" \t\f\v,;|\"") == npos; }

}  // namespace vivace::detail
