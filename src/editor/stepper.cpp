#include "editor/stepper.hpp"

#include <new>
#include <utility>

#include "vivace/detail/front_end.hpp"

namespace vivace::detail::editor {
namespace {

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
      universe_(universe_for_frames(start, options)),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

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
}

std::optional<StepResult> Stepper::take_result() {
  const std::scoped_lock lock(mutex_);
  if (result_) {
    request_.reset();
  }
  return std::exchange(result_, std::nullopt);
}

void Stepper::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [this] { return request_ && !result_; })) {
    const StepRequest request = *request_;
    const std::stop_token cancelled = cancellation_.get_token();
    lock.unlock();
    StepResult result = compute(request, cancelled);
    lock.lock();
    if (!cancelled.stop_requested()) {
      result_ = std::move(result);
      if (on_result_) {
        on_result_();
      }
    }
  }
}

StepResult Stepper::compute(const StepRequest& request, const std::stop_token& stop) {
  try {
    // A cancelled request may have advanced the universe past the generation that is wanted now.
    if (!universe_ || timeline_ != request.timeline ||
        universe_->generation() > request.generation) {
      universe_.reset();  // So that the new one has the whole memory limit.
      universe_ = universe_for_frames(request.from, options_);
      timeline_ = request.timeline;
    }
    if (!universe_->advance(request.generation - universe_->generation(), {.stop = stop})) {
      return {};
    }
    const Pattern pattern = universe_->pattern();
    // A pattern remembers its population and bounds. Computing them here spares the front end.
    static_cast<void>(pattern.population());
    static_cast<void>(occupied_bounds(pattern));
    return {.pattern = pattern};
  } catch (const Error&) {
    return {.error = std::current_exception()};
  } catch (const std::bad_alloc&) {
    universe_.reset();
    return {.error = std::current_exception()};
  }
}

}  // namespace vivace::detail::editor
