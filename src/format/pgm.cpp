// Netpbm's grey pictures, in bytes (P5) or in text (P2), and its two-colour ones in text (P1).
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "format/asides.hpp"
#include "format/live_color.hpp"
#include "format/pbm.hpp"
#include "format/two_colors.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

// The sizes must follow the signature, because a table may have a title such as `P2`.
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

class GreyReader {
 public:
  GreyReader(Input& input, const Context& context) : input_(&input), context_(context) {}

  PatternData read() && {
    input_->get();
    kind_ = input_->get();
    const std::int64_t width = take_number();
    const std::int64_t height = take_number();
    full_ = kind_ == '1' ? 1 : take_number();
    if (full_ < 1 || full_ > UINT16_MAX) {
      throw InputError("the picture's white must be from 1 to 65535");
    }
    ends_in_return_ = input_->get() == '\r';
    PatternData data = kind_ == '1' ? read_bits(width, height) : read_greys(width, height);
    data.metadata = comments_.metadata();
    require_no_rule_in_comments(data.metadata, context_);
    return data;
  }

 private:
  PatternData read_bits(std::int64_t width, std::int64_t height) {
    const std::shared_ptr<BitGrid> grid = empty_board(width, height, context_);
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) {
        grid->set(x, y, take_pixel() != 0);
      }
    }
    finish();
    settle_colors(*grid, pbm_shades(), context_);
    return board_of(grid);
  }

  PatternData read_greys(std::int64_t width, std::int64_t height) {
    const auto white = static_cast<std::uint16_t>(full_);
    TwoColors board(width, height, white, context_);
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; ++x) {
        const std::uint16_t grey = take_pixel();
        board.add(x, y, {grey, grey, grey, white});
      }
    }
    finish();
    return std::move(board).finish();
  }

  void finish() {
    if (kind_ != '5') {
      skip_comments();
    }
    const std::string_view rest = input_->look_ahead();
    require_picture_end(rest, recognizes_pgm(trim(rest)), ends_in_return_);
  }

  void skip_comments() {
    for (input_->skip_space(); input_->peek() == '#'; input_->skip_space()) {
      comments_.add(input_->peek_line());
      input_->skip_line();
    }
  }

  std::int64_t take_number(int most_digits = 18) {
    skip_comments();
    if (input_->peek() < '0' || input_->peek() > '9') {
      throw InputError(input_->peek() == Input::end ? "the picture is truncated"
                                                    : fmt::format("unexpected {} in the picture",
                                                                  quote(input_->look_ahead(8))));
    }
    std::int64_t value = 0;
    for (; most_digits > 0 && input_->peek() >= '0' && input_->peek() <= '9'; --most_digits) {
      value = 10 * value + (input_->get() - '0');
    }
    return value;
  }

  std::int64_t take_byte() {
    if (input_->peek() == Input::end) {
      throw InputError("the picture is truncated");
    }
    return input_->get();
  }

  // The pixels of P1 need nothing between them.
  std::uint16_t take_pixel() {
    std::int64_t value = kind_ == '5' ? take_byte() : take_number(kind_ == '1' ? 1 : 18);
    if (kind_ == '5' && full_ > 255) {
      value = 256 * value + take_byte();
    }
    if (value > full_) {
      throw InputError(fmt::format("a pixel is {}, but the most is {}", value, full_));
    }
    return static_cast<std::uint16_t>(value);
  }

  Input* input_;
  Context context_;
  CommentReader comments_{context_.limit_bytes};
  int kind_ = 0;
  std::int64_t full_ = 1;
  bool ends_in_return_ = false;
};

Reading read_pgm(Input& input, const Context& context) {
  return {GreyReader(input, context).read()};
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

}  // namespace vivace::detail::format
