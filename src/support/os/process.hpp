// What a program needs of its system: signals, the terminal and other programs. These calls affect
// the whole process, so only the commands make them, and never the library.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

namespace vivace::detail::inline support::os {

/// Makes the standard streams carry bytes unchanged, and a terminal take UTF-8 and ANSI codes.
/// A program calls it first.
void prepare_process();

/// From now on `handler` gets SIGINT for Ctrl-C, and another signal if the process is told to end
/// or loses its terminal. It may be called on any thread, and may do only what a signal handler
/// may. With null, those events end the process again.
void handle_interrupts(void (*handler)(int signal));

/// Ends the process as that signal does when nothing handles it.
void end_by_signal(int signal);

/// While SIGPIPE is blocked, a write to a closed pipe only fails. The signal ends the process once
/// it is unblocked. Returns whether it was blocked before. On Windows such a write always just
/// fails.
bool block_sigpipe(bool is_blocked);

struct TerminalSize {
  int columns = 0;
  int rows = 0;
};

/// Nothing if the stream is not a terminal. A terminal that has no size gives 0 by 0.
[[nodiscard]] std::optional<TerminalSize> terminal_size(std::FILE* output);

/// Whether standard input is a terminal.
[[nodiscard]] bool reads_keyboard();

/// The keys that end what is typed there.
[[nodiscard]] std::string_view end_of_input_keys();

/// Opens a file as a double click would. It may wait until that program ends. Returns whether it
/// succeeded.
bool open_with_default_program(const std::filesystem::path& path);

/// Sets up a socket that is about to listen. No other program can then share its port or inherit
/// it, and the port is free again as soon as the socket is closed.
void prepare_listener(std::uintptr_t socket);

}  // namespace vivace::detail::inline support::os
