// For Vivace's own viewers. Like all of this folder, it is not installed, and may change.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace {

/// Plays and edits a pattern. It is everything in a viewer except the screen and the keys.
///
/// A frame is a generation that is to be shown. The editor computes frames on its own thread, so no
/// call waits for one. A front end calls `tick`, and then sleeps until the time that `tick` gave,
/// or until input or `on_frame` wakes it. Then it calls `receive`, and starts again.
///
/// One thread at a time may use an Editor. A call that throws leaves the pattern as it was.
class Editor {
 public:
  using Clock = std::chrono::steady_clock;

  /// `on_frame` is called on the editor's thread when a frame is ready for `receive`. It must not
  /// throw or use the editor. The constructor throws what that of Universe throws.
  Editor(const Pattern& start, const UniverseOptions& options, std::function<void()> on_frame);
  Editor(Editor&&) noexcept;
  Editor& operator=(Editor&&) noexcept;
  ~Editor();

  /// The pattern on show, and a number that changes whenever it does.
  [[nodiscard]] const Pattern& pattern() const;
  [[nodiscard]] std::uint64_t revision() const;

  /// Starts computing the next frame if it is due. Returns when to call again, or nothing if there
  /// is no need until the next input or frame.
  std::optional<Clock::time_point> tick(Clock::time_point now);

  /// Shows a finished frame, and returns whether there was one. If computing the frame failed, this
  /// pauses and throws the error.
  bool receive();

  /// In a build with no threads, `receive` works on the frame for a few milliseconds. This does the
  /// same, but shows nothing. It returns whether there is more to do.
  bool work();

  void play();
  /// Also cancels the frame that is being computed.
  void pause();
  /// Pauses, and asks for a frame this many generations later. The next `tick` starts computing it.
  /// Steps that are asked for during a slow step are added up. A pause or an edit cancels them.
  /// Throws InputError for a negative count.
  void step(const Integer& generations);
  /// Like `step`, but backwards. It stops at the earliest generation that is remembered. Going back
  /// to before an edit drops that edit, and `undo` restores it.
  void step_back(const Integer& generations);
  /// Steps forwards or backwards. Throws InputError if `generation` is earlier than any remembered.
  void go_to(const Integer& generation);

  /// The pattern plays at 2^speed generations a second. The lowest speed is 0.
  [[nodiscard]] int speed() const;
  /// Adds to the speed, so each 1 doubles the pace, and each -1 halves it.
  void change_speed(int doublings);
  /// Sets whether the pace also doubles by itself, after each frame that is played.
  void set_doubling(bool is_doubling);

  [[nodiscard]] bool is_playing() const;
  [[nodiscard]] bool is_doubling() const;
  /// Whether the present frame has taken so long that a front end should say it is working.
  [[nodiscard]] bool is_slow() const;
  [[nodiscard]] int frames_per_second() const;
  /// The number of generations from one frame to the next, while the pattern plays.
  [[nodiscard]] Integer stride() const;

  // Every edit pauses first. Edits throw what `Pattern::with_state` and the algebra throw.

  /// Gives a cell the state and returns true. If the cell has that state already, it gets state 0
  /// and the result is false.
  bool flip(Cell cell, int state = 1);
  /// A line that starts where the last flip or line ended continues the same stroke. One `undo`
  /// takes back a whole stroke.
  void draw_line(Cell from, Cell to, int state);

  /// Gives the pattern another rule and grid.
  void set_rule(const Rule& rule, const Topology& topology);

  /// Replaces the pattern. `rewind` then goes back to the new pattern.
  void open(const Pattern& pattern);
  /// The same, but it shows `later`, as if the pattern had been run that far. Throws InputError
  /// unless `later` is a later generation, with the same rule and grid.
  void open(const Pattern& pattern, const Pattern& later);

  /// The pattern as it was last opened or edited, from which the one on show was run. The number
  /// changes whenever that pattern does.
  [[nodiscard]] const Pattern& last_edit() const;
  [[nodiscard]] std::uint64_t last_edit_revision() const;

  [[nodiscard]] const std::optional<Bounds>& selection() const;
  /// Throws InputError for a rectangle with no area.
  void select(const std::optional<Bounds>& region);
  /// The selected cells, or all the cells if there is no selection. They are on the infinite plane,
  /// with their top-left corner at the origin.
  [[nodiscard]] Pattern selected() const;

  /// Lays cells over the pattern, centred on (x, y), and selects them.
  ///
  /// Cells whose rule is Life take the pattern's rule. Otherwise the pattern takes the cells' rule
  /// if the pattern is an empty plane, or if that rule only adds marks to the pattern's rule.
  /// Throws InputError if the two rules differ in anything but marks.
  void paste(const Pattern& cells, const Integer& x, const Integer& y);

  /// These throw InputError if nothing is selected. During a series of moves and turns the selected
  /// cells float: they neither pick up nor destroy the cells that they pass over.
  void move_selection(const Integer& dx, const Integer& dy);
  void transform_selection(Transform transform);
  void erase_selection();
  void fill_selection(double density, std::uint64_t seed);

  /// A change is one edit, or all the stepping between two edits. `undo` takes back one change, and
  /// `redo` makes it again. Each does nothing if there is no such change. The editor remembers at
  /// most 1,000 changes, in at most a quarter of the memory limit.
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  [[nodiscard]] bool can_step_back() const;

  /// Goes back to the first generation. Edits that were made at that generation are kept.
  void rewind();
  /// Whether `rewind` would drop an edit that has not been saved.
  [[nodiscard]] bool rewind_drops_edits() const;
  /// Whether `go_to(generation)` would go back to before an edit.
  [[nodiscard]] bool drops_edits(const Integer& generation) const;

  /// Calls `vivace::save`, and then `mark_saved`.
  void save(const std::filesystem::path& path, const SaveOptions& options = {});
  /// Records that every edit so far has been saved.
  void mark_saved();
  [[nodiscard]] bool has_unsaved_edits() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What the next generation does to a cell, and why.
struct Forecast {
  /// A dying cell is underpopulated if it has fewer neighbours than any survivor, and overpopulated
  /// if it has more. Under some rules a cell `dies` for neither of those reasons.
  enum class Fate : std::uint8_t {
    stays_dead,
    underpopulated,
    survives,
    overpopulated,
    born,
    dies
  };

  std::uint8_t neighbors = 0;
  Fate fate = Fate::stays_dead;
};

/// Whether the rule has two states, sees only the 3 x 3 cells, and lacks B0.
[[nodiscard]] bool has_forecast(const Rule& rule);

/// The forecast for each cell of `region`. Throws InputError unless the rule `has_forecast`, and
/// LimitError if the region is too large.
[[nodiscard]] Matrix<Forecast> forecast(const Pattern& pattern, const Bounds& region);

/// For each Fate in order, a line that says when it befalls a cell, such as `Is born (3)`. A line
/// is empty if that never happens. The line for `stays_dead` says what the numbers count instead.
/// Throws as `forecast` does.
[[nodiscard]] std::vector<std::string> forecast_legend(const Rule& rule);

/// The rectangle of each match that `find` gave for `needle`. The needle must have the rule of the
/// pattern that was searched.
[[nodiscard]] std::vector<Bounds> match_bounds(const Pattern& needle,
                                               std::span<const Match> matches);

}  // namespace vivace
