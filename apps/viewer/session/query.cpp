#include "session/query.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "support/os/limits.hpp"
#include "vivace/detail/editor.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/identify.hpp"

namespace vivace::viewer {
namespace {

// Outlining more matches than this would slow the page's drawing.
constexpr std::size_t most_matches_outlined = 5000;

Json matches_of(const Pattern& needle, std::span<const Match> matches) {
  Json outlines = Json::array();
  for (const Bounds& bounds :
       match_bounds(needle, matches.first(std::min(matches.size(), most_matches_outlined)))) {
    outlines.push_back(json_of(bounds));
  }
  return {{"count", matches.size()}, {"matches", outlines}};
}

}  // namespace

void Query::begin(std::function<Json(const Control&)> work) {
  std::packaged_task<Json(std::stop_token)> task(
      [work = std::move(work)](const std::stop_token& stop) { return work({.stop = stop}); });
  cancel();
  answer_ = task.get_future();
  thread_ = std::jthread([task = std::move(task)](const std::stop_token& stop) mutable {
    detail::os::run_on_large_stack([&] { task(stop); });
  });
}

void Query::identify(const Pattern& pattern, const UniverseOptions& options) {
  begin([=](const Control& control) {
    const IdentifyOptions limits{.threads = options.threads, .memory_bytes = options.memory_bytes};
    const Identity identity = vivace::identify(pattern, limits, control);
    return Json{{"infobox", report_of(pattern, identity).lines}};
  });
}

void Query::find(const Pattern& needle, const Pattern& pattern, const UniverseOptions& options) {
  begin([=](const Control& control) {
    return matches_of(needle,
                      pattern.find(needle, {.memory_bytes = options.memory_bytes}, control));
  });
}

// This does not wait for the thread, so the page gets its reply at once. The next `begin` waits.
void Query::cancel() {
  thread_.request_stop();
  answer_ = {};
}

std::optional<Json> Query::take_answer() {
  if (!is_pending() || answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return std::nullopt;
  }
  return std::optional<Json>(std::in_place, answer_.get());
}

}  // namespace vivace::viewer
