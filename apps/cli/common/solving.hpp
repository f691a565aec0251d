// What `reverse` and `search` share.
#pragma once

#include <string>

#include "common/job.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/search.hpp"

namespace vivace::cli {

/// The options of the output, `--json`, and the limits.
[[nodiscard]] Options solving_options();

/// Returns `solve(options, control)`, where `options` are ReverseOptions or SearchOptions. The
/// progress bar shows the solver's notices.
auto run_solver(Job& job, auto options, const auto& solve) {
  ProgressBar bar({.label = "searching"});
  options.notice = [&](std::string_view message) { bar.set_label(std::string(message)); };
  return job.with_progress(bar, [&](const Control& control) { return solve(options, control); });
}

/// Adds the last lines of the report: why the solver stopped, and whether the output is missing.
[[nodiscard]] std::string solving_text(Report report, const Output& output, bool has_result,
                                       const std::string& reason);

[[nodiscard]] int exit_status_of(SearchStatus status);

}  // namespace vivace::cli
