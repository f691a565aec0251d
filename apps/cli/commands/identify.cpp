#include "vivace/identify.hpp"

#include <fmt/format.h>

#include <string>

#include "commands/commands.hpp"
#include "common/objects.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "common/verdict.hpp"

namespace vivace::cli {
namespace {

constexpr Option period_option{"--period", "P",
                               "Only check, by one jump, that it is back after P generations"};
constexpr Option watch_option{"--generations", "N",
                              "Watch for a period for N generations (default: 1,000,000)", "-g"};

// A longer code would swamp the box.
constexpr std::size_t longest_code_shown = 200;

bool is_engine(Identity::Kind kind) {
  return kind == Identity::Kind::gun || kind == Identity::Kind::puffer ||
         kind == Identity::Kind::rake;
}

bool has_settling_time(const Identity& identity) {
  return identity.kind == Identity::Kind::dies || identity.kind == Identity::Kind::settles;
}

bool has_rotor(const Identity& identity) {
  return identity.mod != 0 && identity.kind != Identity::Kind::spaceship;
}

void add_identity_members(const Identity& identity, Verdict& verdict) {
  const auto add = [&](const char* key, Json value, bool applies = true) {
    if (applies) {
      verdict.members.emplace_back(key, std::move(value));
    }
  };
  verdict.member("kind", std::string(kind_name(identity.kind)));
  verdict.member("order", identity.order);
  verdict.member("reason", identity.reason);
  add("period", identity.period.get_str(), identity.period != 0);
  add("dx", identity.dx.get_str(), identity.period != 0);
  add("dy", identity.dy.get_str(), identity.period != 0);
  verdict.member("speed", identity.speed);
  add("proved", Json::boolean(identity.proved));
  add("emits", objects_json(identity.emits), is_engine(identity.kind));
  add("output_period", identity.output_period.get_str(), is_engine(identity.kind));
  add("settles_at", identity.settles_at.get_str(), has_settling_time(identity));
  add("objects", objects_json(identity.objects), !identity.objects.empty());
  verdict.member("apgcode", identity.apgcode);
  verdict.member("name", identity.name);
  add("min_population", identity.min_population.get_str(), identity.max_population != 0);
  add("max_population", identity.max_population.get_str(), identity.max_population != 0);
  add("mod", identity.mod.get_str(), identity.mod != 0);
  add("heat", identity.heat, identity.mod != 0);
  add("volatility", identity.volatility, has_rotor(identity));
  add("strict_volatility", identity.strict_volatility, has_rotor(identity));
  verdict.member("symmetry", identity.symmetry);
  add("rules",
      Json::object({{"least", identity.rules.least}, {"greatest", identity.rules.greatest}}),
      !identity.rules.least.empty());
}

std::string code_text(const std::string& code) {
  return code.size() <= longest_code_shown
             ? code
             : code.substr(0, longest_code_shown / 4) + "... (--json has it all)";
}

void add_object_lines(const char* label, const std::vector<ObjectCount>& objects,
                      Verdict& verdict) {
  for (const ObjectCount& object : objects) {
    const std::string code = code_text(object.apgcode);
    verdict.line(&object == objects.data() ? label : "",
                 fmt::format("{} {}", object.count,
                             object.name.empty() ? code : object.name + " (" + code + ")"));
  }
}

void add_infobox(const Pattern& pattern, const Identity& identity, Verdict& verdict) {
  using enum Identity::Kind;
  const Bounds box = pattern.bounds().value_or(Bounds{});
  const bool changes = identity.mod != 0 && identity.kind != still_life;
  verdict.line("name", identity.name.empty() ? pattern.metadata().name : identity.name);
  verdict.line("kind", std::string(kind_name(identity.kind)));
  verdict.line("order", identity.order);
  verdict.line("reason", reason_text(identity.reason));
  verdict.line("proved", identity.proved ? "yes" : "no", identity.kind != unresolved);
  verdict.line("cells", pattern.population().get_str());
  verdict.line("bounding box", box.width.get_str() + " x " + box.height.get_str());
  verdict.line(identity.kind == dies ? "dies at" : "settles at", identity.settles_at.get_str(),
               has_settling_time(identity));
  verdict.line("period", identity.period.get_str(),
               identity.period > 1 || is_engine(identity.kind));
  verdict.line("output period", identity.output_period.get_str(),
               is_engine(identity.kind) && identity.output_period != identity.period);
  verdict.line("mod", identity.mod.get_str(), changes);
  verdict.line("speed", identity.speed);
  verdict.line("moves by", fmt::format("({}, {})", identity.dx.get_str(), identity.dy.get_str()),
               !identity.speed.empty());
  add_object_lines(identity.kind == puffer ? "leaves" : "emits", identity.emits, verdict);
  add_object_lines("objects", identity.objects, verdict);
  verdict.line("population", range_text(identity.min_population, identity.max_population),
               identity.max_population != 0 && identity.kind != still_life);
  verdict.line("heat", fmt::format("{:.1f}", identity.heat), changes);
  verdict.line(
      "volatility",
      fmt::format("{:.2f}, strictly {:.2f}", identity.volatility, identity.strict_volatility),
      changes && has_rotor(identity));
  verdict.line("symmetry", identity.symmetry);
  verdict.line("rule", pattern.rule().name() + pattern.topology().name());
  verdict.line("least rule", identity.rules.least);
  verdict.line("greatest rule", identity.rules.greatest);
  verdict.line("apgcode", code_text(identity.apgcode));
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
    add_infobox(pattern, identity, verdict);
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
