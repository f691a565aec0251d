#include <algorithm>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {
namespace {

constexpr Option operands_argument{
    .name = "INPUTS",
    .help = "Read two or more files, built-in names, apgcodes, RLEs or matrices.",
    .repeats = true};
constexpr Option operation_option{
    "--op", "or|and|xor|minus",
    "Combine the inputs in this way, from left to right (default: or)."};

int combine_inputs(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.texts(operands_argument);
  if (names.size() < 2) {
    throw UsageError("give two or more inputs, as in: vivace combine a.rle b.rle -o both.rle");
  }
  Job job(arguments);
  require_one_standard_input(names);
  const Operation operation =
      arguments.parsed(operation_option, operation_named).value_or(Operation::bit_or);
  const LoadOptions options = load_options_from(arguments);
  const Output output(arguments, Output::Default::standard_output);

  std::ranges::for_each(names, announce_keyboard);
  const Document result = read_combined(names, operation, options, job.control());
  output.write(result.pattern, result.form, job.control());
  return exit_status::done;
}

}  // namespace

Command combine_command() {
  return {.name = "combine",
          .summary = "Put patterns together, or keep the cells in which they agree or differ.",
          .examples = R"(  vivace combine gun.rle eater.rle -o both.rle
  vivace combine before.rle after.rle --op xor -o changes.rle
  vivace convert glider - --move 20,5 | vivace combine block - -o collision.rle

Each input keeps its own position. All inputs must have the same rule, unless --rule gives one.
The result has the first input's grid. If --rule or --edges gives a grid, then only the result is
put on that grid.)",
          .options = join({{operands_argument, operation_option},
                           load_options(),
                           Output::options(),
                           {time_limit_option, memory_option}}),
          .run = combine_inputs};
}

}  // namespace vivace::cli
