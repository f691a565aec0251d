#pragma once

#include <functional>
#include <future>
#include <optional>
#include <thread>

#include "session/message.hpp"
#include "vivace/universe.hpp"

namespace vivace::viewer {

/// A question about a pattern that may take seconds, and so has a thread of its own.
class Inquiry {
 public:
  /// Each takes the place of any in hand.
  void identify(const Pattern& pattern, const UniverseOptions& options);
  void find(const Pattern& needle, const Pattern& pattern, const UniverseOptions& options);
  void cancel();

  [[nodiscard]] bool is_pending() const { return answer_.valid(); }

  /// Once it is known: `{"infobox": ...}` or `{"matches": ...}`. Throws what the work threw.
  [[nodiscard]] std::optional<Json> take_answer();

 private:
  void begin(std::function<Json(const Control&)> work);

  std::future<Json> answer_;
  std::jthread thread_;
};

}  // namespace vivace::viewer
