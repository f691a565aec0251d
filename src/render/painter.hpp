// Cells to pixels. A pixel is an index into a palette, as both PNG and GIF store it.
#pragma once

#include <cstdint>
#include <vector>

#include "render/layout.hpp"
#include "support/task.hpp"
#include "vivace/render.hpp"

namespace vivace::detail::render {

using Pixels = Matrix<std::uint8_t>;

namespace ink {
enum Ink : std::uint8_t { dead, alive, dying, born, line, border, first_shade };
}  // namespace ink

/// Red, green and blue bytes for each index. Where a rule has colours, they replace the shades.
std::vector<std::uint8_t> palette_of(const PictureOptions& options, const Rule& rule);

class Painter {
 public:
  Painter(const PictureOptions& options, const Rule& rule, Task& task);

  /// With `next`, the following generation, cells are coloured by their change.
  Pixels paint(const Layout& layout, const Pattern& pattern, const std::optional<Pattern>& next);

 private:
  Matrix<std::uint8_t> shades(const Matrix<float>& samples);

  /// The densest sample so far, which gets the last shade. So sparse patterns keep their contrast,
  /// and an animation does not flicker.
  float peak_ = 0;
  Task& task_;
  /// How many states have colours of their own, or 0.
  int colored_states_;
};

/// Whether `Painter::paint` has a use for the next generation.
inline bool shows_changes(const Layout& layout, const PictureOptions& options) {
  return options.changes && layout.viewport.zoom_out == 0;
}

}  // namespace vivace::detail::render
