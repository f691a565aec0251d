#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "format/asides.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/pbm.hpp"
#include "pattern/quadtree.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t mirror_bytes(std::uint64_t word) {
  word = (word & 0x0f0f0f0f0f0f0f0f) << 4U | ((word >> 4U) & 0x0f0f0f0f0f0f0f0f);
  word = (word & 0x3333333333333333) << 2U | ((word >> 2U) & 0x3333333333333333);
  return (word & 0x5555555555555555) << 1U | ((word >> 1U) & 0x5555555555555555);
}

Integer parse_coordinate(std::string_view text) {
  Integer value;
  if (text.empty() || value.set_str(std::string(text), 10) != 0) {
    throw InputError("the position must be two whole numbers, as in '# position -5 7'");
  }
  if (bit_length(value) > max_tree_level) {
    throw LimitError(fmt::format("the position is over the limit of 2^{}", max_tree_level - 1));
  }
  return value;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

void take_comment(std::string_view& bytes, PbmHeader& header, CommentReader& comments) {
  const std::string_view line = bytes.substr(0, bytes.find_first_of("\r\n"));
  bytes.remove_prefix(line.size());
  std::string_view value = trim(line.substr(1));
  const std::string_view key = take_word(value);
  // An ordinary comment may begin with one of these words too.
  const bool has_number = value.find_first_of("+-0123456789") == 0;
  if (equals_any_case(key, "rule") && (value.find(' ') == npos || is_file_rule(value))) {
    if (header.rule && !is_same_rule(*header.rule, value)) {
      throw InputError(
          fmt::format("the header states two rules, {} and {}", quote(*header.rule), quote(value)));
    }
    header.rule = value;
  } else if (equals_any_case(key, "generation") && has_number) {
    header.generation = parse_generation(value);
  } else if (equals_any_case(key, "position") && has_number) {
    header.position = {.x = parse_coordinate(take_word(value)), .y = parse_coordinate(value)};
  } else {
    comments.add(line);
  }
}

std::int64_t take_side(std::string_view& bytes, PbmHeader& header, CommentReader& comments) {
  while (!bytes.empty() && !absl::ascii_isdigit(bytes[0])) {
    if (bytes[0] == '#') {
      take_comment(bytes, header, comments);
    } else if (absl::ascii_isspace(bytes[0])) {
      bytes.remove_prefix(1);
    } else {
      throw InputError(fmt::format("unexpected {} in the PBM header", quote(bytes.substr(0, 8))));
    }
  }
  std::int64_t side = 0;
  for (; !bytes.empty() && absl::ascii_isdigit(bytes[0]); bytes.remove_prefix(1)) {
    side = 10 * side + (bytes[0] - '0');
    if (side > Topology::max_side) {
      throw LimitError(fmt::format("a side is over the limit of {} cells", Topology::max_side));
    }
  }
  return side;
}

}  // namespace

bool is_pbm(std::string_view head) {
  return head.size() > 2 && head.starts_with("P4") &&
         (absl::ascii_isspace(head[2]) || head[2] == '#') &&
         trim(head.substr(2)).find_first_of("#0123456789") == 0;
}

PbmHeader take_pbm_header(std::string_view& bytes) {
  if (!is_pbm(bytes)) {
    throw InputError("this is not a binary PBM file, which begins with 'P4'");
  }
  bytes.remove_prefix(2);
  PbmHeader header;
  CommentReader comments(memory_limit());
  header.width = take_side(bytes, header, comments);
  header.height = take_side(bytes, header, comments);
  if (bytes.starts_with('#')) {
    take_comment(bytes, header, comments);
  }
  if (bytes.empty() || !absl::ascii_isspace(bytes[0])) {
    throw InputError("the PBM header is truncated: it needs a width, a height and a line break");
  }
  bytes.remove_prefix(1);
  header.metadata = comments.metadata();
  return header;
}

std::string print_pbm_header(const PbmHeader& header) {
  std::string text = "P4\n";
  if (header.rule) {
    text += fmt::format("# rule {}\n", *header.rule);
  }
  text += fmt::format("# generation {}\n", header.generation.get_str());
  if (header.position) {
    text += fmt::format("# position {} {}\n", header.position->x.get_str(),
                        header.position->y.get_str());
  }
  return text + comment_lines(header.metadata) +
         fmt::format("{} {}\n", header.width, header.height);
}

void require_picture_end(std::string_view rest, bool is_picture, bool ends_in_return) {
  if (is_picture) {
    throw InputError("the file holds several pictures; give each a file of its own");
  }
  // If the header ended in CRLF, the LF was read as pixels, and the byte left over is a real pixel.
  if (!rest.empty() && (rest != "\n" || ends_in_return)) {
    throw InputError("more bytes follow the picture's last row; was it saved as text?");
  }
}

void unpack_pbm_row(std::span<const char> bytes, std::uint64_t* words) {
  if (!bytes.empty()) {
    const std::size_t count = (bytes.size() + 7) / 8;
    words[count - 1] = 0;
    std::memcpy(words, bytes.data(), bytes.size());
    std::transform(words, words + count, words, [](auto word) { return mirror_bytes(word); });
  }
}

void pack_pbm_row(const std::uint64_t* words, std::span<char> bytes) {
  const std::size_t whole = bytes.size() / 8;
  for (std::size_t index = 0; index < whole; ++index) {
    const std::uint64_t word = mirror_bytes(words[index]);
    std::memcpy(bytes.data() + 8 * index, &word, 8);
  }
  if (bytes.size() % 8 != 0) {
    const std::uint64_t word = mirror_bytes(words[whole]);
    std::memcpy(bytes.data() + 8 * whole, &word, bytes.size() % 8);
  }
}

}  // namespace vivace::detail::format
