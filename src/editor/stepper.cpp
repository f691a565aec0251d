#include "editor/stepper.hpp"

#include <new>
#include <utility>

#include "run/universe_access.hpp"
#include "support/os/limits.hpp"
#include "support/thread_pool.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::detail::editor {
namespace {

// Short enough that a front end with one thread still draws at the rate of its screen.
constexpr Seconds shortest_turn{0.008};

// Every frame is drawn with its marks, so the universe must run the marks too.
Universe universe_for_frames(const Pattern& start, const UniverseOptions& options) {
  Universe universe(start, options);
  universe.run_marks();
  return universe;
}

}  // namespace

Stepper::Stepper(const Pattern& start, const UniverseOptions& options,
                 std::function<void()> on_result)
    : options_(options),
      on_result_(std::move(on_result)),
      universe_(universe_for_frames(start, options)) {
  if (has_threads()) {
    thread_ = std::jthread(
        [this](const std::stop_token& stop) { os::run_on_large_stack([&] { serve(stop); }); });
  }
}

Stepper::~Stepper() { set_request(std::nullopt); }

void Stepper::set_request(const std::optional<StepRequest>& request) {
  const std::scoped_lock lock(mutex_);
  if (request && request_
          ? request->timeline == request_->timeline && request->generation == request_->generation
          : !request && !request_) {
    return;
  }
  std::exchange(cancellation_, {}).request_stop();
  request_ = request;
  result_.reset();
  has_work_.notify_one();
  if (!has_threads() && request_ && on_result_) {
    on_result_();
  }
}

std::optional<StepResult> Stepper::take_result() {
  take_turn();
  const std::scoped_lock lock(mutex_);
  if (result_) {
    request_.reset();
  }
  return std::exchange(result_, std::nullopt);
}

bool Stepper::take_turn() {
  if (has_threads() || !request_ || result_) {
    return false;
  }
  const auto reached = [this] { return universe_ ? universe_->generation() : Integer(-1); };
  const auto is_mid_step = [this] {
    return universe_ && run::UniverseAccess::is_mid_step(*universe_);
  };
  const Integer before = reached();
  result_ = compute(*request_, {.time_limit = shortest_turn * (is_mid_step() ? 1 : turn_factor_)});
  if (result_ || reached() != before) {
    turn_factor_ = 1;
  } else if (!is_mid_step()) {
    // The stop threw the turn's work away, so the turns lengthen until one gets further.
    turn_factor_ *= 2;
  }
  if (!result_ && on_result_) {
    on_result_();
  }
  return !result_;
}

void Stepper::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [this] { return request_ && !result_; })) {
    const StepRequest request = *request_;
    const std::stop_token cancelled = cancellation_.get_token();
    lock.unlock();
    std::optional<StepResult> result = compute(request, {.stop = cancelled});
    lock.lock();
    if (!cancelled.stop_requested()) {
      result_ = std::move(result);
      if (on_result_) {
        on_result_();
      }
    }
  }
}

std::optional<StepResult> Stepper::compute(const StepRequest& request, const Control& control) {
  try {
    // A cancelled request may have advanced the universe past the generation that is wanted now.
    if (!universe_ || timeline_ != request.timeline ||
        universe_->generation() > request.generation) {
      universe_.reset();  // So that the new one has the whole memory limit.
      universe_ = universe_for_frames(request.from, options_);
      timeline_ = request.timeline;
    }
    if (!universe_->advance(request.generation - universe_->generation(), control)) {
      return std::nullopt;
    }
    const Pattern pattern = universe_->pattern();
    // A pattern remembers its population and bounds. Computing them here spares the front end.
    static_cast<void>(pattern.population());
    static_cast<void>(occupied_bounds(pattern));
    return StepResult{.pattern = pattern};
  } catch (const Error&) {
    return StepResult{.error = std::current_exception()};
  } catch (const std::bad_alloc&) {
    universe_.reset();
    return StepResult{.error = std::current_exception()};
  }
}

}  // namespace vivace::detail::editor
