#include "session/inquiry.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "vivace/detail/front_end.hpp"
#include "vivace/identify.hpp"

namespace vivace::viewer {
namespace {

// More marks than this would slow the page's drawing.
constexpr std::size_t most_matches_marked = 5000;

bool swaps_sides(Transform transform) {
  using enum Transform;
  return transform == rotate_90 || transform == rotate_270 || transform == transpose ||
         transform == anti_transpose;
}

Json matches_of(const Pattern& needle, const std::vector<Match>& matches) {
  std::map<std::int64_t, Bounds> phases;
  Json marks = Json::array();
  for (const Match& match :
       std::span(matches).first(std::min(matches.size(), most_matches_marked))) {
    const auto [phase, is_new] = phases.try_emplace(match.phase);
    if (is_new) {
      phase->second = evolve(without_marks(needle), match.phase).bounds().value_or(Bounds{});
    }
    Bounds mark{match.x, match.y, phase->second.width, phase->second.height};
    if (swaps_sides(match.transform)) {
      std::swap(mark.width, mark.height);
    }
    marks.push_back(json_of(mark));
  }
  return {{"count", matches.size()}, {"matches", marks}};
}

}  // namespace

void Inquiry::begin(std::function<Json(const Control&)> work) {
  std::packaged_task<Json(std::stop_token)> task(
      [work = std::move(work)](const std::stop_token& stop) { return work({.stop = stop}); });
  cancel();
  answer_ = task.get_future();
  thread_ = std::jthread(std::move(task));
}

void Inquiry::identify(const Pattern& pattern, const UniverseOptions& options) {
  begin([=](const Control& control) {
    const IdentifyOptions limits{.threads = options.threads, .memory_bytes = options.memory_bytes};
    return Json{{"infobox", infobox(pattern, vivace::identify(pattern, limits, control))}};
  });
}

void Inquiry::find(const Pattern& needle, const Pattern& pattern, const UniverseOptions& options) {
  begin([=](const Control& control) {
    return matches_of(needle,
                      pattern.find(needle, {.memory_bytes = options.memory_bytes}, control));
  });
}

// The thread is waited for only when the next begins, so that this is answered at once.
void Inquiry::cancel() {
  thread_.request_stop();
  answer_ = {};
}

std::optional<Json> Inquiry::take_answer() {
  if (!is_pending() || answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return std::nullopt;
  }
  return std::optional<Json>(std::in_place, answer_.get());
}

}  // namespace vivace::viewer
