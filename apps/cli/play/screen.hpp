// The only part of the viewer that knows ncurses.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>

#include "play/event.hpp"
#include "play/frame.hpp"

struct screen;

namespace vivace::cli::play {

/// Holds the terminal on standard output while it lives. Only one may exist at a time.
class Screen {
 public:
  /// Throws Error if there is no keyboard, or the terminal cannot place text.
  Screen();
  ~Screen();

  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// A file descriptor that becomes readable when there may be an event.
  [[nodiscard]] int keyboard() const { return fileno(keyboard_.get()); }

  /// Never waits.
  [[nodiscard]] std::optional<Event> next_event();

  /// Adopts the terminal's present size.
  TerminalSize measure();

  void show(const Frame& frame);

  /// Gives the terminal back and stops the process, as Ctrl-Z does, until it is continued.
  void suspend();

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> keyboard_;
  std::unique_ptr<screen, void (*)(screen*)> screen_;
};

}  // namespace vivace::cli::play
