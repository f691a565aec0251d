#include "vivace/identify.hpp"

#include <string>

#include "commands/commands.hpp"
#include "common/objects.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "common/verdict.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option period_option{"--period", "P",
                               "Only check, by one jump, that it is back after P generations"};
constexpr Option watch_option{"--generations", "N",
                              "Watch for a period for N generations (default: 1,000,000)", "-g"};

void add_identity_members(const Identity& identity, Verdict& verdict) {
  const auto add = [&](const char* key, Json value, bool applies = true) {
    if (applies) {
      verdict.members.emplace_back(key, std::move(value));
    }
  };
  using enum Identity::Kind;
  const bool has_rotor = identity.mod != 0 && identity.kind != spaceship;
  verdict.member("kind", std::string(kind_name(identity.kind)));
  verdict.member("order", identity.order);
  verdict.member("reason", identity.reason);
  add("period", identity.period.get_str(), identity.period != 0);
  add("dx", identity.dx.get_str(), identity.period != 0);
  add("dy", identity.dy.get_str(), identity.period != 0);
  verdict.member("speed", identity.speed);
  add("proved", Json::boolean(identity.proved));
  add("emits", objects_json(identity.emits), !identity.emits.empty());
  add("output_period", identity.output_period.get_str(), !identity.emits.empty());
  add("settles_at", identity.settles_at.get_str(),
      identity.kind == settles || identity.kind == dies);
  add("objects", objects_json(identity.objects), !identity.objects.empty());
  verdict.member("apgcode", identity.apgcode);
  verdict.member("name", identity.name);
  add("min_population", identity.min_population.get_str(), identity.max_population != 0);
  add("max_population", identity.max_population.get_str(), identity.max_population != 0);
  add("mod", identity.mod.get_str(), identity.mod != 0);
  add("heat", identity.heat, identity.mod != 0);
  add("volatility", identity.volatility, has_rotor);
  add("strict_volatility", identity.strict_volatility, has_rotor);
  verdict.member("symmetry", identity.symmetry);
  add("rules",
      Json::object({{"least", identity.rules.least}, {"greatest", identity.rules.greatest}}),
      !identity.rules.least.empty());
}

int identify_input(const Arguments& arguments) {
  const UniverseOptions resources = universe_options_from(arguments);
  const IdentifyOptions options{
      .period = arguments.parsed(period_option, parse_positive_count).value_or(0),
      .generations = arguments.parsed(watch_option, parse_budget),
      .threads = resources.threads,
      .memory_bytes = resources.memory_bytes};
  if (options.period != 0 && options.generations) {
    throw UsageError("give --period or -g, not both");
  }
  return print_verdicts(arguments, 0, [&](const Pattern& pattern, const Control& control) {
    const Identity identity = identify(pattern, options, control);
    Verdict verdict;
    add_identity_members(identity, verdict);
    for (const auto& [label, value] : infobox(pattern, identity)) {
      verdict.line(label, label == "reason" ? reason_text(value) : value);
    }
    return verdict;
  });
}

}  // namespace

Command identify_command() {
  return {.name = "identify",
          .summary = "Say what a gun, puffer, oscillator or ship is, with its figures",
          .examples = R"(  vivace identify gosper-gun
  vivace identify pulsar lwss switch-engine --json
  vivace identify demonoid.mc --period 438852)",
          .options = join({verdict_options(), {period_option, watch_option}, resource_options()}),
          .run = identify_input};
}

}  // namespace vivace::cli
