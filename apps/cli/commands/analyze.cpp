#include "commands/commands.hpp"
#include "common/classifying.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option budget_option{"--generations", "N",
                               "Give up after N generations (default: 100,000).", "-g"};

int analyze_inputs(const Arguments& arguments) {
  AnalysisOptions options{.memory_bytes = memory_bytes_from(arguments),
                          .places = arguments.has(places_option)};
  options.generations = arguments.parsed(budget_option, parse_budget).value_or(options.generations);
  const auto classify = [&](const Pattern& pattern, const std::string& file,
                            const Control& control) {
    const Analysis analysis = analyze(pattern, options, control);
    Report report = report_of(analysis);
    report.add("try", "vivace identify, which knows guns, puffers and large oscillators",
               analysis.reason == reason_name(Reason::budget) ||
                   analysis.reason == reason_name(Reason::growth));
    return Classification{report, to_json(analysis, options, file), analysis.reason};
  };
  return classify_inputs(arguments, counting("gen", static_cast<double>(options.generations)),
                         classify);
}

}  // namespace

Command analyze_command() {
  return {.name = "analyze",
          .summary = "Say what a pattern is, or when it settles and what it leaves.",
          .examples = R"(  vivace analyze glider
  vivace analyze r-pentomino --places --json
  vivace analyze --soup 16x16 --seed 7 -g 1e6
  vivace analyze 'bo$2bo$3o!' *.rle --json)",
          .options = join({classifying_options(), {budget_option, memory_option}}),
          .run = analyze_inputs};
}

}  // namespace vivace::cli
