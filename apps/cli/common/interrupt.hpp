// Signals. A command reaches them through its Job, which turns them into a stop.
#pragma once

namespace vivace::cli {

/// From now on Ctrl-C, SIGTERM and a hang-up are noted instead of ending the process.
/// Another Ctrl-C, two seconds or more after the first signal, still ends it at once.
void catch_interrupts();

/// Lets those signals end the process again.
void stop_catching_interrupts();

/// The first signal that was noted, or 0.
[[nodiscard]] int caught_signal();

/// While SIGPIPE is blocked, a write to a closed pipe only fails. The signal ends the process once
/// it is unblocked. Returns whether it was blocked before.
bool block_sigpipe(bool is_blocked);

}  // namespace vivace::cli
