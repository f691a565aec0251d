#include "support/text.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <md5.h>
#include <sha2.h>
#include <utf8.h>

#include <cstddef>

#include "vivace/error.hpp"

namespace vivace::detail::inline support {

std::string valid_utf8(std::string_view bytes) { return utf8::replace_invalid(std::string(bytes)); }

namespace {

std::string escaped(std::string_view bytes, std::string_view kept) {
  const std::string text = valid_utf8(bytes);
  std::string result;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    // U+0080 to U+009F are controls too; UTF-8 spells them C2 80 to C2 9F.
    if (byte == 0xc2 && static_cast<unsigned char>(text[index + 1]) < 0xa0) {
      ++index;
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[index]));
    } else if ((byte < ' ' && kept.find(text[index]) == npos) || byte == 0x7f) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[index];
    }
  }
  return result;
}

}  // namespace

// Without a byte order mark, UTF-16 shows as a zero in every other byte.
bool is_utf16(std::string_view start) {
  const auto zero_at = [&](std::size_t index) { return index < start.size() && start[index] == 0; };
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
         (zero_at(0) != zero_at(1) && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3));
}

void refuse_utf16(std::string_view start, std::string_view name) {
  if (is_utf16(start)) {
    throw InputError(printable(name) + " is UTF-16; save the file as UTF-8");
  }
}

std::string printable(std::string_view bytes) { return escaped(bytes, "\t"); }

std::string printable_lines(std::string_view bytes) { return escaped(bytes, "\t\n"); }

std::string quote(std::string_view bytes) {
  constexpr std::size_t most = 60;  // Leaves room for the rest of a message on a line or two.
  return fmt::format("'{}{}'", printable(bytes.substr(0, most)), bytes.size() > most ? "..." : "");
}

std::string_view trim(std::string_view text) {
  const auto trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

bool equals_any_case(std::string_view left, std::string_view right) {
  return left.size() == right.size() && starts_with_any_case(left, right);
}

bool starts_with_any_case(std::string_view text, std::string_view start) {
  return absl::StartsWithIgnoreCase({text.data(), text.size()}, {start.data(), start.size()});
}

std::array<std::uint8_t, 32> sha256_of(std::string_view text) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA2_CTX context;
  SHA256Init(&context);
  SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  SHA256Final(digest.data(), &context);
  return digest;
}

std::string md5_of(std::string_view text) {
  std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
  MD5_CTX context;
  MD5Init(&context);
  MD5Update(&context, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  MD5Final(digest.data(), &context);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace vivace::detail::inline support
