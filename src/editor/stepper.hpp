#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "editor/playback.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {

/// The pattern that was asked for, or why there is none.
struct StepResult {
  Pattern pattern{};
  std::exception_ptr error{};
};

/// Meets requests on a thread of its own. Its calls never wait for a step.
class Stepper {
 public:
  /// `start` is of timeline 0. `on_result` is called on the stepping thread. Throws as Universe.
  Stepper(const Pattern& start, const UniverseOptions& options, std::function<void()> on_result);
  ~Stepper();

  /// Works on `request` from now on, or on nothing. Work on any other request is stopped.
  void pursue(const std::optional<StepRequest>& request);

  /// The result of the request last pursued, once.
  [[nodiscard]] std::optional<StepResult> take_result();

 private:
  void serve(const std::stop_token& dismissed);
  [[nodiscard]] StepResult compute(const StepRequest& request, const std::stop_token& stop);

  UniverseOptions options_;
  std::function<void()> on_result_;

  // The stepping thread's own. The universe is kept so that HashLife remembers between frames.
  std::optional<Universe> universe_;
  std::uint64_t timeline_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::optional<StepRequest> request_;
  std::optional<StepResult> result_;
  std::stop_source withdrawal_;

  std::jthread thread_;  // Last, so that it ends before the rest.
};

}  // namespace vivace::detail
