#include "common/interrupt.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <exception>
#include <mutex>

#include "vivace/error.hpp"

namespace vivace::cli {
namespace {

// One interruption often arrives twice, as `timeout` signals both its child and the child's group.
constexpr std::int64_t patience_milliseconds = 2000;

// A signal handler may not request a stop itself, so a thread looks this often.
constexpr std::chrono::milliseconds poll_interval{10};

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
  } else if (signal == SIGINT && now - first_signal_time >= patience_milliseconds) {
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

void hold_closed_pipes(bool is_held) {
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(is_held ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

void unwind_on_signal(const std::function<void(const Control& control)>& work) {
  struct sigaction present{};
  if (sigaction(SIGTERM, nullptr, &present) == 0 && present.sa_handler == note_signal) {
    return work({});
  }
  catch_interrupts();
  hold_closed_pipes(true);
  std::exception_ptr failure;
  try {
    work({.progress = [](double /*done*/) {
      if (first_signal != 0) {
        throw StopError();
      }
    }});
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  stop_catching_interrupts();
  if (first_signal != 0) {
    std::raise(first_signal);
  }
  hold_closed_pipes(false);
  if (failure) {
    std::rethrow_exception(failure);
  }
}

int caught_signal() { return first_signal; }

Watchdog::Watchdog(std::chrono::duration<double> allowed)
    : thread_([this, allowed](const std::stop_token& dismissed) {
        const auto start = std::chrono::steady_clock::now();
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        // Sleeping first lets the work advance however short the allowance is.
        do {
          sleeper.wait_for(lock, dismissed, poll_interval, [] { return false; });
        } while (!dismissed.stop_requested() && caught_signal() == 0 &&
                 std::chrono::steady_clock::now() - start < allowed);
        source_.request_stop();
      }) {}

}  // namespace vivace::cli
