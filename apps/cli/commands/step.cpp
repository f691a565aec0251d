#include <optional>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {
namespace {

int step(const Arguments& arguments) {
  const Goal goal = Goal::from(arguments).value_or(Goal::after(1));
  const UniverseOptions options = universe_options_from(arguments);
  const Input input(arguments, Input::Default::standard_input);
  const Output output(arguments, Output::Default::standard_output);

  Start start = start_universe(input, options);
  const Integer last_generation = goal.last_generation(start.universe.generation());
  const RunResult result = run_to(last_generation, std::move(start.universe));
  // A matrix does not say which generation it holds, so an unfinished one would pass for the
  // answer.
  if (result.status == RunStatus::done) {
    output.write(result.pattern, start.form);
  }
  return conclude(result);
}

}  // namespace

Command step_command() {
  return {.name = "step",
          .summary = "Print the next generation, in the input's format",
          .examples = R"(  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | vivace step
  vivace step board.json -g 10 --edges wrap
  vivace step glider -g 4 --format json)",
          .options = join({Input::options(), Goal::options(), Output::options(), engine_options()}),
          .run = step};
}

}  // namespace vivace::cli
