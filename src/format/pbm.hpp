// Binary PBM (P4): a text header, then rows of whole bytes, with the western cell in the high bit.
// Rows lie at known offsets, so several processes can read or write their own parts of one file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/live_color.hpp"
#include "support/integer.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::format {

struct PbmHeader {
  struct Point {
    Integer x{};
    Integer y{};
  };

  [[nodiscard]] std::int64_t row_bytes() const { return ceil_divide(width, 8); }

  std::int64_t width = 0;
  std::int64_t height = 0;
  /// From `# rule B3/S23:T64,64`. Without one, the picture is a matrix with dead edges.
  std::optional<std::string> rule{};
  /// From `# generation N`.
  Integer generation{};
  /// From `# position X Y`: the top-left cell, where the picture is not a whole grid.
  std::optional<Point> position{};
  Metadata metadata{};
};

/// Whether a file that begins with `head` is a P4 picture.
bool is_pbm(std::string_view head);

/// Removes the header from `bytes`, the start of a file. Throws InputError or LimitError.
PbmHeader take_pbm_header(std::string_view& bytes);

std::string print_pbm_header(const PbmHeader& header);

/// In PBM a set bit is black, and is usually alive. In a file with the `# rule` comment, which
/// Vivace writes, it is certainly alive.
inline Shades pbm_shades(bool has_rule = false) {
  return {.set = {"black"},
          .unset = {"white"},
          .known = has_rule ? std::optional(true) : std::nullopt,
          .is_set_usual = true};
}

/// Throws InputError unless `rest`, the bytes after a Netpbm picture's rows, is at most a line
/// break. `is_picture` says whether `rest` begins another picture. `ends_in_return` says whether
/// the header ended with a carriage return.
void require_picture_end(std::string_view rest, bool is_picture, bool ends_in_return);

/// Converts the bytes of a row to RowSource's layout. It writes a word for every eight bytes,
/// rounded up. The padding in the row's last byte is copied too.
void unpack_pbm_row(std::span<const char> bytes, std::uint64_t* words);

/// The inverse: fills `bytes` from `words`.
void pack_pbm_row(const std::uint64_t* words, std::span<char> bytes);

}  // namespace vivace::detail::format
