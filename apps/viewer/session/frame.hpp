// The format in which the page receives the cells in view. A sample is one cell or, when the view
// is zoomed out, a square of cells.
//
// A frame lists the samples that are not blank, in reading order. Each takes three bytes: the
// number of blank samples before it, its state, and a detail. Where more than 255 blank samples
// come in a row, every 256th is listed too.
//
// The detail of a single cell is 255. The detail of a square is from 1 to 255, by its density
// compared with the densest square in view. In the lesson, the detail is the number of the cell's
// live neighbours, plus 16 times its Forecast::Fate.
#pragma once

#include <string>

#include "vivace/render.hpp"

namespace vivace::viewer {

/// Throws what `densities` throws.
[[nodiscard]] std::string frame_of(const Pattern& pattern, const Viewport& viewport);

/// The frame for the lesson, which shows each cell's neighbours and fate. Throws LimitError if the
/// viewport is zoomed out or too large, and what `forecast` throws.
[[nodiscard]] std::string lesson_of(const Pattern& pattern, const Viewport& viewport);

}  // namespace vivace::viewer
