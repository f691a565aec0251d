// Run-length encoding: comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as
// `bo$2bo$3o!`. rle_header.cpp reads what precedes the body, and rle_reader.cpp the body.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format/codec.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"

namespace vivace::detail::format {

struct RleHeader {
  struct Size {
    std::int64_t width = 0;
    std::int64_t height = 0;
  };
  struct Point {
    Integer x{};
    Integer y{};
  };

  /// Where the body's first cell goes, by Golly's conventions.
  [[nodiscard]] Point origin() const;

  std::optional<Size> size;  // Nothing without a header line.
  std::optional<Point> position;
  Integer generation;
  FileRule rule;
  bool states_rule = false;
};

/// Adds a line that starts with `#` to the comments. A line such as `#P 5 5`, which Golly ignores
/// in RLE, is kept with its tag.
void add_rle_comment(std::string_view line, CommentReader& comments);

/// Whether a line of `text` begins like `x = 3, y =`.
bool has_rle_size(std::string_view text);

bool recognizes_rle(std::string_view head);

/// Whether `head` begins with a body in the letters of states, such as `2.A$3B!`. That could also
/// be prose, so ask only if the caller's rule has more than two states.
bool is_body_with_states(std::string_view head);

/// Leaves the cursor at the body.
RleHeader read_rle_header(Input& input, CommentReader& comments, const Context& context);

void write_rle(const Pattern& pattern, const Dialect* dialect, Output& output,
               const Context& context);

}  // namespace vivace::detail::format
