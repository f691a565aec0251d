#include "common/solving.hpp"

namespace vivace::cli {

Options solving_options() {
  return join({Output::options(), {json_option, time_limit_option}, resource_options()});
}

std::string solving_text(Report report, const Output& output, bool has_result,
                         const std::string& reason) {
  report.add("stopped", reason_with_advice(reason));
  report.add("output", "nothing was written", output.path() && !has_result);
  return to_text(report);
}

int exit_status_of(SearchStatus status) {
  return status == SearchStatus::unknown ? exit_status::limit_reached : exit_status::done;
}

}  // namespace vivace::cli
