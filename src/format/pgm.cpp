// Netpbm's grey pictures, in bytes (P5) or in text (P2), and its two-colour ones in text (P1).
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "format/two_colors.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

// A title such as `P2` above a table has no such header after it.
bool recognizes_pgm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || std::string_view("125").find(head[1]) == npos ||
      !absl::ascii_isspace(head[2])) {
    return false;
  }
  for (head = trim(head.substr(2)); head.starts_with('#'); head = trim(head)) {
    take_line(head);
  }
  const std::size_t gap = head.find_first_not_of("0123456789");
  return head.find_first_of("123456789") == 0 && gap != npos && absl::ascii_isspace(head[gap]) &&
         trim(head.substr(gap)).find_first_of("123456789#") == 0;
}

// Past white space and comments. The pixels of P1 need nothing between them.
std::int64_t take_number(Input& input, int most_digits = 18) {
  for (input.skip_space(); input.peek() == '#'; input.skip_space()) {
    input.skip_line();
  }
  if (input.peek() < '0' || input.peek() > '9') {
    throw InputError(input.peek() == Input::end
                         ? "the picture is truncated"
                         : fmt::format("unexpected {} in the picture", quote(input.look_ahead(8))));
  }
  std::int64_t value = 0;
  for (; most_digits > 0 && input.peek() >= '0' && input.peek() <= '9'; --most_digits) {
    value = 10 * value + (input.get() - '0');
  }
  return value;
}

std::int64_t take_byte(Input& input) {
  if (input.peek() == Input::end) {
    throw InputError("the picture is truncated");
  }
  return input.get();
}

std::int64_t take_grey(Input& input, int kind, std::int64_t full) {
  if (kind != '5') {
    return take_number(input, kind == '1' ? 1 : 18);
  }
  const std::int64_t first = take_byte(input);
  return full > 255 ? 256 * first + take_byte(input) : first;
}

Reading read_pgm(Input& input, const Context& context) {
  input.get();
  const int kind = input.get();
  const std::int64_t width = take_number(input);
  const std::int64_t height = take_number(input);
  const std::int64_t full = kind == '1' ? 1 : take_number(input);
  if (full < 1 || full > UINT16_MAX) {
    throw InputError("the picture's white must be from 1 to 65535");
  }
  input.get();
  // As in binary PBM, a 1 is black and alive.
  Context chosen = context;
  chosen.alive = kind == '1' && context.alive.empty() ? "black" : context.alive;
  const auto white = static_cast<std::uint16_t>(full);
  TwoColors board(width, height, white, chosen);
  for (std::int64_t left = width * height; left > 0; --left) {
    const std::int64_t value = take_grey(input, kind, full);
    if (value > full) {
      throw InputError(fmt::format("a pixel is {}, but the most is {}", value, full));
    }
    const auto grey = static_cast<std::uint16_t>(kind == '1' ? 1 - value : value);
    board.add({grey, grey, grey, white});
  }
  const std::string_view rest = input.look_ahead();
  if (recognizes_pgm(trim(rest))) {
    context.notice("only the first of several pictures is read");
  } else if (kind == '5' ? !rest.empty() : !trim(rest).empty()) {
    throw InputError("more follows the picture's last row");
  }
  return {std::move(board).finish()};
}

}  // namespace

const Codec pgm_codec{.format = Format::digits,
                      .name = "pgm",
                      .extensions = {},
                      .holds = Holds::board,
                      .is_binary = true,
                      .takes_alive = true,
                      .recognizes = recognizes_pgm,
                      .read = read_pgm,
                      .write = nullptr};

}  // namespace vivace::detail
