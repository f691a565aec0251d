// Name, author and comments as `#N`, `#O` and `#C` lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "vivace/pattern.hpp"

namespace vivace::detail::format {

class CommentReader {
 public:
  explicit CommentReader(std::size_t limit_bytes) : limit_bytes_(limit_bytes) {}

  /// Takes a line that starts with `#`. Throws LimitError once the comments pass their limit,
  /// or the memory limit.
  void add(std::string_view line);

  /// The same for a line that has no tag, such as prose around a pattern. All of it is kept.
  void add_text(std::string_view line);

  /// Counts a line towards the limit on comments, without keeping the line.
  void count(std::string_view line);

  [[nodiscard]] const Metadata& metadata() const { return metadata_; }

 private:
  Metadata metadata_;
  std::size_t limit_bytes_;
  std::size_t held_bytes_ = 0;
  std::size_t bytes_ = 0;
};

/// Turns no-break spaces into spaces, and removes zero-width spaces. Text from web pages has both.
std::string with_plain_spaces(std::string_view line);

/// Whether `line` is `#`, `letter`, and then a blank or nothing.
bool has_tag(std::string_view line, char letter);

/// Like `has_tag`, but also true if exactly `count` numbers follow the tag with no blank before
/// them. So `#P-2 -1` has the tag, and `#P30 gun` does not.
bool has_number_tag(std::string_view line, char letter, int count);

/// Throws InputError unless `text` is a whole number.
Integer parse_generation(std::string_view text);

struct CommentTags {
  std::string_view name = "#N";
  std::string_view author = "#O";
  std::string_view comment = "#C";
};

/// Writes the metadata as tagged lines. Line breaks in the text start new tagged lines, so the text
/// can never be read back as cells.
std::string comment_lines(const Metadata& metadata, const CommentTags& tags = {});

}  // namespace vivace::detail::format
