#include "common/classifying.hpp"

#include "common/input.hpp"
#include "common/job.hpp"
#include "common/output.hpp"
#include "common/terminal.hpp"

namespace vivace::cli {
namespace {

std::string classification_text(Classification found, const std::string& file) {
  for (auto& [label, value] : found.report.lines) {
    if (label == "reason") {
      value = reason_with_advice(found.reason);
    }
  }
  if (file.empty()) {
    return to_text(found.report);
  }
  found.report.lines.emplace(found.report.lines.begin(), "file", file);
  return to_text(found.report) + "\n";
}

}  // namespace

Options classifying_options() {
  return join(
      {Input::options(), {more_inputs_argument, places_option, json_option, time_limit_option}});
}

int classify_inputs(const Arguments& arguments, const ProgressStyle& progress,
                    const Classify& classify) {
  Job job(arguments);
  const Input first(arguments, Input::Default::none);
  const auto classify_one = [&](const Input& input, const std::string& file) {
    const Pattern pattern = input.load(job.reading_control()).pattern;
    const Classification found = job.with_progress(
        progress, [&](const Control& control) { return classify(pattern, file, control); });
    print(Stream::output,
          arguments.has(json_option) ? found.json : classification_text(found, file));
    return found.reason == reason_name(Reason::time_limit) ? exit_status::limit_reached
                                                           : exit_status::done;
  };
  std::vector<std::string> names = arguments.texts(more_inputs_argument);
  if (names.empty()) {
    return classify_one(first, "");
  }
  names.insert(names.begin(), first.name());
  return for_each_input(
      names, job, [&](const std::string& name) { return classify_one(first.named(name), name); });
}

}  // namespace vivace::cli
