#include "common/job.hpp"

#include <algorithm>

#include "common/interrupt.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

// This is long enough to read a small input on a busy machine, and is within the second that any
// stop may take.
constexpr Seconds least_reading_time{0.5};

}  // namespace

Job::Job(const Arguments& arguments)
    : time_limit_(arguments.parsed(time_limit_option, parse_time_limit)) {}

Control Job::control() {
  // A signal handler may not request a stop, so the progress callback does so for it.
  const auto pass_on_signal = [this](double /*done*/) {
    if (caught_signal() != 0) {
      stop_.request_stop();
    }
  };
  pass_on_signal(0);
  return {.stop = stop_.get_token(), .progress = pass_on_signal, .time_limit = time_left()};
}

Control Job::reading_control() {
  Control reading = control();
  if (reading.time_limit) {
    reading.time_limit = std::max(*reading.time_limit, least_reading_time);
  }
  return reading;
}

Control Job::control_with(ProgressBar& bar) {
  catch_interrupts();
  Control shown = control();
  shown.progress = [&bar, pass_on_signal = shown.progress](double done) {
    bar.update(done);
    pass_on_signal(done);
  };
  return shown;
}

std::optional<Reason> Job::reason_to_stop() const {
  if (caught_signal() != 0) {
    return Reason::interrupted;
  }
  return time_left() == Seconds(0) ? std::optional(Reason::time_limit) : std::nullopt;
}

void Job::poll() const {
  if (const std::optional<Reason> reason = reason_to_stop()) {
    throw StopError(*reason);
  }
}

std::optional<Seconds> Job::time_left() const {
  if (!time_limit_) {
    return std::nullopt;
  }
  return std::max<Seconds>(*time_limit_ - (Clock::now() - start_), Seconds(0));
}

std::string reason_with_advice(const std::string& reason) {
  if (reason.empty()) {
    return "";
  }
  std::string text(reason_text(reason_named(reason)));
  switch (reason_named(reason)) {
    case Reason::budget:
      return text + "; -g raises it";
    case Reason::memory:
      return text + "; --memory raises the limit";
    case Reason::period:
      return text + "; to search instead, leave --period out";
    default:
      return text;
  }
}

}  // namespace vivace::cli
