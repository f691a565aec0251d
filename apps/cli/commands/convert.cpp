#include <optional>
#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

constexpr Option input_option{"INPUT"};
constexpr Option soup_option{"--soup"};
constexpr Option named_output_option{"--output"};
constexpr Option output_argument{"OUTPUT", "", "The file to write, or - for standard output"};
constexpr Option crop_option{"--crop", "X,Y,W,H", "First keep only this rectangle, where it is"};
constexpr Option transform_option{
    "--transform", "T",
    "Then turn about the origin: rotate-90 (clockwise), rotate-180, rotate-270, flip-x, flip-y, "
    "transpose or anti-transpose"};
constexpr Option move_option{"--move", "DX,DY", "Then move east and south"};

/// `--crop`, `--transform` and `--move`, which apply in that order.
class Reshaping {
 public:
  explicit Reshaping(const Arguments& arguments)
      : crop_(arguments.parsed(crop_option, parse_region)),
        transform_(arguments.parsed(transform_option, transform_named)),
        move_(arguments.parsed(move_option, parse_move)),
        options_{memory_bytes_from(arguments)} {}

  void apply(Pattern& pattern) const {
    try {
      pattern = crop_ ? pattern.cropped(*crop_, options_) : pattern;
      pattern = transform_ ? pattern.transformed(*transform_, options_) : pattern;
      pattern = move_ ? pattern.translated(move_->dx, move_->dy, options_) : pattern;
    } catch (const InputError& error) {
      throw off_grid(error);
    }
    if (transform_ && pattern.topology().is_finite() && !keeps_frame(pattern)) {
      print_message(
          "the cells turned about the origin, but the grid did not turn with them; to turn a "
          "whole board, add --edges infinite");
    }
  }

 private:
  [[nodiscard]] bool keeps_frame(const Pattern& pattern) const {
    const Pattern board = Pattern().with_topology(pattern.topology()).with_edges(Edges::infinite);
    return board.transformed(*transform_).frame() == board.frame();
  }

  std::optional<Bounds> crop_;
  std::optional<Transform> transform_;
  std::optional<Move> move_;
  AlgebraOptions options_;
};

Options convert_options() {
  return join({Input::options(),
               {output_argument, crop_option, transform_option, move_option},
               Output::options(),
               memory_options()});
}

/// The arguments as other commands have them, with OUTPUT as `--output`.
Arguments with_named_output(const Arguments& given) {
  // A soup stands in for INPUT, so the only file that is named is the output.
  const bool is_shifted =
      given.has(soup_option) && !given.has(output_argument) && !given.has(named_output_option);
  const Option& path_option = is_shifted ? input_option : output_argument;
  if (given.has(path_option) == given.has(named_output_option)) {
    throw UsageError("give one OUTPUT, as in: vivace convert glider.rle glider.cells");
  }
  Arguments arguments;
  for (const Option& option : convert_options()) {
    if (const std::optional<std::string> text = given.text(option)) {
      arguments.add(option.name == path_option.name ? named_output_option : option, *text);
    }
  }
  return arguments;
}

int convert(const Arguments& given) {
  const Arguments arguments = with_named_output(given);
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::none);
  const Reshaping reshaping(arguments);
  Document document = input.load();
  reshaping.apply(document.pattern);
  output.write(document.pattern, document.form);
  return exit_status::done;
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a pattern in another format, or cut, turned or moved",
          .examples = R"(  vivace convert breeder.lif breeder.rle
  vivace convert xq4_153 - --format cells
  vivace convert board.csv torus.mc.gz --edges wrap
  vivace convert gosper-gun gun.rle --transform rotate-90 --move 100,-20)",
          .options = convert_options(),
          .run = convert};
}

}  // namespace vivace::cli
