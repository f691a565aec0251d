// Users' text, made safe to keep and to show.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace vivace::detail::inline support {

constexpr std::size_t npos = std::string_view::npos;

/// `bytes`, with U+FFFD in place of whatever is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// Whether text that begins with these bytes is UTF-16. Four bytes are enough.
bool is_utf16(std::string_view start);

/// Throws InputError about the file `name` if so.
void refuse_utf16(std::string_view start, std::string_view name);

/// One line of UTF-8 that is safe to print. Control characters other than tab become escapes such
/// as `\x1b`.
std::string printable(std::string_view bytes);

/// The same for each line of some text.
std::string printable_lines(std::string_view bytes);

/// For messages: printable, in single quotes, and cut short if long.
std::string quote(std::string_view bytes);

// Debian's Abseil has a string_view of its own; these take and return the standard one.

/// Without ASCII white space at either end.
std::string_view trim(std::string_view text);

bool equals_any_case(std::string_view left, std::string_view right);

bool starts_with_any_case(std::string_view text, std::string_view start);

/// Removes `start`, in any letter case, if `text` begins with it. Returns whether it did.
inline bool take_prefix(std::string_view& text, std::string_view start) {
  const bool found = starts_with_any_case(text, start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

std::array<std::uint8_t, 32> sha256_of(std::string_view text);

/// In lower-case hexadecimal.
std::string md5_of(std::string_view text);

}  // namespace vivace::detail::inline support
