#pragma once

#include <absl/functional/function_ref.h>
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "format/source.hpp"

namespace vivace::detail::format {

/// A cursor in a stream of text. CR, LF and CRLF all appear as `\n`, and so does the CRCRLF of a
/// file that was converted twice. A binary format passes unchanged.
///
/// A view that a call returns is valid until the next call other than `skip`.
class Input {
 public:
  static constexpr int end = -1;

  /// How much of a file is read to recognise its format. No more text than this may precede a
  /// pattern.
  static constexpr std::size_t head_bytes = std::size_t{4} << 20U;

  /// The limit after decompression: twice the largest matrix that we write.
  static constexpr std::uint64_t max_bytes = std::uint64_t{16} << 30U;

  /// An endless input is a stream that may never end. Only the length of its lines is limited.
  Input(ByteSource source, std::size_t limit_bytes, bool is_endless = false);

  /// Whether the bytes pass unchanged.
  bool is_binary() { return peek() != end && is_binary_; }

  /// Like `is_binary`, but reads no more input.
  [[nodiscard]] bool was_binary() const { return is_binary_; }

  /// The byte at the cursor, or `end`.
  int peek() {
    return cursor_ < buffer_.size() || refill() ? static_cast<unsigned char>(buffer_[cursor_])
                                                : end;
  }

  /// As `peek`, and moves past it.
  int get() {
    const int byte = peek();
    cursor_ += byte == end ? 0 : 1;
    return byte;
  }

  /// The next `count` bytes, or all that are left.
  std::string_view look_ahead(std::size_t count = head_bytes);

  /// The rest of the line, without its `\n`. It is cut at `most` bytes, which must be a power of
  /// two.
  std::string_view peek_line(std::size_t most = head_bytes);

  /// The text from the cursor up to and including the first of `stops`, or all that is left. The
  /// search begins `from` bytes after the cursor, and does not wait for input beyond the stop.
  /// Throws LimitError at 64 MiB.
  std::string_view peek_through(std::string_view stops, std::size_t from = 0);

  /// The same, for a row in brackets. The limit of 64 MiB applies only to an endless input.
  std::string_view peek_row_through(std::string_view stops, std::size_t from);

  /// What has been read beyond the cursor.
  [[nodiscard]] std::string_view buffered() const {
    return std::string_view(buffer_).substr(cursor_);
  }

  [[nodiscard]] bool is_endless() const { return is_endless_; }

  /// Moves past bytes that have been looked at.
  void skip(std::size_t count) { cursor_ += count; }

  /// Moves past the next `\n`.
  void skip_line();

  /// Moves past white space, line breaks included.
  void skip_space();

  /// Moves to the end, where a gzip stream has its checksum.
  void skip_rest();

  /// Notes that a code block has been opened, so that the next fence ends the pattern.
  void enter_code_block() { in_code_block_ = true; }
  [[nodiscard]] bool in_code_block() const { return in_code_block_; }

  /// The cursor's line, from 1. It is counted on demand, for messages.
  [[nodiscard]] std::int64_t line() const;

  /// Makes `line()` return an earlier line, for an error that was noticed late. 0 undoes this.
  void blame(std::int64_t line) { blamed_line_ = line; }

 private:
  bool refill();
  std::string_view find_stop(std::string_view stops, std::size_t from, bool is_limited);
  std::size_t read_chunk(std::span<char> chunk);
  void check_text(std::string_view chunk);
  void append(std::string_view bytes);

  ByteSource source_;
  std::string buffer_;
  std::string chunk_;
  std::size_t cursor_ = 0;
  std::int64_t dropped_lines_ = 0;
  std::int64_t blamed_line_ = 0;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t blank_bytes_ = 0;
  int held_returns_ = 0;  // The CRs at the end of the last chunk, which a LF may yet follow.
  std::size_t limit_bytes_;
  bool is_endless_;
  bool is_binary_ = false;
  bool in_code_block_ = false;
  bool exhausted_ = false;
};

/// Moves past a byte order mark. Throws InputError, saying what the input is instead, if it is
/// empty, UTF-16, a picture, an archive, a web page or otherwise not plain text.
void require_text(Input& input);

/// Runs `work`, and puts `place()` before the message of any fault in the input.
auto located(auto place, auto work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place(), error.what()));
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", place(), error.what()));
  }
}

/// Removes the first line from `text`, and returns it without its `\n`.
std::string_view take_line(std::string_view& text);

/// Visits the remaining lines, up to the end of a code block, with the cursor on each in turn.
/// Throws LimitError for a line of 64 MiB.
void for_each_line(Input& input, absl::FunctionRef<void(std::string_view line)> visit);

/// Whether a line opens or closes a code block, in Markdown, on a forum, or as a Python string.
inline bool is_fence(std::string_view line) {
  return line.starts_with("```") || line.starts_with("~~~") || line == "[code]" ||
         line == "[/code]" || line == "Code: Select all" || line == R"(""")" ||
         line.ends_with(R"(= """)");
}

}  // namespace vivace::detail::format
