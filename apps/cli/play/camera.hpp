#pragma once

#include "common/terminal.hpp"
#include "play/event.hpp"
#include "vivace/render.hpp"

namespace vivace::cli::play {

/// A cell, however far away.
struct Point {
  Integer x{};
  Integer y{};

  friend bool operator==(const Point&, const Point&) = default;
};

/// At scale s a character covers 2^s x 2^(s + 1) cells, which keeps cells square.
namespace scale {
constexpr int big = -2;
constexpr int blocks = -1;
constexpr int half_blocks = 0;
constexpr int braille = 1;
/// At this scale the widest pattern, of 2^4096 cells, is one dot.
constexpr int farthest = 4097;
}  // namespace scale

/// Which cells the characters of the board show.
class Camera {
 public:
  void resize(TerminalSize size) { size_ = size; }

  /// Centres `area`, at the closest scale that shows it all, but no closer than `nearest`.
  void fit(const Bounds& area, int nearest);

  /// Changes the scale, within its limits, and keeps the cell at `anchor` there.
  void zoom_to(int new_scale, Place anchor);

  void shift(const Integer& east, const Integer& south);
  void pan(int columns, int rows);

  /// Pans just far enough to bring `cell` into view. It needs a scale at which `can_draw()`.
  void reveal(const Point& cell);

  [[nodiscard]] TerminalSize size() const { return size_; }
  [[nodiscard]] int scale() const { return scale_; }
  [[nodiscard]] Place middle() const { return {size_.columns / 2, size_.rows / 2}; }

  /// Whether no character shows more than one cell.
  [[nodiscard]] bool can_draw() const { return scale_ <= scale::blocks; }

  /// The top-left cell of those that a character shows.
  [[nodiscard]] Point cell_at(Place place) const;

  [[nodiscard]] bool shows(const Bounds& area) const;

  /// It has a sample for each cell. At the braille scale and beyond, it has one for each dot.
  [[nodiscard]] Viewport viewport() const;

  friend bool operator==(const Camera& left, const Camera& right);

 private:
  TerminalSize size_{.columns = 1, .rows = 1};
  Point center_;
  int scale_ = scale::blocks;
};

}  // namespace vivace::cli::play
