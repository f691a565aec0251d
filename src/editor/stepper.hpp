#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "editor/playback.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail::editor {

/// The pattern that was asked for, or why there is none.
struct StepResult {
  Pattern pattern{};
  std::exception_ptr error{};
};

/// Computes requests on its own thread. Its calls never wait for a step.
///
/// In a build with no threads, each `take_result` works on the request for a short turn instead.
/// The Stepper then calls `on_result` whenever it wants a turn.
class Stepper {
 public:
  /// `start` belongs to timeline 0. `on_result` is called on the stepping thread. The constructor
  /// throws what that of Universe throws.
  Stepper(const Pattern& start, const UniverseOptions& options, std::function<void()> on_result);
  ~Stepper();

  /// Works on `request` from now on, or on nothing. Work on any other request is stopped.
  void set_request(const std::optional<StepRequest>& request);

  /// The result of the present request, if it is ready. Taking the result ends the request.
  [[nodiscard]] std::optional<StepResult> take_result();

  /// As `Editor::work`.
  bool take_turn();

 private:
  void serve(const std::stop_token& stop);
  /// Nothing if `control` stopped it. The work that was done is kept for the next call.
  [[nodiscard]] std::optional<StepResult> compute(const StepRequest& request,
                                                  const Control& control);

  UniverseOptions options_;
  std::function<void()> on_result_;

  // Only the stepping thread uses these. The universe is kept from one frame to the next, so
  // that HashLife keeps the results that it has remembered.
  std::optional<Universe> universe_;
  std::uint64_t timeline_ = 0;
  double turn_factor_ = 1;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::optional<StepRequest> request_;
  std::optional<StepResult> result_;
  std::stop_source cancellation_;

  std::jthread thread_;  // Last, so that it ends before the other members are destroyed.
};

}  // namespace vivace::detail::editor
