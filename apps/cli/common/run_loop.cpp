#include "common/run_loop.hpp"

#include <fmt/format.h>

#include "common/interrupt.hpp"
#include "common/progress_bar.hpp"
#include "common/terminal.hpp"

namespace vivace::cli {

Start start_universe(const Input& input, const UniverseOptions& options, const Output& output) {
  const Document document = input.load();
  output.check(document);
  Universe universe(document.pattern, options);
  // So that a run which stops early can be saved at once.
  if (output.path()) {
    universe.run_marks();
  }
  return {std::move(universe), document.form};
}

RunResult run_to(const Integer& last_generation, Universe universe, RunOptions options) {
  catch_interrupts();
  const Integer first_generation = universe.generation();
  ProgressBar bar("gen");
  options.notice = [&](std::string_view message) {
    bar.erase();
    print_message(message);
  };
  std::stop_source source;
  const auto poll = [&](double done) {
    bar.update(universe.generation() - first_generation, done);
    if (caught_signal() != 0) {
      source.request_stop();
    }
  };
  return run(universe, last_generation - first_generation, options, {source.get_token(), poll});
}

int conclude(const RunResult& result) {
  if (result.status != RunStatus::done) {
    print_message(fmt::format("stopped at generation {}: {}", result.pattern.generation().get_str(),
                              result.message));
  }
  // Even a signal that came too late to stop the run should stop a script that started it.
  if (caught_signal() != 0) {
    return exit_status::signal_base + caught_signal();
  }
  return result.status == RunStatus::done ? exit_status::done : exit_status::limit_reached;
}

}  // namespace vivace::cli
