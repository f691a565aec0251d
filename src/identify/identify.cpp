#include "vivace/identify.hpp"

#include <array>

#include "analysis/living_part.hpp"
#include "analysis/names.hpp"
#include "identify/search.hpp"
#include "identify/whole.hpp"
#include "pattern/pattern_data.hpp"
#include "support/integer.hpp"

namespace vivace {
namespace detail {
namespace {

// Enough to see three times over a period of 300,000.
constexpr std::int64_t default_watch = 1'000'000;

Identity identity_of(Timeline& timeline, const IdentifyOptions& options) {
  if (options.period != 0 && !timeline.start.empty()) {
    const auto whole = whole_recurrence(timeline, timeline.start, options.period);
    return whole ? with_figures(timeline, *whole) : Identity{.reason = "period"};
  }
  if (timeline.is_on_two_state_plane() && !timeline.start.empty()) {
    return search_plane(timeline, options.generations.value_or(default_watch));
  }
  return analyzed(timeline, options.generations.value_or(AnalysisOptions().generations));
}

Identity completed(Identity identity) {
  identity.proved =
      identity.kind != Identity::Kind::grows && identity.kind != Identity::Kind::unresolved;
  if (identity.dx != 0 || identity.dy != 0) {
    const Integer common = gcd(identity.period, gcd(identity.dx, identity.dy));
    identity.speed =
        speed_name(identity.period / common, identity.dx / common, identity.dy / common);
  }
  return identity;
}

}  // namespace
}  // namespace detail

std::string_view kind_name(Identity::Kind kind) noexcept {
  constexpr std::array<std::string_view, 4> names{"gun", "puffer", "rake", "grows"};
  const int index = static_cast<int>(kind) - static_cast<int>(Identity::Kind::gun);
  return index < 0 ? kind_name(static_cast<Analysis::Kind>(kind)) : names[index];
}

Identity identify(const Pattern& pattern, const IdentifyOptions& options, const Control& control) {
  detail::require_forwards(options.generations.value_or(0));
  if (options.period < 0) {
    throw InputError("a period cannot be negative");
  }
  const Pattern living = detail::living_part(pattern, options.memory_bytes);
  detail::require_countable(detail::cells_of(living), options.memory_bytes);
  std::optional<detail::Timeline> timeline;
  try {
    return detail::completed(
        detail::identity_of(timeline.emplace(living, options, control), options));
  } catch (const StopError&) {
    if (!control.stop.stop_requested()) {
      throw;  // From the caller's own callback.
    }
    return {.reason = "interrupted"};
  } catch (const LimitError&) {
    if (!timeline || timeline->share_done == 0) {
      throw;
    }
    return {.reason = "memory"};
  }
}

}  // namespace vivace
