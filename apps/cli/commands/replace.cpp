#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/needle.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option replacement_argument{
    "REPLACEMENT", "", "Put this pattern in place of each match. It may be empty: '!'."};

int replace_matches(const Arguments& arguments) {
  const std::optional<std::string> needle_name = arguments.text(needle_argument);
  const std::optional<std::string> replacement_name = arguments.text(replacement_argument);
  if (!needle_name || !replacement_name || Input::is_missing(arguments)) {
    throw UsageError(
        "give a NEEDLE, a REPLACEMENT and an INPUT, as in: vivace replace block beehive ash.rle");
  }
  Job job(arguments);
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::standard_output_unless_json);
  require_one_standard_input(
      {{*needle_name, *replacement_name, arguments.text(input_argument).value_or("")}});
  const FindOptions options{.exact = arguments.has(exact_option),
                            .memory_bytes = memory_bytes_from(arguments)};

  const Document haystack = input.load(job.reading_control());
  output.check(haystack);
  const Rule& rule = haystack.pattern.rule();
  const Pattern needle = input.load_operand(*needle_name, rule, job.control());
  const Pattern replacement = input.load_operand(*replacement_name, rule, job.control());
  const Pattern result = job.with_progress({.label = "replacing"}, [&](const Control& control) {
    return haystack.pattern.replace(needle, replacement, options, control);
  });
  output.write(result, haystack.form, job.control());
  if (arguments.has(json_option)) {
    print(output.report_stream(), to_json(result));
  }
  return exit_status::done;
}

}  // namespace

Command replace_command() {
  return {.name = "replace",
          .summary = "Replace every occurrence of one pattern by another.",
          .examples = R"(  vivace replace block beehive ash.rle -o hives.rle
  vivace run acorn -g 5206 -o - | vivace replace glider '!' - -o still.rle

The matches are those that 'vivace find' lists. The replacement is moved and turned as the needle
was. Both are read under INPUT's rule. With --json, the pattern is written only to the -o file.)",
          .options = join({{needle_argument, replacement_argument},
                           Input::options(),
                           {exact_option},
                           Output::options(),
                           {json_option, time_limit_option, memory_option}}),
          .run = replace_matches};
}

}  // namespace vivace::cli
