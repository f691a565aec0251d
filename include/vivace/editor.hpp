#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace {

/// A pattern that somebody plays and edits: all of a viewer but its screen and keys.
///
/// Frames are computed on a thread of the editor's own, so no call waits for one. A front end calls
/// `tick`, sleeps until the time that it gives, an event or `on_frame`, and then calls `receive`.
/// One thread at a time may use an Editor. A call that throws leaves the pattern as it was.
class Editor {
 public:
  using Clock = std::chrono::steady_clock;

  /// `on_frame` is called on the editor's thread when `receive` has something. It must not throw or
  /// use the editor. Throws as Universe.
  Editor(const Pattern& start, const UniverseOptions& options, std::function<void()> on_frame);
  Editor(Editor&&) noexcept;
  Editor& operator=(Editor&&) noexcept;
  ~Editor();

  /// The pattern on show, and a number that changes whenever it does.
  [[nodiscard]] const Pattern& pattern() const;
  [[nodiscard]] std::uint64_t revision() const;

  /// Begins the next frame if it is due. Returns when to call again, if time alone will matter.
  std::optional<Clock::time_point> tick(Clock::time_point now);

  /// Shows a finished frame, and returns whether there was one. If it failed, pauses and throws.
  bool receive();

  void play();
  /// Also gives up the frame in hand.
  void pause();
  /// Pauses, and asks for a frame this far on, which `tick` begins. Steps asked for during a slow
  /// one add up, until a pause or an edit gives them up.
  /// Throws InputError for a negative count.
  void step(const Integer& generations);
  /// Doubles the speed this many times, or halves it, from one generation a second upwards.
  void change_speed(int doublings);

  [[nodiscard]] bool is_playing() const;
  /// Whether the frame in hand has taken long enough for the user to wonder.
  [[nodiscard]] bool is_slow() const;
  [[nodiscard]] int frames_per_second() const;
  /// The generations in a frame.
  [[nodiscard]] Integer stride() const;

  /// Edits pause, and throw as `Pattern::with_state`, or LimitError for a line past the memory
  /// limit. `flip` gives a cell the state, or 0 if it has that, and returns whether it now has it.
  bool flip(Cell cell, int state = 1);
  void draw_line(Cell from, Cell to, int state);

  /// Back to the start, of which edits of the first generation are part.
  void rewind();
  [[nodiscard]] bool rewind_drops_edits() const;

  /// As the free `save`.
  void save(const std::filesystem::path& path, const SaveOptions& options = {});
  [[nodiscard]] bool has_unsaved_edits() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vivace
