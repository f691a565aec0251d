#include "format/comments.hpp"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <string>

#include "format/input.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// Golly reads 10,000 bytes of a line at a time, and would take the rest of a comment for cells.
constexpr std::size_t max_comment_bytes = 8'000;

void append_line(std::string_view tag, std::string_view text, std::string& lines) {
  lines.append(tag).append(text.empty() ? "" : " ").append(text).append("\n");
}

void append_tagged(std::string_view tag, std::string_view text, std::string& lines) {
  if (text.empty()) {
    append_line(tag, text, lines);
  }
  while (!text.empty()) {
    const std::string line = printable(take_line(text));
    std::string_view rest = line;
    while (rest.size() > max_comment_bytes) {
      std::size_t length = max_comment_bytes;
      while ((static_cast<unsigned char>(rest[length]) & 0xc0U) == 0x80U) {
        --length;  // Not within a character.
      }
      append_line(tag, rest.substr(0, length), lines);
      rest.remove_prefix(length);
    }
    append_line(tag, rest, lines);
  }
}

}  // namespace

std::string with_plain_spaces(std::string_view line) {
  return absl::StrReplaceAll({line.data(), line.size()}, {{"\u00a0", " "}, {"\u200b", ""}});
}

bool has_tag(std::string_view line, char letter) {
  return line.size() >= 2 && line[0] == '#' && line[1] == letter && trim(line.substr(2, 1)).empty();
}

bool has_number_tag(std::string_view line, char letter, int count) {
  if (line.size() < 2 || line[0] != '#' || line[1] != letter || has_tag(line, letter)) {
    return has_tag(line, letter);
  }
  std::string_view rest = trim(line.substr(2));
  for (; count > 0 && rest.find_first_of("+-0123456789") == 0; --count) {
    rest = trim(rest.substr(std::min(rest.find_first_not_of("0123456789", 1), rest.size())));
  }
  return count == 0 && rest.empty();
}

void CommentReader::count(std::string_view line) {
  bytes_ += line.size() + 1;
  if (bytes_ > Input::head_bytes) {
    throw LimitError("the comments are over the limit of " + describe_bytes(Input::head_bytes));
  }
}

void CommentReader::add(std::string_view line) {
  count(line);
  // Each comment also costs a std::string, and twice that while the vector grows.
  held_bytes_ += line.size() + 2 * sizeof(std::string);
  require_memory(static_cast<double>(held_bytes_), limit_bytes_, "the list of comments");
  // A no-break space straight after the tag counts as a space. Those in the text are kept.
  constexpr std::size_t tag_bytes = 4;
  const std::string plain = with_plain_spaces(line.substr(0, tag_bytes))
                                .append(line.substr(std::min(tag_bytes, line.size())));
  line = trim(plain);
  const bool is_name = has_tag(line, 'N') || has_tag(line, 'n');
  const bool is_author = has_tag(line, 'O') || has_tag(line, 'o');
  const bool is_tagged =
      is_name || is_author || has_tag(line, 'C') || has_tag(line, 'c') || has_tag(line, 'D');
  line.remove_prefix(is_tagged ? 2 : 1);
  if (is_name && metadata_.name.empty()) {
    metadata_.name = valid_utf8(trim(line));
  } else if (is_author && metadata_.author.empty()) {
    metadata_.author = valid_utf8(trim(line));
  } else {
    // Further indentation belongs to the comment, which may be a table or a drawing.
    metadata_.comments.push_back(valid_utf8(line.substr(line.starts_with(' ') ? 1 : 0)));
  }
}

void CommentReader::add_text(std::string_view line) { add("#C " + std::string(line)); }

Integer parse_generation(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError("the generation must be a whole number, not " + quote(text));
  }
  return Integer(std::string(text), 10);
}

std::string comment_lines(const Metadata& metadata, const CommentTags& tags) {
  std::string lines;
  if (!metadata.name.empty()) {
    append_tagged(tags.name, metadata.name, lines);
  }
  if (!metadata.author.empty()) {
    append_tagged(tags.author, metadata.author, lines);
  }
  for (const std::string& comment : metadata.comments) {
    append_tagged(tags.comment, comment, lines);
  }
  return lines;
}

}  // namespace vivace::detail::format
