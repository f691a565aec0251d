// For Vivace's own viewers. Like all of this folder, it is not installed, and may change.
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
  /// The same backwards, as far as the start. Going behind an edit leaves it out, until an undo.
  /// These throw InputError for a generation that is before the start, or has been forgotten.
  void step_back(const Integer& generations);
  void go_to(const Integer& generation);

  /// Doubles the speed this many times, or halves it, from one generation a second upwards.
  void change_speed(int doublings);
  /// Whether it also doubles by itself, after each frame that is played.
  void set_doubling(bool is_doubling);

  [[nodiscard]] bool is_playing() const;
  [[nodiscard]] bool is_doubling() const;
  /// Whether the frame in hand has taken long enough for the user to wonder.
  [[nodiscard]] bool is_slow() const;
  [[nodiscard]] int frames_per_second() const;
  /// The generations in a frame.
  [[nodiscard]] Integer stride() const;

  /// Edits pause, and throw as `Pattern::with_state` and the algebra.
  /// `flip` gives a cell the state, or 0 if it has that, and returns whether it now has it. A line
  /// from where the last flip or line ended is part of the same stroke, to be undone with it.
  bool flip(Cell cell, int state = 1);
  void draw_line(Cell from, Cell to, int state);

  /// Gives the pattern another rule and grid.
  void set_rule(const Rule& rule, const Topology& topology);

  /// Puts another pattern in place of this one and its start.
  void open(const Pattern& pattern);

  [[nodiscard]] const std::optional<Bounds>& selection() const;
  /// Throws InputError for a rectangle with no area.
  void select(const std::optional<Bounds>& region);
  /// The selected cells, or else all, on the plane and with their corner at the origin.
  [[nodiscard]] Pattern selected() const;

  /// Lays cells over the pattern, centred on (x, y), and selects them. Cells under Life take the
  /// pattern's rule. Others bring theirs to an empty plane, or if it only adds marks to the
  /// pattern's. Throws InputError if the rules differ in another way.
  void paste(const Pattern& cells, const Integer& x, const Integer& y);

  /// These throw InputError without a selection. While one is moved and turned, one edit after
  /// another, it floats: it neither picks up nor destroys what it passes over.
  void move_selection(const Integer& dx, const Integer& dy);
  void transform_selection(Transform transform);
  void erase_selection();
  void fill_selection(double density, std::uint64_t seed);

  /// Each takes back, or makes again, one edit or one spell of running, if there is any. What they
  /// keep is bounded by a quarter of the memory limit, and by 1,000 changes.
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  [[nodiscard]] bool can_step_back() const;

  /// Back to the start, of which edits of the first generation are part.
  void rewind();
  [[nodiscard]] bool rewind_drops_edits() const;
  /// Whether `go_to` would go behind an edit.
  [[nodiscard]] bool drops_edits(const Integer& generation) const;

  /// As the free `save`.
  void save(const std::filesystem::path& path, const SaveOptions& options = {});
  /// For a front end that saves in its own way.
  void mark_saved();
  [[nodiscard]] bool has_unsaved_edits() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What the next generation does to a cell, and why.
struct Forecast {
  /// A cell is underpopulated if it has fewer neighbours than any that survives under the rule.
  enum class Fate : std::uint8_t { stays_dead, underpopulated, survives, overpopulated, born };

  std::uint8_t neighbors = 0;
  Fate fate = Fate::stays_dead;
};

/// Whether the rule is a two-state 3 x 3 one without B0.
[[nodiscard]] bool has_forecast(const Rule& rule);

/// For each cell of `region`. Throws InputError unless `has_forecast`, and as `Pattern::board`.
[[nodiscard]] Matrix<Forecast> forecast(const Pattern& pattern, const Bounds& region);

}  // namespace vivace
