#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {
namespace {

constexpr Option operands_argument{
    .name = "INPUTS", .help = "Two or more files, built-in names or apgcodes", .repeats = true};
constexpr Option operation_option{"--op", "or|and|xor|minus",
                                  "Which cells to keep, from left to right (default: or)"};

int combine_inputs(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.texts(operands_argument);
  if (names.size() < 2) {
    throw UsageError("give two or more inputs, as in: vivace combine a.rle b.rle -o both.rle");
  }
  const Operation operation =
      arguments.parsed(operation_option, operation_named).value_or(Operation::union_of);
  const LoadOptions options = load_options_from(arguments);
  const Output output(arguments, Output::Default::standard_output);

  Document result = load_named(names.front(), options);
  for (const std::string& name : std::span(names).subspan(1)) {
    const Pattern operand = load_named(name, options).pattern;
    try {
      result.pattern = combine(result.pattern, operand, operation, {options.memory_bytes});
    } catch (const InputError& error) {
      throw off_grid(error);
    }
  }
  output.write(result.pattern, result.form);
  return exit_status::done;
}

}  // namespace

Command combine_command() {
  return {.name = "combine",
          .summary = "Put patterns together, or keep what they share or do not",
          .examples = R"(  vivace combine gun.rle eater.rle -o both.rle
  vivace combine before.rle after.rle --op xor -o changes.rle
  vivace convert glider - --move 20,5 | vivace combine block - -o collision.rle

Each input keeps its own position. The rule, the grid and all else come from the first.)",
          .options = join({{operands_argument, operation_option},
                           load_options(),
                           Output::options(),
                           memory_options()}),
          .run = combine_inputs};
}

}  // namespace vivace::cli
