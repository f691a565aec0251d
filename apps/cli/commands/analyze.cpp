#include <fmt/format.h>

#include <limits>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/objects.hpp"
#include "common/progress_bar.hpp"
#include "common/run_options.hpp"
#include "common/summary.hpp"
#include "common/values.hpp"
#include "vivace/analysis.hpp"

namespace vivace::cli {
namespace {

constexpr Option budget_option{"--generations", "N",
                               "Give up after N generations (default: 100,000)", "-g"};

constexpr Option more_argument{.name = "MORE",
                               .help = "Further inputs; one that fails does not stop the rest",
                               .repeats = true};

using Fields = std::vector<std::pair<std::string, std::string>>;

// The facts that apply to this kind of pattern, by their JSON keys.
Fields fields_of(const Analysis& analysis) {
  Fields fields{{"kind", std::string(kind_name(analysis.kind))}};
  const auto add = [&](const char* key, const Integer& value) {
    fields.emplace_back(key, value.get_str());
  };
  if (analysis.kind == Analysis::Kind::settles || analysis.kind == Analysis::Kind::dies) {
    add("settles_at", analysis.settles_at);
  }
  if (analysis.kind == Analysis::Kind::unresolved) {
    fields.emplace_back("reason", analysis.reason);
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
  fields.insert(
      fields.end(),
      {{"speed", analysis.speed}, {"apgcode", analysis.apgcode}, {"name", analysis.name}});
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  return fields;
}

// `file` is empty unless there are several.
std::string as_json(const Analysis& analysis, const std::string& file) {
  std::vector<std::pair<std::string, Json>> members;
  if (!file.empty()) {
    members.emplace_back("file", file);
  }
  for (const auto& [key, value] : fields_of(analysis)) {
    members.emplace_back(key, value);
  }
  std::vector<Json> items;
  items.reserve(analysis.objects.size() + analysis.growth.size());
  for (const ObjectCount& object : analysis.objects) {
    items.push_back(Json::object(object_members(object)));
  }
  for (const auto& [generation, population] : analysis.growth) {
    items.push_back(
        Json::object({{"generation", generation.get_str()}, {"population", population.get_str()}}));
  }
  members.emplace_back(analysis.kind == Analysis::Kind::unresolved ? "growth" : "objects",
                       Json::array(items));
  return Json::object(members).text() + "\n";
}

std::string reason_text(const std::string& reason) {
  if (reason == "budget") {
    return "the budget ran out; -g raises it";
  }
  if (reason == "growth") {
    return "it gained a million cells";
  }
  return reason == "memory" ? "the memory ran out; --memory raises the limit" : reason;
}

std::string facts_text(const Analysis& analysis) {
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value, bool applies = true) {
    text += applies && !value.empty() ? fmt::format("{:<12}{}\n", label, value) : "";
  };
  line("kind", std::string(kind_name(analysis.kind)));
  line("reason", reason_text(analysis.reason));
  line("name", analysis.name);
  line("settles at", analysis.settles_at.get_str(), analysis.kind == Analysis::Kind::settles);
  line("dies at", analysis.settles_at.get_str(), analysis.kind == Analysis::Kind::dies);
  line("period", analysis.period.get_str(), analysis.period > 1);
  line("speed", analysis.speed);
  line("moves by", fmt::format("({}, {})", analysis.dx.get_str(), analysis.dy.get_str()),
       analysis.kind == Analysis::Kind::spaceship);
  line("population",
       analysis.min_population == analysis.max_population
           ? analysis.population.get_str()
           : analysis.min_population.get_str() + " to " + analysis.max_population.get_str(),
       analysis.kind != Analysis::Kind::dies && analysis.kind != Analysis::Kind::unresolved);
  line("apgcode", analysis.apgcode);
  return text;
}

std::string as_text(const Analysis& analysis) {
  std::vector<std::vector<std::string>> rows;
  if (analysis.kind == Analysis::Kind::unresolved) {
    rows.push_back({"generation", "population"});
    for (const auto& [generation, population] : analysis.growth) {
      rows.push_back({generation.get_str(), population.get_str()});
    }
  } else if (!analysis.objects.empty() && analysis.objects.front().apgcode != analysis.apgcode) {
    rows.push_back({"count", "name", "apgcode"});
    for (const ObjectCount& object : analysis.objects) {
      rows.push_back({std::to_string(object.count), object.name, object.apgcode});
    }
  }
  return facts_text(analysis) + (rows.empty() ? "" : "\n" + aligned_table(rows));
}

Analysis analyze_with_progress(const Pattern& pattern, const AnalysisOptions& options) {
  catch_interrupts();
  const Watchdog watchdog(Seconds{std::numeric_limits<double>::infinity()});
  ProgressBar bar("gen");
  const auto progress = [&](double done) {
    bar.update(done * static_cast<double>(options.generations), done);
  };
  Analysis analysis = analyze(pattern, options, {watchdog.token(), progress});
  bar.erase();
  return analysis;
}

int analyze_input(const Arguments& arguments) {
  AnalysisOptions options{.memory_bytes = memory_bytes_from(arguments)};
  options.generations = arguments.parsed(budget_option, parse_budget).value_or(options.generations);
  const Input input(arguments, Input::Default::none);
  const auto report = [&](const Input& from, const std::string& file) {
    const Analysis analysis = analyze_with_progress(from.load().pattern, options);
    const std::string heading =
        file.empty() ? "" : fmt::format("{:<12}{}\n", "file", printable(file));
    print(Stream::output, arguments.has(json_option)
                              ? as_json(analysis, file)
                              : heading + as_text(analysis) + (file.empty() ? "" : "\n"));
  };
  std::vector<std::string> names = arguments.texts(more_argument);
  if (names.empty()) {
    report(input, "");
    return caught_signal() != 0 ? exit_status::signal_base + caught_signal() : exit_status::done;
  }
  names.insert(names.begin(), input.name());
  return for_each_input(names, [&](const std::string& name) { report(input.named(name), name); });
}

}  // namespace

Command analyze_command() {
  return {.name = "analyze",
          .summary = "Say what a pattern is, or when it settles and what it leaves",
          .examples = R"(  vivace analyze glider
  vivace analyze r-pentomino --json
  vivace analyze --soup 16x16 --seed 7 -g 1e6
  vivace analyze 'bo$2bo$3o!' *.rle --json)",
          .options = join(
              {Input::options(), {more_argument, budget_option, json_option}, memory_options()}),
          .run = analyze_input};
}

}  // namespace vivace::cli
