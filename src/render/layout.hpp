// Which cells a picture shows, and on which pixels.
#pragma once

#include <cstdint>
#include <optional>

#include "vivace/render.hpp"

namespace vivace::detail::render {

/// Pixels from `first` up to `end` show samples, and the rest are border.
struct AxisLayout {
  std::int64_t pixels = 0;
  std::int64_t first = 0;
  std::int64_t end = 0;
  /// How many pixels of the first sample are cut off.
  std::int64_t inset = 0;
};

struct Layout {
  Viewport viewport{};
  /// The side of a sample in pixels. It is 1 when zoomed out.
  std::int64_t sample_pixels = 1;
  bool has_lines = false;
  AxisLayout across{};
  AxisLayout down{};
};

/// Throws InputError or LimitError for options that no pattern could satisfy.
void check_options(const PictureOptions& options);

/// A rectangle that holds every live cell. For a soup or dense grid that is too large to search, it
/// is the whole soup or grid.
std::optional<Bounds> live_area(const Pattern& pattern);

/// Whether the picture shows the whole of a finite grid. It does for a board, and for any other
/// pattern unless the `live` cells are a small part of a large grid.
bool shows_whole_grid(const Pattern& pattern, const std::optional<Bounds>& live);

/// Throws LimitError if the picture would be too large, or pass the memory limit.
Layout lay_out(const Pattern& pattern, const std::optional<Bounds>& live,
               const PictureOptions& options);

/// The view moved by `east / divisor` and `south / divisor` cells, to a whole pixel.
Layout scrolled(Layout layout, const Integer& east, const Integer& south, const Integer& divisor);

/// Division that rounds down.
Integer floor_quotient(const Integer& dividend, const Integer& divisor);

}  // namespace vivace::detail::render
