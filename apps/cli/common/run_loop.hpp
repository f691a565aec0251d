// The command's side of a run: its input, signals, progress bar and exit status.
#pragma once

#include "common/input.hpp"
#include "common/output.hpp"
#include "vivace/run.hpp"

namespace vivace::cli {

struct Start {
  Universe universe;
  Form form;
};

/// Loads the input into a universe, which is then the only holder of its cells.
[[nodiscard]] Start start_universe(const Input& input, const UniverseOptions& options,
                                   const Output& output);

/// Advances, with a progress bar, until `last_generation`, a signal or a limit. It consumes the
/// universe, so that the engine's memory is free by the time the result is saved.
[[nodiscard]] RunResult run_to(const Integer& last_generation, Universe universe,
                               RunOptions options = {});

/// Says why the run stopped, if that was early, and returns the exit status.
[[nodiscard]] int conclude(const RunResult& result);

}  // namespace vivace::cli
