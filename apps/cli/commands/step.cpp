#include <cstdint>
#include <iostream>
#include <optional>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/output.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/stream.hpp"

namespace vivace::cli {
namespace {

constexpr Option stream_option{"--stream", "",
                               "Step the rows of a file or pipe as they come, with dead edges."};

bool is_streamed(Format format) { return is_matrix(format) || format == Format::plaintext; }

StreamOptions stream_options_from(const Arguments& arguments, const Goal& goal,
                                  const Input& input) {
  const LoadOptions& load = input.load_options();
  const Pattern world = with_options(Pattern(), {.rule = load.rule, .rules = load.rules});
  if (load.edges.value_or(Edges::dead) != Edges::dead || world.topology() != Topology()) {
    throw UsageError("--stream has dead edges, and takes no others and no grid");
  }
  const Engine engine = universe_options_from(arguments).engine;
  if (input.is_soup() || (engine != Engine::automatic && engine != Engine::dense)) {
    throw UsageError("--stream reads rows of text from INPUT, and has an engine of its own");
  }
  const Integer generations = goal.last_generation(0);
  // A count beyond 64 bits is cut down. The library then refuses it for the memory it would take.
  return {fits_int64(generations) ? to_int64(generations) : INT64_MAX, world.rule(),
          load.memory_bytes};
}

int step_rows(const Arguments& arguments, const Goal& goal, Job& job) {
  const Input input(arguments, Input::Default::standard_input);
  const Output output(arguments, Output::Default::standard_output);
  const TextStreamOptions options{stream_options_from(arguments, goal, input), output.format(),
                                  print_message, input.load_options().alive,
                                  input.load_options().read_as};
  if (options.format && !is_streamed(*options.format)) {
    throw UsageError("--stream writes json, csv, tsv, txt or cells");
  }
  if (output.is_file()) {
    catch_interrupts();  // A stop removes the unfinished file.
  }
  if (output.is_file() ? stream(input.name(), *output.path(), options, job.control())
                       : stream(input.name(), std::cout, options, job.control())) {
    return exit_status::done;
  }
  print_message(reason_text(job.why_stopped()));
  return exit_status::limit_reached;
}

int step(const Arguments& arguments) {
  Job job(arguments);
  const Goal goal = Goal::from(arguments).value_or(Goal::after(1));
  if (arguments.has(stream_option)) {
    return step_rows(arguments, goal, job);
  }
  const UniverseOptions options = universe_options_from(arguments);
  const Input input = Input(arguments, Input::Default::standard_input).keeping_rectangle();
  const Output output(arguments, Output::Default::standard_output);

  Start start = start_universe(input, options, output, job);
  const Integer last_generation = goal.last_generation(start.universe.generation());
  const RunResult result = run_to(last_generation, std::move(start.universe), job);
  // A matrix does not say which generation it holds, so an unfinished one would pass for the
  // answer.
  if (result.status == RunStatus::done) {
    output.write(result.pattern, start.form, job.control());
  }
  return report_ending(result);
}

}  // namespace

Command step_command() {
  return {.name = "step",
          .summary = "Print the next generation, in the input's format.",
          .examples = R"(  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | vivace step
  vivace step board.json -g 10 --edges wrap
  vivace step glider -g 4 --format json
  yes 0110100 | vivace step --stream -g 3 | head)",
          .options = join({Input::options(),
                           Goal::options(),
                           {stream_option},
                           Output::options(),
                           {time_limit_option},
                           engine_options()}),
          .run = step};
}

}  // namespace vivace::cli
