#include "vivace/identify.hpp"

#include "commands/commands.hpp"
#include "common/classifying.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option period_option{"--period", "P",
                               "Only check whether the whole pattern is back after P generations."};
constexpr Option watch_option{"--generations", "N",
                              "Look for a period for N generations (default: 1,000,000).", "-g"};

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
  const auto classify = [&](const Pattern& pattern, const std::string& file,
                            const Control& control) {
    const Identity identity = identify(pattern, options, control);
    return Classification{report_of(pattern, identity), to_json(identity, options, file),
                          identity.reason};
  };
  return classify_inputs(arguments, {}, classify);
}

}  // namespace

Command identify_command() {
  return {
      .name = "identify",
      .summary = "Say what a gun, puffer, oscillator or ship is, with its figures.",
      .examples = R"(  vivace identify gosper-gun
  vivace identify pulsar lwss switch-engine --json
  vivace identify r-pentomino --places
  vivace identify demonoid.mc --period 438852)",
      .options = join({classifying_options(), {period_option, watch_option}, resource_options()}),
      .run = identify_inputs};
}

}  // namespace vivace::cli
