#include <array>

#include "vivace/detail/front_end.hpp"

namespace vivace {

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
          .reason = result.reason,
          .seconds = result.seconds};
}

}  // namespace vivace
