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
  if constexpr (requires { options.save_failed; }) {
    options.save_failed = [&](std::string_view message) {
      bar.erase();
      print_message(message);
    };
  }
  return job.with_progress(bar, [&](const Control& control) { return solve(options, control); });
}

/// Writes what was found, and then prints the report. If a file cannot be written, the find is
/// printed before the error, since finding it again could take hours. A report in JSON holds it.
void write_and_report(const Output& output, const std::optional<Pattern>& found, const Form& form,
                      const std::string& report, bool is_json);

/// Adds the last lines of the report: why the solver stopped, and whether the output is missing.
[[nodiscard]] std::string solving_text(Report report, const Output& output, bool has_result,
                                       const std::string& reason);

[[nodiscard]] int exit_status_of(SearchStatus status);

}  // namespace vivace::cli
