// What `reverse` and `search` share.
#pragma once

#include <limits>
#include <string>

#include "common/interrupt.hpp"
#include "common/output.hpp"
#include "common/progress_bar.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "common/verdict.hpp"
#include "vivace/search.hpp"

namespace vivace::cli {

/// Those of the output, `--json`, and the limits.
[[nodiscard]] Options solving_options();

/// Patterns go to standard output, unless JSON does.
[[nodiscard]] Output solving_output(const Arguments& arguments);

/// Fills in the limits of ReverseOptions or SearchOptions.
void read_limits(const Arguments& arguments, auto& options) {
  const UniverseOptions resources = universe_options_from(arguments);
  options.time_limit = arguments.parsed(time_limit_option, parse_duration);
  options.threads = resources.threads;
  options.memory_bytes = resources.memory_bytes;
}

/// `solve(options, control)`, with a progress bar, until a signal.
auto solve_with_progress(auto options, const auto& solve) {
  catch_interrupts();
  const Watchdog watchdog(Seconds{std::numeric_limits<double>::infinity()});
  ProgressBar bar("");
  bar.label("searching");
  options.notice = [&](std::string_view message) { bar.label(std::string(message)); };
  return solve(options, Control{watchdog.token(), [&](double done) { bar.update(0, done); }});
}

/// The pattern as RLE, for JSON.
[[nodiscard]] std::string rle_of(const Pattern& pattern);

/// Prints the verdict, with any `reason`, wherever the pattern is not. Returns the exit status.
[[nodiscard]] int conclude_solving(const Arguments& arguments, const Output& output,
                                   Verdict verdict, SearchStatus status, const std::string& reason);

}  // namespace vivace::cli
