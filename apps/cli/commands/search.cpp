#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/solving.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option partial_argument{
    "PARTIAL", "",
    "Fill in this file, or - for standard input. O is alive, . dead, ? unknown and = unchanging."};
constexpr Option max_cells_option{"--max-cells", "N",
                                  "Allow at most N live cells in generation 0."};
constexpr Option fewest_option{"--minimize", "",
                               "Go on to look for the fewest cells in generation 0."};
constexpr Option box_option{"--size", "WxH", "Every phase must fit in a box of this size."};
constexpr Option exact_period_option{"--period", "P",
                                     "Find a pattern of exactly this period (default: 1, or none "
                                     "if PARTIAL has several generations)."};
constexpr Option ship_option{"--move", "DX,DY", "Find a ship that moves this far in each period."};
constexpr Option box_symmetry_option{"--symmetry", "S",
                                     "Require this symmetry, such as D2_+1. With --speed it is C1, "
                                     "D2_+1, D2_+2 or gutter (default: any)."};
constexpr Option ship_speed_option{
    "--speed", "SPEED", "Find an orthogonal ship of this speed and period, such as 2c/5."};
constexpr Option ship_width_option{
    "--width", "W", "With --speed, all phases fit in W columns (default: widen until one does)."};
constexpr Option search_checkpoint_option{
    "--checkpoint", "FILE", "With --speed, save the search to FILE, and resume it from there."};
constexpr Option checkpoint_every_option{"--save-every", "DURATION",
                                         "Save the checkpoint this often (default: 1m)."};
constexpr Option count_option{"--count", "N", "Find up to N different patterns (default: 1)."};
constexpr Option search_rule_option{
    "--rule", "R", "Use this two-state rule (default: PARTIAL's, or B3/S23).", "-r"};

