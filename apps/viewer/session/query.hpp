#pragma once

#include <memory>
#include <optional>

#include "session/message.hpp"
#include "vivace/universe.hpp"

namespace vivace::viewer {

/// Where the needle is in the pattern, or with no needle, what the pattern is.
struct Question {
  Pattern pattern{};
  std::optional<Pattern> needle{};
  UniverseOptions options{};
};

/// The type `Answer` in page/protocol.js. Throws what `identify` and `Pattern::find` throw.
[[nodiscard]] Json answer_to(const Question& question, const Control& control);

/// Answers a Question beside the session, because that may take seconds.
class Query {
 public:
  virtual ~Query() = default;

  /// Cancels the question that is being answered, if there is one.
  virtual void begin(const Question& question) = 0;
  virtual void cancel() = 0;

  [[nodiscard]] virtual bool is_pending() const = 0;

  /// The answer, if it is ready. If the query failed, this throws its error.
  [[nodiscard]] virtual std::optional<Json> take_answer() = 0;
};

/// One that works on a thread of its own.
[[nodiscard]] std::unique_ptr<Query> threaded_query();

}  // namespace vivace::viewer
