#include "common/run_loop.hpp"

#include <fmt/format.h>

#include "common/terminal.hpp"

namespace vivace::cli {

Start start_universe(const Input& input, const UniverseOptions& options, const Output& output,
                     Job& job) {
  const Document document = input.load(job.reading_control());
  output.check(document);
  Universe universe(document.pattern, options);
  // With its marks at hand, a run that stops early can be saved at once.
  if (output.path()) {
    universe.run_marks();
  }
  return {std::move(universe), document.form};
}

RunResult run_to(const Integer& last_generation, Universe universe, Job& job, RunOptions options) {
  const Integer first_generation = universe.generation();
  ProgressBar bar({.unit = "gen", .count = [&](double /*done*/) -> Integer {
                     return universe.generation() - first_generation;
                   }});
  options.notice = [&](std::string_view message) {
    bar.erase();
    print_message(message);
  };
  return job.with_progress(bar, [&](const Control& control) {
    return run(universe, last_generation - first_generation, options, control);
  });
}

int report_ending(const RunResult& result) {
  if (result.status == RunStatus::done) {
    return exit_status::done;
  }
  print_message(fmt::format("stopped at generation {}: {}", result.pattern.generation().get_str(),
                            result.message));
  return exit_status::limit_reached;
}

}  // namespace vivace::cli
