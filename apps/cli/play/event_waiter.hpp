#pragma once

#include <array>
#include <csignal>
#include <optional>
#include <utility>
#include <vector>

#include "vivace/detail/editor.hpp"

namespace vivace::cli::play {

/// Lets one thread sleep until a key is pressed, a signal comes, `wake` is called or a deadline
/// passes. While it lives, it catches the signals that end or suspend the process or resize the
/// terminal. Only one may exist at a time.
class EventWaiter {
 public:
  /// Throws IoError.
  EventWaiter();
  ~EventWaiter();

  EventWaiter(const EventWaiter&) = delete;
  EventWaiter& operator=(const EventWaiter&) = delete;

  /// Ends a wait, from any thread.
  void wake() const;

  /// Returns the signals that came. A keyboard that is gone counts as SIGHUP.
  [[nodiscard]] std::vector<int> wait(int keyboard,
                                      std::optional<Editor::Clock::time_point> deadline) const;

 private:
  std::array<int, 2> pipe_{};
  std::vector<std::pair<int, void (*)(int)>> former_handlers_;
};

}  // namespace vivace::cli::play
