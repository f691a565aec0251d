#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/needle.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

void write_table(std::span<const Match> matches, const TextSink& sink) {
  std::size_t width = 1;
  for (const Match& match : matches) {
    width = std::max({width, match.x.get_str().size(), match.y.get_str().size()});
  }
  const auto write_row = [&](auto x, auto y, auto transform, auto phase) {
    sink(fmt::format("{:>{}}  {:>{}}  {:<14}  {:>5}\n", x, width, y, width, transform, phase));
  };
  if (!matches.empty()) {
    write_row("x", "y", "transform", "phase");
  }
  for (const Match& match : matches) {
    write_row(match.x.get_str(), match.y.get_str(), transform_name(match.transform), match.phase);
  }
  sink(fmt::format("{} {}\n", matches.size(), matches.size() == 1 ? "match" : "matches"));
}

/// The text is printed as it is made, because the memory limit counts only the matches.
void print_matches(std::span<const Match> matches, bool as_json, const Job& job) {
  constexpr std::size_t pipe_bytes = std::size_t{64} << 10U;
  std::string text;
  const TextSink sink = [&](std::string_view part) {
    text += part;
    if (text.size() >= pipe_bytes) {
      job.poll();
      print(Stream::output, text);
      text.clear();
    }
  };
  as_json ? write_json(matches, sink) : write_table(matches, sink);
  print(Stream::output, text);
}

int find_matches(const Arguments& arguments) {
  const std::optional<std::string> needle_name = arguments.text(needle_argument);
  if (!needle_name) {
    throw UsageError("give a NEEDLE and an INPUT, as in: vivace find glider ash.rle");
  }
  Job job(arguments);
  const Input input(arguments, Input::Default::none);
  require_one_standard_input({{*needle_name, arguments.text(input_argument).value_or("")}});
  const FindOptions options{.exact = arguments.has(exact_option),
                            .memory_bytes = memory_bytes_from(arguments)};

  const Pattern haystack = input.load(job.reading_control()).pattern;
  const Pattern needle = input.load_operand(*needle_name, haystack.rule(), job.control());
  const std::vector<Match> matches = job.with_progress(
      {.label = "finding"},
      [&](const Control& control) { return haystack.find(needle, options, control); });
  print_matches(matches, arguments.has(json_option), job);
  return exit_status::done;
}

}  // namespace

Command find_command() {
  return {.name = "find",
          .summary = "List where one pattern occurs in another.",
          .examples = R"(  vivace find glider gemini.mc.gz
  vivace run acorn -g 5206 -o - | vivace find block - --json

A match has the needle's live cells, and dead cells all round them. x and y are the top-left cell of
its bounds. The needle is read under INPUT's rule.)",
          .options = join({{needle_argument},
                           Input::options(),
                           {exact_option, json_option, time_limit_option, memory_option}}),
          .run = find_matches};
}

}  // namespace vivace::cli
