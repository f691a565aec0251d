#include "play/event_waiter.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

namespace vivace::cli::play {
namespace {

using Clock = Editor::Clock;

std::atomic<int> writing_end{-1};

/// Each byte in the pipe is a signal's number, or 0 for a call of `wake`.
void post(int descriptor, int signal) {
  const int former_errno = errno;
  const auto byte = static_cast<unsigned char>(signal);
  [[maybe_unused]] const ssize_t ignored = ::write(descriptor, &byte, 1);
  errno = former_errno;
}

int milliseconds_until(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return std::max(static_cast<int>(left.count()), 0);
}

}  // namespace

EventWaiter::EventWaiter() {
  if (pipe(pipe_.data()) != 0) {
    throw IoError("cannot open a pipe", {errno, std::generic_category()});
  }
  for (const int end : pipe_) {
    fcntl(end, F_SETFL, O_NONBLOCK);
  }
  writing_end = pipe_[1];
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH}) {
    former_handlers_.emplace_back(
        signal, std::signal(signal, [](int caught) { post(writing_end, caught); }));
  }
}

EventWaiter::~EventWaiter() {
  for (const auto& [signal, handler] : former_handlers_) {
    std::signal(signal, handler);
  }
  for (const int end : pipe_) {
    close(end);
  }
}

void EventWaiter::wake() const { post(pipe_[1], 0); }

std::vector<int> EventWaiter::wait(int keyboard, std::optional<Clock::time_point> deadline) const {
  std::array<pollfd, 2> watched{{{keyboard, POLLIN, 0}, {pipe_[0], POLLIN, 0}}};
  poll(watched.data(), watched.size(), deadline ? milliseconds_until(*deadline) : -1);
  std::vector<int> signals;
  for (unsigned char byte = 0; ::read(pipe_[0], &byte, 1) == 1;) {
    if (byte != 0) {
      signals.push_back(byte);
    }
  }
  if ((watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) {
    signals.push_back(SIGHUP);
  }
  return signals;
}

}  // namespace vivace::cli::play
