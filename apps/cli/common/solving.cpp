#include "common/solving.hpp"

#include <sstream>

#include "common/summary.hpp"

namespace vivace::cli {

Options solving_options() {
  return join({Output::options(), {json_option, time_limit_option}, resource_options()});
}

Output solving_output(const Arguments& arguments) {
  return {arguments,
          arguments.has(json_option) ? Output::Default::none : Output::Default::standard_output};
}

std::string rle_of(const Pattern& pattern) {
  std::ostringstream text;
  write(pattern, text, {.form = Format::rle});
  return std::move(text).str();
}

int conclude_solving(const Arguments& arguments, const Output& output, Verdict verdict,
                     SearchStatus status, const std::string& reason) {
  verdict.member("reason", reason);
  verdict.line("stopped", reason_text(reason));
  verdict.line("output", "nothing was written", output.path() && status != SearchStatus::found);
  print(output.is_standard_output() ? Stream::error : Stream::output,
        arguments.has(json_option) ? Json::object(verdict.members).text() + "\n" : verdict.text());
  if (caught_signal() != 0) {
    return exit_status::signal_base + caught_signal();
  }
  return status == SearchStatus::unknown ? exit_status::limit_reached : exit_status::done;
}

}  // namespace vivace::cli
