// Run-length encoding: comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as
// `bo$2bo$3o!`. rle_header.cpp reads what precedes the body, and rle_reader.cpp the body.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format/codec.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"

namespace vivace::detail {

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

/// Takes a line that starts with `#`. One such as `#P 5 5`, which Golly does not heed where it
/// stands, keeps its tag.
void add_rle_comment(std::string_view line, CommentReader& comments);

/// Whether a line of `text` begins with both sides of a header.
bool has_rle_size(std::string_view text);

bool recognizes_rle(std::string_view head);

/// Whether it begins with the letters of states, which only a rule can tell from prose.
bool is_body_with_states(std::string_view head);

/// Leaves the cursor at the body.
RleHeader read_rle_header(Input& input, CommentReader& comments, const Context& context);

void write_rle(const Pattern& pattern, const Dialect* dialect, Output& output,
               const Context& context);

}  // namespace vivace::detail
