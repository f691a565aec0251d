// A frame lists the samples of a viewport that have something to show, in reading order. Each is
// three bytes: how many blank samples come before it, its state, and a detail. With more than 255
// blank ones in a row, a blank sample is listed too.
//
// The detail is 255 for a cell, and from 1 to 255 for a square of them, by its density among those
// in view. In a lesson it is the cell's neighbours, plus 16 times its Forecast::Fate.
#pragma once

#include <string>

#include "vivace/render.hpp"

namespace vivace::viewer {

/// Throws as `densities`.
[[nodiscard]] std::string frame_of(const Pattern& pattern, const Viewport& viewport);

/// For a viewport that is not zoomed out. Throws as `forecast`.
[[nodiscard]] std::string lesson_of(const Pattern& pattern, const Viewport& viewport);

}  // namespace vivace::viewer
