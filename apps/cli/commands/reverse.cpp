#include <fmt/format.h>

#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/solving.hpp"

namespace vivace::cli {
namespace {

constexpr Option back_option{"--generations", "N", "Go back N generations (default: 1)", "-g"};
constexpr Option margin_option{
    "--margin", "M", "Look up to M cells beyond the input's bounds (default: the grid, or N + 2)"};
constexpr Option minimize_option{"--minimize", "", "Go on to look for the fewest cells"};

// What a proof is about.
std::string scope_of(const Reversal& result, const Pattern& input) {
  return result.margin ? fmt::format("within a margin of {}", *result.margin)
                       : fmt::format("on this {} x {} grid", input.topology().width(),
                                     input.topology().height());
}

void add_predecessor(const Reversal& result, const std::string& scope, bool minimizes,
                     Verdict& verdict) {
  const std::string population = result.population.get_str();
  verdict.member("population", population);
  if (minimizes) {
    verdict.members.emplace_back("minimal", Json::boolean(result.minimal));
  }
  const std::string standing =
      result.minimal ? ", proved the fewest " + scope : ", the fewest so far";
  verdict.line("population", population + (minimizes ? standing : ""));
}

void add_proof(const Reversal& result, const Pattern& input, Verdict& verdict) {
  verdict.line("proved", "there is no predecessor " + scope_of(result, input));
  verdict.members.emplace_back(
      "garden_of_eden", result.garden_of_eden ? Json::boolean(*result.garden_of_eden) : Json());
  if (result.garden_of_eden == true) {
    verdict.line("", "it is a Garden of Eden: it has no parent, whatever surrounds it");
    return;
  }
  verdict.line("", "only the next question is left open: whether it is a Garden of Eden",
               !result.garden_of_eden);
  verdict.line("hint",
               input.topology().is_finite() ? "without --margin, the whole grid is searched"
                                            : "a larger --margin may hold one",
               result.margin.has_value());
}

int reverse_input(const Arguments& arguments) {
  ReverseOptions options{.generations = arguments.parsed(back_option, parse_budget).value_or(1),
                         .margin = arguments.parsed(margin_option, parse_budget),
                         .minimize = arguments.has(minimize_option)};
  read_limits(arguments, options);
  const Input input = Input(arguments, Input::Default::standard_input).keeping_rectangle();
  const Output output = solving_output(arguments);
  const Document document = input.load();
  output.check(document);

  const Pattern& target = document.pattern;
  const Reversal result = solve_with_progress(options, [&](const auto& given, const auto& control) {
    return reverse(target, given, control);
  });
  Verdict verdict;
  verdict.member("status", std::string(status_name(result.status)));
  verdict.line("status", std::string(status_name(result.status)));
  if (result.pattern) {
    output.write(*result.pattern, document.form);
    add_predecessor(result, scope_of(result, target), options.minimize, verdict);
    verdict.member("rle", rle_of(*result.pattern));
  } else if (result.status == SearchStatus::none) {
    add_proof(result, target, verdict);
  }
  verdict.member("grid", document.pattern.topology().name());
  verdict.member("margin", result.margin ? std::to_string(*result.margin) : "");
  return conclude_solving(arguments, output, verdict, result.status, result.reason);
}

}  // namespace

Command reverse_command() {
  return {.name = "reverse",
          .summary = "Find a pattern that becomes the input",
          .examples = R"(  echo '[[0,0,0],[1,1,1],[0,0,0]]' | vivace reverse
  vivace reverse glider -g 2 --minimize
  vivace reverse board.csv --edges wrap --time-limit 1m -o before.csv --json)",
          .options = join(
              {Input::options(), {back_option, margin_option, minimize_option}, solving_options()}),
          .run = reverse_input};
}

}  // namespace vivace::cli
