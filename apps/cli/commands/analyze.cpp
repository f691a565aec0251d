#include <fmt/format.h>

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/objects.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "common/verdict.hpp"
#include "vivace/analysis.hpp"

namespace vivace::cli {
namespace {

constexpr Option budget_option{"--generations", "N",
                               "Give up after N generations (default: 100,000)", "-g"};
constexpr Option places_option{"--places", "", "Also list where each object lies"};

void add_members(const Analysis& analysis, Verdict& verdict) {
  const auto add = [&](const char* key, const Integer& value) {
    verdict.member(key, value.get_str());
  };
  verdict.member("kind", std::string(kind_name(analysis.kind)));
  if (analysis.kind == Analysis::Kind::settles || analysis.kind == Analysis::Kind::dies) {
    add("settles_at", analysis.settles_at);
  }
  if (analysis.kind == Analysis::Kind::unresolved) {
    verdict.member("reason", analysis.reason);
    add("generation", analysis.growth.back().generation);
  }
  if (analysis.period != 0) {
    add("period", analysis.period);
  }
  add("population", analysis.population);
  if (analysis.max_population != 0) {
    add("min_population", analysis.min_population);
    add("max_population", analysis.max_population);
    add("dx", analysis.dx);
    add("dy", analysis.dy);
  }
  verdict.member("speed", analysis.speed);
  verdict.member("apgcode", analysis.apgcode);
  verdict.member("name", analysis.name);
}

void add_lines(const Analysis& analysis, Verdict& verdict) {
  using enum Analysis::Kind;
  verdict.line("kind", std::string(kind_name(analysis.kind)));
  verdict.line("reason", reason_text(analysis.reason));
  verdict.line("try", "vivace identify, which knows guns, puffers and large oscillators",
               analysis.reason == "budget" || analysis.reason == "growth");
  verdict.line("name", analysis.name);
  verdict.line("settles at", analysis.settles_at.get_str(), analysis.kind == settles);
  verdict.line("dies at", analysis.settles_at.get_str(), analysis.kind == dies);
  verdict.line("period", analysis.period.get_str(), analysis.period > 1);
  verdict.line("speed", analysis.speed);
  verdict.line("moves by", fmt::format("({}, {})", analysis.dx.get_str(), analysis.dy.get_str()),
               analysis.kind == spaceship);
  verdict.line("population",
               analysis.min_population == analysis.max_population
                   ? analysis.population.get_str()
                   : analysis.min_population.get_str() + " to " + analysis.max_population.get_str(),
               analysis.kind != dies && analysis.kind != unresolved);
  verdict.line("apgcode", analysis.apgcode);
}

void add_growth(const std::vector<PopulationSample>& growth, Verdict& verdict) {
  std::vector<Json> items;
  auto& rows = verdict.tables.emplace_back();
  rows.push_back({"generation", "population"});
  for (const auto& [generation, population] : growth) {
    rows.push_back({generation.get_str(), population.get_str()});
    items.push_back(Json::object({{"generation", rows.back()[0]}, {"population", rows.back()[1]}}));
  }
  verdict.members.emplace_back("growth", Json::array(items));
}

void add_places(const std::vector<PlacedObject>& places, Verdict& verdict) {
  std::vector<Json> items;
  auto& rows = verdict.tables.emplace_back();
  rows.push_back({"x", "y", "size", "name", "apgcode"});
  for (const auto& [apgcode, name, bounds] : places) {
    rows.push_back({bounds.x.get_str(), bounds.y.get_str(),
                    bounds.width.get_str() + "x" + bounds.height.get_str(), name, apgcode});
    items.push_back(Json::object({{"apgcode", apgcode},
                                  {"name", name.empty() ? Json() : Json(name)},
                                  {"x", bounds.x.get_str()},
                                  {"y", bounds.y.get_str()},
                                  {"width", bounds.width.get_str()},
                                  {"height", bounds.height.get_str()}}));
  }
  verdict.members.emplace_back("places", Json::array(items));
}

Verdict verdict_on(const Analysis& analysis, bool has_places) {
  Verdict verdict;
  add_members(analysis, verdict);
  add_lines(analysis, verdict);
  if (analysis.kind == Analysis::Kind::unresolved) {
    add_growth(analysis.growth, verdict);
    return verdict;
  }
  verdict.members.emplace_back("objects", objects_json(analysis.objects));
  if (!analysis.objects.empty() && analysis.objects.front().apgcode != analysis.apgcode) {
    verdict.tables.push_back(object_rows(analysis.objects));
  }
  if (has_places) {
    add_places(analysis.places, verdict);
  }
  return verdict;
}

int analyze_input(const Arguments& arguments) {
  AnalysisOptions options{.memory_bytes = memory_bytes_from(arguments),
                          .places = arguments.has(places_option)};
  options.generations = arguments.parsed(budget_option, parse_budget).value_or(options.generations);
  return print_verdicts(arguments, static_cast<double>(options.generations),
                        [&](const Pattern& pattern, const Control& control) {
                          return verdict_on(analyze(pattern, options, control), options.places);
                        });
}

}  // namespace

Command analyze_command() {
  return {.name = "analyze",
          .summary = "Say what a pattern is, or when it settles and what it leaves",
          .examples = R"(  vivace analyze glider
  vivace analyze r-pentomino --places --json
  vivace analyze --soup 16x16 --seed 7 -g 1e6
  vivace analyze 'bo$2bo$3o!' *.rle --json)",
          .options = join({verdict_options(), {budget_option, places_option}, memory_options()}),
          .run = analyze_input};
}

}  // namespace vivace::cli
