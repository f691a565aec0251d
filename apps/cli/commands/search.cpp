#include <fmt/format.h>

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/solving.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option box_option{"--size", "WxH", "Every phase must fit in a box of this size."};
constexpr Option exact_period_option{"--period", "P",
                                     "Find a pattern of exactly this period (default: 1)."};
constexpr Option ship_option{"--move", "DX,DY", "Find a ship that moves this far in each period."};
constexpr Option box_symmetry_option{"--symmetry", "S",
                                     "Require this symmetry, such as D2_+1 (default: C1)."};
constexpr Option count_option{"--count", "N", "Find up to N different patterns (default: 1)."};
constexpr Option search_rule_option{"--rule", "R", "Use this two-state rule (default: B3/S23).",
                                    "-r"};

std::int64_t parse_period(std::string_view text) {
  return static_cast<std::int64_t>(parse_count_between(text, 1, Topology::max_side));
}

std::size_t parse_results(std::string_view text) { return parse_count_between(text, 1, SIZE_MAX); }

Cell parse_displacement(std::string_view text) {
  const auto [dx, dy] = parse_move(text);
  if (!fits_int64(dx) || !fits_int64(dy)) {
    throw InputError("that is too far");
  }
  return {to_int64(dx), to_int64(dy)};
}

SearchOptions search_options_from(const Arguments& arguments) {
  const std::optional<Dimensions> size = arguments.parsed(box_option, parse_dimensions);
  if (!size) {
    throw UsageError("give a box, as in: vivace search --size 6x6 --period 2");
  }
  const Cell move = arguments.parsed(ship_option, parse_displacement).value_or(Cell{});
  const UniverseOptions resources = universe_options_from(arguments);
  return {.width = size->width,
          .height = size->height,
          .period = arguments.parsed(exact_period_option, parse_period).value_or(1),
          .dx = move.x,
          .dy = move.y,
          .symmetry = arguments.text(box_symmetry_option).value_or("C1"),
          .rule = arguments.parsed(search_rule_option, [](auto text) { return Rule(text); })
                      .value_or(Rule()),
          .count = arguments.parsed(count_option, parse_results).value_or(1),
          .threads = resources.threads,
          .memory_bytes = resources.memory_bytes};
}

// Lays the patterns out in rows of ten, so far apart that they never meet.
Pattern side_by_side(const std::vector<Pattern>& patterns, const SearchOptions& options) {
  const std::int64_t reach = options.dx != 0 || options.dy != 0 ? options.period : 0;
  std::vector<Cell> cells;
  for (std::int64_t index = 0; index < std::ssize(patterns); ++index) {
    for (const auto [x, y] : patterns[index].cells()) {
      cells.push_back({x + index % 10 * (2 * (options.width + reach) + 2),
                       y + index / 10 * (2 * (options.height + reach) + 2)});
    }
  }
  return Pattern(cells).with_rule(options.rule);
}

Report findings_report(const Findings& findings, const SearchOptions& options) {
  const std::string motion = options.dx == 0 && options.dy == 0
                                 ? "stays in place"
                                 : fmt::format("moves by ({}, {})", options.dx, options.dy);
  const std::string scope =
      fmt::format("of period {}{} that {} fits in {} x {}", options.period,
                  options.symmetry == "C1" ? "" : " and symmetry " + options.symmetry, motion,
                  options.width, options.height);
  Report report;
  report.add("status", std::string(status_name(findings.status)));
  report.add("proved", (findings.patterns.empty() ? "none " : "no other ") + scope,
             findings.complete);
  TextTable table{{"cells", "name", "apgcode"}};
  for (const Pattern& pattern : findings.patterns) {
    const Identity identity = identify(pattern, {.threads = 1});
    table.push_back({pattern.population().get_str(), identity.name, identity.apgcode});
  }
  report.tables.push_back(table);
  return report;
}

int search_box(const Arguments& arguments) {
  Job job(arguments);
  const SearchOptions options = search_options_from(arguments);
  const Output output(arguments, Output::Default::standard_output_unless_json);
  const Findings findings = [&] {
    try {
      return run_solver(job, options, vivace::search);
    } catch (const InputError& error) {
      throw UsageError(error.what());  // A search reads no input, so its options must be at fault.
    }
  }();
  if (findings.status == SearchStatus::found) {
    output.write(side_by_side(findings.patterns, options), Format::rle);
  }
  print(output.report_stream(), arguments.has(json_option)
                                    ? to_json(findings, options)
                                    : solving_text(findings_report(findings, options), output,
                                                   findings.status, findings.reason));
  return exit_status_of(findings.status);
}

}  // namespace

Command search_command() {
  return {.name = "search",
          .summary = "Find a still life, oscillator or ship that fits in a box.",
          .examples = R"(  vivace search --size 3x3 --period 4 --move 1,1
  vivace search --size 13x13 --period 3 --symmetry D8_1 -o p3.rle
  vivace search --size 4x4 --count 100 --json)",
          .options = join({{box_option, exact_period_option, ship_option, box_symmetry_option,
                            count_option, search_rule_option},
                           solving_options()}),
          .run = search_box};
}

}  // namespace vivace::cli
