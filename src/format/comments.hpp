// Name, author and comments as `#N`, `#O` and `#C` lines.
#pragma once

#include <cstddef>
#include <string_view>

#include "format/output.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

class CommentReader {
 public:
  /// Takes a line that starts with `#`. Throws LimitError once the comments pass their limit.
  void add(std::string_view line);

  /// Counts a line against that limit without keeping it.
  void count(std::string_view line);

  [[nodiscard]] const Metadata& metadata() const { return metadata_; }

 private:
  Metadata metadata_;
  std::size_t bytes_ = 0;
};

/// Whether `line` is `#`, `letter`, and then a blank or nothing.
bool has_tag(std::string_view line, char letter);

/// Throws InputError unless `text` is a whole number.
Integer parse_generation(std::string_view text);

/// Whatever the text holds, every line written is a comment.
void write_comments(const Metadata& metadata, Output& output);

}  // namespace vivace::detail
