// Patterns as pictures. Every call here may run on any thread.
#pragma once

#include <cstddef>

#include "vivace/matrix.hpp"
#include "vivace/pattern.hpp"

namespace vivace {

/// A grid of samples, each a square of 2^zoom_out cells a side. (x, y) is the top-left cell.
///
/// The squares are those of the pattern's quadtree, which begin at x = 0 and y = 1 modulo their
/// side. So any other (x, y) snaps north and west, to the corner of the square that holds it.
struct Viewport {
  Integer x{};
  Integer y{};
  std::size_t columns = 0;
  std::size_t rows = 0;
  int zoom_out = 0;
};

/// The share of live cells in each square: up to 1, and 0 exactly when the square is empty.
///
/// The time depends on the distinct squares in view, not on their size; only a soup or a dense grid
/// is read in full. Throws InputError unless `zoom_out` is from 0 to 8192, and LimitError for over
/// 2^26 samples, or over 2^38 cells of a soup.
[[nodiscard]] Matrix<float> densities(const Pattern& pattern, const Viewport& viewport);

}  // namespace vivace
