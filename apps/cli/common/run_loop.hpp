// The command's side of a run: its input, its progress bar and its exit status.
#pragma once

#include "common/input.hpp"
#include "common/job.hpp"
#include "common/output.hpp"
#include "vivace/run.hpp"

namespace vivace::cli {

struct Start {
  Universe universe;
  Form form;
};

/// Loads the input into a universe, which is then the only holder of its cells.
[[nodiscard]] Start start_universe(const Input& input, const UniverseOptions& options,
                                   const Output& output, Job& job);

/// Advances until `last_generation`, a signal or a limit. It consumes the universe, so that the
/// engine's memory is free by the time the result is saved.
[[nodiscard]] RunResult run_to(const Integer& last_generation, Universe universe, Job& job,
                               RunOptions options = {});

/// Says why the run stopped, if it stopped early, and returns the exit status.
[[nodiscard]] int report_ending(const RunResult& result);

}  // namespace vivace::cli
