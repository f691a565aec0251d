// Nested lists as programs print or hold them, which are JSON but for a few habits. Code that could
// change the cells, such as `* 3` or `.T`, is never skipped.
#pragma once

#include <absl/strings/ascii.h>

#include <cstddef>
#include <string_view>

namespace vivace::detail {

/// The length of what comes before a list in `line`: `board = `, `np.array(`, or both. Otherwise 0.
std::size_t opening_length(std::string_view line);

/// The length of what ends that statement at the start of `text`: `, dtype=uint8)` or `;`.
std::size_t closing_length(std::string_view text);

/// Turns near-JSON into JSON: `[[True False] [1. 0.],]` becomes `[[true ,false] ,[1.0 ,0.0] ]`.
/// A comma after a value is always dropped, and one is put before each value that follows another.
class Mender {
 public:
  /// What the parser should see, when `byte` is next in the input.
  [[nodiscard]] char show(char byte) const {
    if (const char missing = missing_before(byte); missing != 0) {
      return missing;
    }
    if (byte == ',') {
      return value_ended_ && !comma_seen_ ? ' ' : '?';
    }
    return byte == 0 ? '?' : absl::ascii_tolower(byte);  // The parser takes a zero for the end.
  }

  /// The parser has taken `show(byte)`. Returns whether that used up `byte`.
  bool take(char byte) {
    const bool is_inserted = missing_before(byte) != 0;
    last_ = show(byte);
    if (absl::ascii_isspace(last_)) {
      comma_seen_ = comma_seen_ || byte == ',';
    } else {
      value_ended_ = last_ == ']' || absl::ascii_isalnum(last_);
      comma_seen_ = false;
    }
    return !is_inserted;
  }

  /// Whether the next byte would not be inside a value.
  [[nodiscard]] bool is_between_values() const {
    return last_ == '[' || last_ == ']' || absl::ascii_isspace(last_);
  }

 private:
  [[nodiscard]] char missing_before(char byte) const {
    if (last_ == '.' && !absl::ascii_isdigit(byte)) {
      return '0';
    }
    const bool is_apart = last_ == ']' || absl::ascii_isspace(last_);
    const bool begins_value = byte != ']' && byte != ',' && !absl::ascii_isspace(byte);
    return value_ended_ && is_apart && begins_value ? ',' : 0;
  }

  char last_ = 0;
  bool value_ended_ = false;
  bool comma_seen_ = false;
};

}  // namespace vivace::detail
