#include "common/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

#include "common/terminal.hpp"

namespace vivace::cli {
namespace {

// It reads the system's clock and takes no lock, so a signal handler may call it.
using SignalClock = std::chrono::steady_clock;

// One interruption often arrives twice, as `timeout` signals both its child and the child's group.
constexpr std::chrono::seconds same_interruption(2);

std::atomic<int> first_signal{0};
std::atomic<SignalClock::time_point> first_signal_time;

void note_signal(int signal) {
  const SignalClock::time_point now = SignalClock::now();
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = signal;
  } else if (signal == SIGINT && now - first_signal_time.load() >= same_interruption) {
    os::end_by_signal(SIGINT);
  }
}

}  // namespace

void catch_interrupts() { os::handle_interrupts(note_signal); }

int caught_signal() { return first_signal; }

}  // namespace vivace::cli
