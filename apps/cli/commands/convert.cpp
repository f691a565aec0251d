#include <optional>
#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {
namespace {

constexpr Option input_option{"INPUT"};
constexpr Option soup_option{"--soup"};
constexpr Option named_output_option{"--output"};
constexpr Option output_argument{"OUTPUT", "", "The file to write, or - for standard output"};

Options convert_options() {
  return join({Input::options(), {output_argument}, Output::options(), memory_options()});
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
      arguments.set(option.name == path_option.name ? named_output_option : option, *text);
    }
  }
  return arguments;
}

int convert(const Arguments& given) {
  const Arguments arguments = with_named_output(given);
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::none);
  const Document document = input.load();
  output.write(document.pattern, document.form);
  return exit_status::done;
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a pattern in another format",
          .examples = R"(  vivace convert breeder.lif breeder.rle
  vivace convert xq4_153 - --format cells
  vivace convert board.csv torus.mc.gz --edges wrap)",
          .options = convert_options(),
          .run = convert};
}

}  // namespace vivace::cli
