#include "common/solving.hpp"

namespace vivace::cli {

Options solving_options() {
  return join({Output::options(), {json_option, time_limit_option}, resource_options()});
}

void write_and_report(const Output& output, const std::optional<Pattern>& found, const Form& form,
                      const std::string& report, bool is_json) {
  try {
    if (found) {
      output.write(*found, form);
    }
  } catch (const IoError&) {
    if (output.is_file()) {
      print(Stream::output, is_json ? report : report + "\n" + to_string(*found));
    }
    throw;
  }
  print(output.report_stream(), report);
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
