#include "common/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "common/json.hpp"
#include "common/picture.hpp"

namespace vivace::cli {
namespace {

std::string rule_of(const Pattern& pattern) {
  return pattern.rule().name() + pattern.topology().name();
}

std::string status_of(Ending ending) {
  switch (ending) {
    case Ending::interrupted:
      return "interrupted";
    case Ending::time_limit:
      return "time-limit";
    case Ending::limit:
      return "limit";
    case Ending::done:
      break;
  }
  return "done";
}

Json bounds_json(const std::optional<Bounds>& bounds) {
  if (!bounds) {
    return {};
  }
  return Json::object({{"x", bounds->x.get_str()},
                       {"y", bounds->y.get_str()},
                       {"width", bounds->width.get_str()},
                       {"height", bounds->height.get_str()}});
}

std::string bounds_text(const std::optional<Bounds>& bounds) {
  if (!bounds) {
    return "none";
  }
  return fmt::format("{} x {} at ({}, {})", bounds->width.get_str(), bounds->height.get_str(),
                     bounds->x.get_str(), bounds->y.get_str());
}

std::string summary_json(const RunResult& result, const LiveCells& live) {
  const Pattern& pattern = result.pattern;
  const Json summary = Json::object({{"generation", pattern.generation().get_str()},
                                     {"population", live.population.get_str()},
                                     {"rule", rule_of(pattern)},
                                     {"engine", std::string(engine_name(result.engine))},
                                     {"bounds", bounds_json(live.bounds)},
                                     {"status", status_of(result.ending)},
                                     {"seconds", std::round(result.elapsed.count() * 1e6) / 1e6}});
  return summary.text() + "\n";
}

std::string summary_text(const RunResult& result, const LiveCells& live) {
  const Pattern& pattern = result.pattern;
  return fmt::format(
      "generation  {}\n"
      "population  {}\n"
      "bounds      {}\n"
      "rule        {}\n"
      "engine      {}\n"
      "time        {:.3f} s\n",
      pattern.generation().get_str(), live.population.get_str(), bounds_text(live.bounds),
      rule_of(pattern), engine_name(result.engine), result.elapsed.count());
}

}  // namespace

std::string summary_of(const RunResult& result, const LiveCells& live, bool as_json) {
  return as_json ? summary_json(result, live) : summary_text(result, live);
}

void print_summary(const RunResult& result, bool as_json, Stream stream) {
  const std::string text =
      summary_of(result, {result.pattern.population(), result.pattern.bounds()}, as_json);
  if (std::optional<TerminalSize> room = terminal_size(stream); room && !as_json) {
    // The text and the next prompt must fit too.
    room->rows -= static_cast<int>(std::ranges::count(text, '\n')) + 1;
    print(stream, picture(result.pattern, *room));
  }
  print(stream, text);
}

}  // namespace vivace::cli
