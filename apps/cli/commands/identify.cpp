#include "vivace/identify.hpp"

#include "commands/commands.hpp"
#include "common/classifying.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"
#include "vivace/partial.hpp"

namespace vivace::cli {
namespace {

constexpr Option period_option{"--period", "P",
                               "Only check whether the whole pattern is back after P generations."};
constexpr Option watch_option{"--generations", "N",
                              "Look for a period for N generations (default: 1,000,000).", "-g"};
constexpr Option rotor_option{"--rotor", "FILE",
                              "Also draw an oscillator's rotor in this file, for 'vivace search'."};
constexpr Option rotor_margin_option{
    "--margin", "M", "Leave M cells round the rotor (default: 4, or what the oscillator needs)."};

std::optional<std::string> rotor_path_from(const Arguments& arguments) {
  std::optional<std::string> path = arguments.text(rotor_option);
  if (!path) {
    if (arguments.has(rotor_margin_option)) {
      throw UsageError("--margin needs --rotor");
    }
  } else if (arguments.has(more_inputs_argument)) {
    throw UsageError("--rotor takes one input");
  } else if (path == "-") {
    throw UsageError("--rotor takes a file, since the answer goes to standard output");
  } else if (is_same_file(*path, arguments.text(input_argument).value_or(""))) {
    throw UsageError("--rotor would overwrite the input");
  } else {
    check_writable(*path);
  }
  return path;
}

int identify_inputs(const Arguments& arguments) {
  const UniverseOptions resources = universe_options_from(arguments);
  const IdentifyOptions options{
      .period = arguments.parsed(period_option, parse_positive_count).value_or(0),
      .generations = arguments.parsed(watch_option, parse_budget),
      .threads = resources.threads,
      .memory_bytes = resources.memory_bytes,
      .places = arguments.has(places_option)};
  if (options.period != 0 && options.generations) {
    throw UsageError("give --period or -g, not both");
  }
  const std::optional<std::string> rotor_path = rotor_path_from(arguments);
  const std::optional<std::int64_t> margin = arguments.parsed(rotor_margin_option, parse_budget);
  const auto classify = [&](const Pattern& pattern, const std::string& file,
                            const Control& control) {
    const Identity identity = identify(pattern, options, control);
    if (rotor_path) {
      save_rotor(pattern, *rotor_path, margin, control);
    }
    return Classification{report_of(pattern, identity), to_json(identity, options, file),
                          identity.reason};
  };
  return classify_inputs(arguments, {}, classify);
}

}  // namespace

Command identify_command() {
  return {.name = "identify",
          .summary = "Say what a gun, puffer, oscillator or ship is, with its figures.",
          .examples = R"(  vivace identify gosper-gun
  vivace identify pulsar lwss switch-engine --json
  vivace identify r-pentomino --places
  vivace identify pulsar --rotor rotor.txt
  vivace identify demonoid.mc --period 438852)",
          .options = join({classifying_options(),
                           {period_option, watch_option, rotor_option, rotor_margin_option},
                           resource_options()}),
          .run = identify_inputs};
}

}  // namespace vivace::cli
