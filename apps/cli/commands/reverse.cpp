#include <fmt/format.h>

#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/solving.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option back_option{"--generations", "N", "Go back N generations (default: 1).", "-g"};
constexpr Option margin_option{"--margin", "M",
                               "Look up to M cells beyond the input's bounds (default: a whole "
                               "finite grid, or else 2 more than -g)."};
constexpr Option minimize_option{"--minimize", "",
                                 "Go on to look for the predecessor with the fewest cells."};
constexpr Option nearest_option{"--nearest", "",
                                "Always give a result: the one whose future is nearest to the "
                                "input when the time is up (default: 10s)."};

// The region that was searched, which is all that a proof covers.
std::string scope_of(const Reversal& result, const Pattern& input) {
  return result.margin ? fmt::format("within a margin of {}", *result.margin)
                       : fmt::format("on this {} x {} grid", input.topology().width(),
                                     input.topology().height());
}

void add_proof(const Reversal& result, const Pattern& input, Report& report) {
  report.add("proved", "there is no predecessor " + scope_of(result, input));
  if (result.garden_of_eden == true) {
    report.add("", "it is a Garden of Eden: it has no parent, whatever surrounds it");
    return;
  }
  report.add("", "only the next question is left open: whether it is a Garden of Eden",
             !result.garden_of_eden);
  report.add("hint",
             input.topology().is_finite() ? "without --margin, the whole grid is searched"
                                          : "a larger --margin may hold one",
             result.margin.has_value());
}

Report reversal_report(const Reversal& result, const Pattern& input, bool minimizes) {
  Report report;
  report.add("status", std::string(status_name(result.status)));
  if (result.errors) {
    const std::string fewest =
        result.reason.empty() ? ", proved the fewest " + scope_of(result, input) : "";
    report.add("errors", std::to_string(*result.errors) + (*result.errors > 0 ? fewest : ""));
  }
  if (result.pattern) {
    const std::string fewest =
        result.minimal ? ", proved the fewest " + scope_of(result, input) : ", the fewest so far";
    report.add("population", result.population.get_str() +
                                 (minimizes && result.status == SearchStatus::found ? fewest : ""));
  } else if (result.status == SearchStatus::none) {
    add_proof(result, input, report);
  }
  return report;
}

int reverse_input(const Arguments& arguments) {
  Job job(arguments);
  const UniverseOptions resources = universe_options_from(arguments);
  const ReverseOptions options{
      .generations = arguments.parsed(back_option, parse_budget).value_or(1),
      .margin = arguments.parsed(margin_option, parse_budget),
      .minimize = arguments.has(minimize_option),
      .threads = resources.threads,
      .memory_bytes = resources.memory_bytes,
      .nearest = arguments.has(nearest_option)};
  const Input input = Input(arguments, Input::Default::standard_input).keeping_rectangle();
  const Output output(arguments, Output::Default::standard_output_unless_json);
  const Document document = input.load(job.reading_control());
  output.check(document);

  const Pattern& target = document.pattern;
  const Reversal result = run_solver(job, options, [&](const auto& given, const auto& control) {
    return reverse(target, given, control);
  });
  const bool is_json = arguments.has(json_option);
  write_and_report(output, result.pattern, document.form,
                   is_json ? to_json(result, options, target.topology())
                           : solving_text(reversal_report(result, target, options.minimize), output,
                                          result.pattern.has_value(), result.reason),
                   is_json);
  return exit_status_of(result.status);
}

}  // namespace

Command reverse_command() {
  return {.name = "reverse",
          .summary = "Find a pattern that becomes the input.",
          .examples = R"(  echo '[[0,0,0],[1,1,1],[0,0,0]]' | vivace reverse
  vivace reverse glider -g 2 --minimize
  vivace reverse --soup 25x25 --edges wrap -g 3 --nearest --time-limit 1s
  vivace reverse board.csv --edges wrap --time-limit 1m -o before.csv --json)",
          .options = join({Input::options(),
                           {back_option, margin_option, minimize_option, nearest_option},
                           solving_options()}),
          .run = reverse_input};
}

}  // namespace vivace::cli
