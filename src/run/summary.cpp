#include <fmt/format.h>

#include <array>

#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

std::string bounds_json(const Bounds& bounds) {
  return fmt::format(R"({{"x":"{}","y":"{}","width":"{}","height":"{}"}})", bounds.x.get_str(),
                     bounds.y.get_str(), bounds.width.get_str(), bounds.height.get_str());
}

std::string bounds_text(const Bounds& bounds) {
  return fmt::format("{} x {} at ({}, {})", bounds.width.get_str(), bounds.height.get_str(),
                     bounds.x.get_str(), bounds.y.get_str());
}

}  // namespace

std::string_view status_name(RunStatus status) noexcept {
  constexpr std::array<std::string_view, 4> names{"done", "interrupted", "time-limit", "limit"};
  return names[static_cast<std::size_t>(status)];
}

Summary summarize(const RunResult& result) {
  const Pattern& pattern = result.pattern;
  return {.generation = pattern.generation(),
          .population = pattern.population(),
          .bounds = pattern.bounds(),
          .rule = pattern.rule().name() + pattern.topology().name(),
          .engine = result.engine,
          .status = result.status,
          .seconds = result.seconds};
}

std::string to_text(const Summary& summary) {
  return fmt::format(
      "generation  {}\n"
      "population  {}\n"
      "bounds      {}\n"
      "rule        {}\n"
      "engine      {}\n"
      "time        {:.3f} s\n",
      summary.generation.get_str(), summary.population.get_str(),
      summary.bounds ? bounds_text(*summary.bounds) : "none", summary.rule,
      engine_name(summary.engine), summary.seconds.count());
}

// A rule's canonical spelling has no character that JSON escapes.
std::string to_json(const Summary& summary) {
  return fmt::format(R"({{"generation":"{}","population":"{}","rule":"{}","engine":"{}",)"
                     R"("bounds":{},"status":"{}","seconds":{:.6f}}})"
                     "\n",
                     summary.generation.get_str(), summary.population.get_str(), summary.rule,
                     engine_name(summary.engine),
                     summary.bounds ? bounds_json(*summary.bounds) : "null",
                     status_name(summary.status), summary.seconds.count());
}

}  // namespace vivace
