// Signals. A command reaches them through its Job, which turns them into a stop.
#pragma once

namespace vivace::cli {

/// From now on Ctrl-C, SIGTERM and a hang-up are noted instead of ending the process.
/// Another Ctrl-C, two seconds or more after the first signal, still ends it at once.
void catch_interrupts();

/// The first signal that was noted, or 0.
[[nodiscard]] int caught_signal();

}  // namespace vivace::cli
