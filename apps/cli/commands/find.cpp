#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/run_options.hpp"
#include "common/summary.hpp"
#include "common/terminal.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option needle_argument{"NEEDLE", "", "What to look for, given as INPUT is"};
constexpr Option exact_option{"--exact", "", "Only in the needle's own orientation and phase"};

// Prints as it goes, since the text of many matches is larger than they are.
void print_each(std::span<const Match> matches, std::string text, const auto& describe) {
  constexpr std::size_t pipe_bytes = std::size_t{64} << 10U;
  for (const Match& match : matches) {
    text += describe(match);
    if (text.size() >= pipe_bytes) {
      print(Stream::output, text);
      text.clear();
    }
  }
  print(Stream::output, text);
}

void print_json(std::span<const Match> matches) {
  print_each(matches, fmt::format(R"({{"count":{},"matches":[)", matches.size()),
             [&](const Match& match) {
               return fmt::format(R"({}{{"x":"{}","y":"{}","transform":"{}","phase":{}}})",
                                  &match == matches.data() ? "" : ",", match.x.get_str(),
                                  match.y.get_str(), transform_name(match.transform), match.phase);
             });
  print(Stream::output, "]}\n");
}

void print_table(std::span<const Match> matches) {
  std::size_t width = 1;
  for (const Match& match : matches) {
    width = std::max({width, match.x.get_str().size(), match.y.get_str().size()});
  }
  const auto row = [&](auto x, auto y, auto transform, auto phase) {
    return fmt::format("{:>{}}  {:>{}}  {:<14}  {:>5}\n", x, width, y, width, transform, phase);
  };
  print_each(matches, matches.empty() ? "" : row("x", "y", "transform", "phase"),
             [&](const Match& match) {
               return row(match.x.get_str(), match.y.get_str(), transform_name(match.transform),
                          match.phase);
             });
  print(Stream::output,
        fmt::format("{} {}\n", matches.size(), matches.size() == 1 ? "match" : "matches"));
}

// Only a needle's cells count, so it is read under the haystack's rule, whatever it names itself.
// A rule that came from a file may have no name that finds it again, so any rule with as many
// states stands in for that one.
Pattern load_needle(const std::string& name, const Rule& rule, const LoadOptions& given) {
  return load_named(name,
                    {.rule = is_from_file(rule) ? fmt::format("//{}", rule.states()) : rule.name(),
                     .memory_bytes = given.memory_bytes,
                     .notice = given.notice,
                     .rules = given.rules})
      .pattern;
}

int find(const Arguments& arguments) {
  const std::optional<std::string> needle_name = arguments.text(needle_argument);
  if (!needle_name) {
    throw UsageError("give a NEEDLE and an INPUT, as in: vivace find glider ash.rle");
  }
  const Input input(arguments, Input::Default::none);
  require_one_standard_input({{*needle_name, arguments.text({"INPUT"}).value_or("")}});
  const std::size_t memory_bytes = memory_bytes_from(arguments);
  const Pattern haystack = input.load().pattern;
  const Pattern needle = load_needle(*needle_name, haystack.rule(), input.load_options());

  const std::vector<Match> matches =
      haystack.find(needle, {.exact = arguments.has(exact_option), .memory_bytes = memory_bytes});
  arguments.has(json_option) ? print_json(matches) : print_table(matches);
  return exit_status::done;
}

}  // namespace

Command find_command() {
  return {.name = "find",
          .summary = "List where one pattern occurs in another",
          .examples = R"(  vivace find glider gemini.mc.gz
  vivace run acorn -g 5206 -o - | vivace find block - --json

A match has the needle's live cells, and dead cells all round them. x and y are the top-left of its bounds.
The needle is read under INPUT's rule.)",
          .options = join(
              {{needle_argument}, Input::options(), {exact_option, json_option}, memory_options()}),
          .run = find};
}

}  // namespace vivace::cli
