#pragma once

#include <functional>
#include <future>
#include <optional>
#include <thread>

#include "session/message.hpp"
#include "vivace/universe.hpp"

namespace vivace::viewer {

/// Runs Identify or Find on a separate thread, because either may take seconds.
class Query {
 public:
  /// Each of these cancels the query that is running, if there is one.
  void identify(const Pattern& pattern, const UniverseOptions& options);
  void find(const Pattern& needle, const Pattern& pattern, const UniverseOptions& options);
  void cancel();

  [[nodiscard]] bool is_pending() const { return answer_.valid(); }

  /// The answer, if it is ready: the type `Answer` in page/protocol.js. If the query failed, this
  /// throws its error.
  [[nodiscard]] std::optional<Json> take_answer();

 private:
  void begin(std::function<Json(const Control&)> work);

  std::future<Json> answer_;
  std::jthread thread_;
};

}  // namespace vivace::viewer
