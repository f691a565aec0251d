#include <optional>

#include "commands/commands.hpp"
#include "common/history_output.hpp"
#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/output.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"
#include "common/summary.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

int run(const Arguments& arguments) {
  const std::optional<Goal> goal = Goal::from(arguments);
  if (!goal) {
    throw UsageError("say how far to run, with -g N or --until N");
  }
  const UniverseOptions options = universe_options_from(arguments);
  RunOptions schedule{.time_limit = arguments.parsed(time_limit_option, parse_duration),
                      .save_every = arguments.parsed(save_every_option, parse_duration)};
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::none);
  if (schedule.save_every && !output.is_file()) {
    throw UsageError("--save-every needs a file to save to: add -o FILE");
  }
  if (schedule.save_every && output.loses_generation()) {
    throw UsageError("--save-every needs a format that records the generation: .rle, .mc or .pbm");
  }
  HistoryOutput history(arguments, input, output);
  // A reader that leaves early must not cost the result, so its signal waits until that is saved.
  hold_closed_pipes(output.is_file());

  Start start = start_universe(input, options, output);
  if (schedule.save_every) {
    schedule.save = [&](const Pattern& pattern) { output.write(pattern, start.form); };
  }
  const Integer last_generation = goal->last_generation(start.universe.generation());
  schedule.record_every = history.interval(last_generation - start.universe.generation());
  if (schedule.record_every) {
    schedule.record = [&](const Pattern& pattern) { history.record(pattern); };
  }
  const RunResult result = run_to(last_generation, std::move(start.universe), schedule);

  // Saving comes first, so that a closed pipe cannot lose the run; a failed save keeps the summary.
  history.finish();
  const auto summarize = [&] {
    const bool output_is_taken = output.is_standard_output() || history.is_standard_output();
    print_summary(result, arguments.has(json_option),
                  output_is_taken ? Stream::error : Stream::output);
  };
  try {
    output.write(result.pattern, start.form);
  } catch (const Error&) {
    summarize();
    throw;
  }
  hold_closed_pipes(false);
  summarize();
  if (output.loses_generation() && result.pattern.generation() != 0) {
    print_message("that format does not record the generation; to resume, use .rle, .mc or .pbm");
  }
  history.throw_if_failed();
  return conclude(result);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Advance a pattern, summarize it, and save it with -o",
          .examples = R"(  vivace run acorn -g 5206
  vivace run r-pentomino -g 1,103 --json
  vivace run --soup 4096x4096 --seed 1 --edges wrap -g 1e6 -o ash.rle --save-every 10m
  vivace run acorn -g 5206 --history acorn.svg
  vivace run ash.rle --until 1e6 -o ash.rle

Ctrl-C stops at a whole generation, and still prints the summary and writes its files.)",
          .options = join({Input::options(),
                           Goal::options(),
                           Output::options(),
                           {json_option, time_limit_option, save_every_option},
                           HistoryOutput::options(),
                           engine_options()}),
          .run = run};
}

}  // namespace vivace::cli
