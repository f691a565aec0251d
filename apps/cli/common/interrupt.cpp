#include "common/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace vivace::cli {
namespace {

// One interruption often arrives twice, as `timeout` signals both its child and the child's group.
constexpr std::int64_t same_interruption_milliseconds = 2000;

std::atomic<int> first_signal{0};
std::atomic<std::int64_t> first_signal_time{0};

/// Unlike the standard clocks, `clock_gettime` is promised to be safe in a signal handler.
std::int64_t milliseconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (std::int64_t{now.tv_sec} * 1000) + (now.tv_nsec / 1'000'000);
}

void note_signal(int signal) {
  const std::int64_t now = milliseconds_now();
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = signal;
  } else if (signal == SIGINT && now - first_signal_time >= same_interruption_milliseconds) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);

  // Under `nohup` the run should go on.
  struct sigaction hangup{};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
    sigaction(SIGHUP, &action, nullptr);
  }
}

void stop_catching_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

int caught_signal() { return first_signal; }

bool block_sigpipe(bool is_blocked) {
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigset_t before{};
  pthread_sigmask(is_blocked ? SIG_BLOCK : SIG_UNBLOCK, &signals, &before);
  return sigismember(&before, SIGPIPE) == 1;
}

}  // namespace vivace::cli
