#include <algorithm>
#include <optional>

#include "commands/commands.hpp"
#include "common/history_output.hpp"
#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/output.hpp"
#include "common/picture.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

/// On a terminal, a picture of the pattern comes before the text if it fits.
void print_summary(const RunResult& result, bool as_json, Stream stream) {
  const std::string text = as_json ? to_json(result) : to_text(summarize(result));
  if (std::optional<TerminalSize> room = terminal_size(stream); room && !as_json) {
    // The text and the next prompt must fit too.
    room->rows -= static_cast<int>(std::ranges::count(text, '\n')) + 1;
    print(stream, picture(without_marks(result.pattern), *room));
  }
  print(stream, text);
}

int run(const Arguments& arguments) {
  const Goal goal = Goal::required(arguments);
  Job job(arguments);
  const UniverseOptions options = universe_options_from(arguments);
  RunOptions schedule{.save_every = arguments.parsed(save_every_option, parse_duration)};
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::none);
  if (schedule.save_every && !output.is_file()) {
    throw UsageError("--save-every needs a file to save to: add -o FILE");
  }
  if (schedule.save_every && output.loses_generation()) {
    throw UsageError("--save-every needs a format that records the generation: .rle, .mc or .pbm");
  }
  HistoryOutput history(arguments, input, output);
  // If a reader closes its pipe early, SIGPIPE must wait until the result has been saved.
  os::block_sigpipe(output.is_file());

  Start start = start_universe(input, options, output, job);
  if (schedule.save_every) {
    schedule.save = [&](const Pattern& pattern) { output.write(pattern, start.form); };
  }
  const Integer last_generation = goal.last_generation(start.universe.generation());
  schedule.record_every = history.interval(last_generation - start.universe.generation());
  if (schedule.record_every) {
    schedule.record = [&](const Pattern& pattern) { history.record(pattern); };
  }
  const RunResult result = run_to(last_generation, std::move(start.universe), job, schedule);

  // Saving comes first, so that a closed pipe cannot lose the run. If saving fails, the summary is
  // still printed.
  history.finish();
  const auto print_result = [&] {
    const bool output_is_taken = output.is_standard_output() || history.is_standard_output();
    print_summary(result, arguments.has(json_option),
                  output_is_taken ? Stream::error : Stream::output);
  };
  try {
    output.write(result.pattern, start.form);
  } catch (const Error&) {
    print_result();
    throw;
  }
  os::block_sigpipe(false);
  print_result();
  if (output.loses_generation() && result.pattern.generation() != 0) {
    print_message("that format does not record the generation; to resume, use .rle, .mc or .pbm");
  }
  history.throw_if_failed();
  return report_ending(result);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Advance a pattern, summarize it, and save it with -o.",
          .examples = R"(  vivace run acorn -g 5206
  vivace run r-pentomino -g 1,103 --json
  vivace run --soup 4096x4096 --seed 1 --edges wrap -g 1e6 -o ash.rle --save-every 10m
  vivace run acorn -g 5206 --history acorn.svg
  vivace run ash.rle --until 1e6 -o ash.rle

Ctrl-C or the time limit stops the run at a whole generation. The summary is still printed, and the
files are still written.)",
          .options = join({Input::options(),
                           Goal::options(),
                           Output::options(),
                           {json_option, time_limit_option, save_every_option},
                           HistoryOutput::options(),
                           engine_options()}),
          .run = run};
}

}  // namespace vivace::cli
