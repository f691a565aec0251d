#include <fmt/format.h>

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option operands_argument{
    .name = "INPUTS", .help = "Two or more files, built-in names or apgcodes", .repeats = true};
constexpr Option operation_option{"--op", "or|and|xor|minus",
                                  "Which cells to keep, from left to right (default: or)"};

// A new grid centres what it is given, which would pile the inputs up. So it goes to their result.
LoadOptions without_grid(LoadOptions options) {
  if (options.rule) {
    options.rule = options.rule->substr(0, options.rule->find(':'));
  }
  if (options.edges != Edges::infinite) {
    options.edges.reset();
  }
  return options;
}

bool names_grid(const LoadOptions& options) {
  return options.edges || options.rule.value_or("").find(':') != std::string::npos;
}

int combine_inputs(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.texts(operands_argument);
  if (names.size() < 2) {
    throw UsageError("give two or more inputs, as in: vivace combine a.rle b.rle -o both.rle");
  }
  require_one_standard_input(names);
  const Operation operation =
      arguments.parsed(operation_option, operation_named).value_or(Operation::bit_or);
  const LoadOptions options = load_options_from(arguments);
  const Output output(arguments, Output::Default::standard_output);

  const auto load = [&](const std::string& name) {
    Document document = load_named(name, without_grid(options));
    if (names_grid(options)) {
      document.pattern = document.pattern.with_edges(Edges::infinite);
    }
    return document;
  };
  Document result = load(names.front());
  for (const std::string& name : std::span(names).subspan(1)) {
    const Pattern operand = load(name).pattern;
    try {
      result.pattern = combine(result.pattern, operand, operation, {options.memory_bytes});
    } catch (const InputError& error) {
      const InputError named(fmt::format("{}: {}", name, error.what()));
      if (without_marks(operand).rule() != without_marks(result.pattern).rule()) {
        throw InputError(fmt::format("{} with --rule", named.what()));
      }
      const bool has_grid =
          result.pattern.topology() != Topology() || operand.topology() != Topology();
      throw has_grid ? off_grid(named) : named;
    }
  }
  output.write(with_options(result.pattern, options), result.form);
  return exit_status::done;
}

}  // namespace

Command combine_command() {
  return {.name = "combine",
          .summary = "Put patterns together, or keep what they share or do not",
          .examples = R"(  vivace combine gun.rle eater.rle -o both.rle
  vivace combine before.rle after.rle --op xor -o changes.rle
  vivace convert glider - --move 20,5 | vivace combine block - -o collision.rle

Each input keeps its own position. All must have one rule, or get it from --rule.
The grid comes from the first, but a grid from --rule or --edges is put round the result.)",
          .options = join({{operands_argument, operation_option},
                           load_options(),
                           Output::options(),
                           memory_options()}),
          .run = combine_inputs};
}

}  // namespace vivace::cli
