#include "session/query.hpp"

#include <algorithm>
#include <future>
#include <span>
#include <thread>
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

class ThreadedQuery final : public Query {
 public:
  void begin(const Question& question) override {
    std::packaged_task<Json(std::stop_token)> task(
        [question](const std::stop_token& stop) { return answer_to(question, {.stop = stop}); });
    cancel();
    answer_ = task.get_future();
    thread_ = std::jthread([task = std::move(task)](const std::stop_token& stop) mutable {
      detail::os::run_on_large_stack([&] { task(stop); });
    });
  }

  // This does not wait for the thread, so the page gets its reply at once. The next `begin` waits.
  void cancel() override {
    thread_.request_stop();
    answer_ = {};
  }

  [[nodiscard]] bool is_pending() const override { return answer_.valid(); }

  [[nodiscard]] std::optional<Json> take_answer() override {
    if (!is_pending() || answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return std::nullopt;
    }
    return std::optional<Json>(std::in_place, answer_.get());
  }

 private:
  std::future<Json> answer_;
  std::jthread thread_;
};

}  // namespace

Json answer_to(const Question& question, const Control& control) {
  const auto& [pattern, needle, options] = question;
  if (needle) {
    return matches_of(*needle,
                      pattern.find(*needle, {.memory_bytes = options.memory_bytes}, control));
  }
  const IdentifyOptions limits{.threads = options.threads, .memory_bytes = options.memory_bytes};
  return {{"infobox", report_of(pattern, identify(pattern, limits, control)).lines}};
}

std::unique_ptr<Query> threaded_query() { return std::make_unique<ThreadedQuery>(); }

}  // namespace vivace::viewer