std::int64_t parse_extent(std::string_view text) {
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

void require_one_kind(const Arguments& arguments) {
  const bool has_speed = arguments.has(ship_speed_option);
  const auto kinds =
      std::ranges::count_if(std::array{partial_argument, box_option, ship_speed_option},
                            [&](const Option& kind) { return arguments.has(kind); });
  if (!has_speed && arguments.has(ship_width_option)) {
    throw UsageError("--width goes only with --speed");
  }
  if (kinds == 0) {
    throw UsageError(
        "give a speed, a box or a partial pattern, as in 'vivace search --speed c/3' or 'vivace "
        "search --size 6x6 --period 2'");
  }
  if (kinds > 1) {
    throw UsageError(has_speed ? "give only one of --speed, --size and PARTIAL; a ship's width is "
                                 "--width"
                               : "give PARTIAL or --size, not both");
  }
  if (has_speed && arguments.text(ship_speed_option)->empty()) {
    throw UsageError("--speed needs a speed, such as 2c/5");
  }
}

SearchOptions search_options_from(const Arguments& arguments) {
  require_one_kind(arguments);
  const std::optional<Dimensions> size = arguments.parsed(box_option, parse_dimensions);
  const Cell move = arguments.parsed(ship_option, parse_displacement).value_or(Cell{});
  const UniverseOptions resources = universe_options_from(arguments);
  return {
      .width = size ? size->width : arguments.parsed(ship_width_option, parse_extent).value_or(0),
      .height = size ? size->height : 0,
      .period = arguments.parsed(exact_period_option, parse_extent).value_or(0),
      .dx = move.x,
      .dy = move.y,
      .symmetry = arguments.text(box_symmetry_option).value_or(""),
      .rule = arguments.parsed(search_rule_option, [](auto text) { return Rule(text); })
                  .value_or(Rule()),
      .count = arguments.parsed(count_option, parse_results).value_or(1),
      .threads = resources.threads,
      .memory_bytes = resources.memory_bytes,
      .max_cells = arguments.parsed(max_cells_option, parse_budget),
      .minimize = arguments.has(fewest_option),
      .speed = arguments.text(ship_speed_option).value_or(""),
      .checkpoint = arguments.text(search_checkpoint_option).value_or(""),
      .save_every = arguments.parsed(checkpoint_every_option, parse_duration)};
}

// Lays the patterns out in rows of ten, so far apart that they never meet.
Pattern side_by_side(const std::vector<Pattern>& patterns, const SearchOptions& options) {
  const std::int64_t reach = options.dx != 0 || options.dy != 0 ? options.period : 0;
  Cell size{options.width, options.height};
  for (const Pattern& pattern : patterns) {
    const Bounds bounds = pattern.bounds().value_or(Bounds());
    size = {std::max(size.x, to_int64(bounds.width)), std::max(size.y, to_int64(bounds.height))};
  }
  std::vector<Cell> cells;
  for (std::int64_t index = 0; index < std::ssize(patterns); ++index) {
    for (const auto [x, y] : patterns[index].cells()) {
      cells.push_back({x + index % 10 * (2 * (size.x + reach) + 2),
                       y + index / 10 * (2 * (size.y + reach) + 2)});
    }
  }
  return Pattern(cells).with_rule(options.rule);
}

// What was sought, after "none" or "no other". The period is 0 if it need not repeat.
std::string sought_text(const SearchOptions& options, bool is_partial) {
  std::vector<std::string> traits;
  if (options.period != 0) {
    traits.push_back(fmt::format("period {}", options.period));
  }
  if (options.symmetry != "C1") {
    traits.push_back("symmetry " + options.symmetry);
  }
  if (options.max_cells) {
    traits.push_back(fmt::format("at most {} cells", *options.max_cells));
  }
  const std::string motion = options.dx == 0 && options.dy == 0
                                 ? "that stays in place "
                                 : fmt::format("that moves by ({}, {}) ", options.dx, options.dy);
  return (traits.empty() ? "" : fmt::format("of {} ", fmt::join(traits, " and "))) +
         (options.period == 0 ? "" : motion) +
         (is_partial ? "fits the drawing"
                     : fmt::format("fits in {} x {}", options.width, options.height));
}

TextTable patterns_table(const Findings& findings) {
  TextTable table{{"cells", "name", "apgcode"}};
  for (const Pattern& pattern : findings.patterns) {
    const Identity identity = detail::identity_of_find(pattern);
    table.push_back({pattern.population().get_str(), identity.name, identity.apgcode});
  }
  return table;
}

std::string partial_text(const Pattern& front) {
  return "#C The longest partial\n" + to_string(front);
}

Report speed_report(const Findings& findings, const SearchOptions& options) {
  Report report;
  report.add("status", std::string(status_name(findings.status)));
  const std::int64_t excluded = findings.widths_excluded.value_or(0);
  const std::string form = options.symmetry.empty() ? "" : " and symmetry " + options.symmetry;
  report.add("proved",
             fmt::format("none of speed {} with period {}{} fits in {} column{}", options.speed,
                         options.period, form, excluded, excluded == 1 ? "" : "s"),
             excluded != 0);
  report.add("checkpoint", findings.is_saved ? "saved" : "not saved", !options.checkpoint.empty());
  report.add("stopped", "no wider strip can be searched",
             findings.status == SearchStatus::unknown && findings.reason.empty());
  report.add("stopped", "the search met no more ships of this width",
             findings.status == SearchStatus::found && findings.reason.empty() &&
                 findings.patterns.size() < options.count);
  report.tables.push_back(patterns_table(findings));
  return report;
}

Report findings_report(const Findings& findings, const SearchOptions& options,
                       const std::optional<PartialPattern>& partial) {
  Report report;
  report.add("status", std::string(status_name(findings.status)));
  if (partial) {
    report.add("drawing", fmt::format("{} x {} cells, {} generation{}, under {}", options.width,
                                      options.height, partial->generations(),
                                      partial->generations() == 1 ? "" : "s", options.rule.name()));
  }
  report.add("proved",
             (findings.patterns.empty() ? "none " : "no other ") +
                 sought_text(options, partial.has_value()),
             findings.complete);
  if (const std::optional<Contradiction>& at = findings.contradiction) {
    const bool is_inside =
        at->x >= 0 && at->y >= 0 && at->x < options.width && at->y < options.height;
    report.add("because", fmt::format("the cell at x = {}, y = {} in generation {} {}", at->x,
                                      at->y, at->generation,
                                      is_inside ? "would have to be both alive and dead"
                                                : "would be alive, but lies outside the drawing"));
  }
  if (options.minimize && !findings.patterns.empty()) {
    report.add("population",
               findings.patterns.front().population().get_str() +
                   (findings.minimal ? ", proved the fewest" : ", the fewest so far"));
  }
  if (findings.status == SearchStatus::unknown) {
    report.add("ruled out", findings.cells_excluded
                                ? fmt::format("any with up to {} cells", *findings.cells_excluded)
                            : findings.size_excluded.empty()
                                ? "nothing yet"
                                : "any that fits in " + findings.size_excluded);
  }
  report.tables.push_back(patterns_table(findings));
  return report;
}

int run_search(const Arguments& arguments) {
  Job job(arguments);
  SearchOptions options = search_options_from(arguments);
  const Output output(arguments, Output::Default::standard_output_unless_json);
  if (output.is_file() && is_same_file(*output.path(), options.checkpoint)) {
    throw UsageError("the ship and the checkpoint need different files");
  }
  if (terminal_size(Stream::error)) {
    options.show_partial = [](const Pattern& front) {
      print_aside(fmt::format("\r{}{}", erase_rest_of_line, partial_text(front)));
    };
  }
  std::optional<PartialPattern> partial;
  if (const std::optional<std::string> name = arguments.text(partial_argument)) {
    announce_keyboard(*name);
    partial = load_partial(*name, job.reading_control());
    partial = arguments.has(search_rule_option) ? partial->with_rule(options.rule) : partial;
  }
  const Findings findings = [&] {
    try {
      return run_solver(job, options, [&](const SearchOptions& given, const Control& control) {
        return partial ? search(*partial, given, control) : search(given, control);
      });
    } catch (const InputError& error) {
      throw UsageError(error.what());  // The input has been read, so the options are at fault.
    }
  }();
  options = detail::with_defaults(options, partial ? &*partial : nullptr);
  const bool is_json = arguments.has(json_option);
  write_and_report(
      output,
      findings.status == SearchStatus::found
          ? std::optional(side_by_side(findings.patterns, options))
          : std::nullopt,
      Format::rle,
      is_json ? to_json(findings, options)
              : solving_text(options.speed.empty() ? findings_report(findings, options, partial)
                                                   : speed_report(findings, options),
                             output, !findings.patterns.empty(), findings.reason),
      is_json);
  if (findings.partial && !is_json) {
    print(output.report_stream(), "\n" + partial_text(*findings.partial));
  }
  const bool lost_work =
      findings.status == SearchStatus::unknown && !options.checkpoint.empty() && !findings.is_saved;
  return lost_work ? exit_status::failed : exit_status_of(findings.status);
}

}  // namespace

Command search_command() {
  return {
      .name = "search",
      .summary = "Find a ship by its speed or an object in a box, or fill in a partial pattern.",
      .examples = R"(  vivace search --speed 2c/5 -o ship.rle
  vivace search --speed c/6 --symmetry D2_+2 --checkpoint c6.json -o ship.rle
  vivace search --size 3x3 --period 4 --move 1,1
  vivace search --size 13x13 --period 3 --symmetry D8_1 -o p3.rle
  vivace search --size 4x4 --count 100 --json
  vivace identify pulsar --rotor rotor.txt && vivace search rotor.txt --minimize)",
      .options = join(
          {{partial_argument, box_option, exact_period_option, ship_option, ship_speed_option,
            ship_width_option, box_symmetry_option, max_cells_option, fewest_option, count_option,
            search_rule_option, search_checkpoint_option, checkpoint_every_option},
           solving_options()}),
      .run = run_search};
}

}  // namespace vivace::cli
