// Rectangles of cells that are stored at one byte for each cell, and how such a rectangle continues
// across the joined edges of a grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "pattern/box.hpp"
#include "support/integer.hpp"

namespace vivace::detail::engine::states {

/// A view of rows of bytes. `first` points to the cell at `corner`.
template <class Byte>
struct BasicBytes {
  Byte* first;
  std::int64_t stride;
  Cell corner;

  [[nodiscard]] Byte* at(std::int64_t x, std::int64_t y) const {
    return first + (y - corner.y) * stride + (x - corner.x);
  }
  [[nodiscard]] BasicBytes moved(std::int64_t x, std::int64_t y) const {
    return {first, stride, {corner.x + x, corner.y + y}};
  }
  operator BasicBytes<const Byte>() const { return {first, stride, corner}; }
};

using Bytes = BasicBytes<std::uint8_t>;
using ConstBytes = BasicBytes<const std::uint8_t>;

/// For rows of at least `piece` bytes. The last piece of each overlaps the one before.
template <std::int64_t piece>
void copy_in_pieces(const Box& area, ConstBytes from, Bytes to) {
  const std::uint8_t* source = from.at(area.least.x, area.least.y);
  std::uint8_t* target = to.at(area.least.x, area.least.y);
  const std::int64_t last = area.width() - piece;
  for (std::int64_t y = 0, rows = area.height(); y < rows; ++y) {
    for (std::int64_t x = 0; x < last; x += piece) {
      std::memcpy(target + y * to.stride + x, source + y * from.stride + x, piece);
    }
    std::memcpy(target + y * to.stride + last, source + y * from.stride + last, piece);
  }
}

/// Copies in pieces of a fixed size, because most rows are too short to repay a call of `memcpy`.
inline void copy_area(const Box& area, ConstBytes from, Bytes to) {
  if (area.width() >= 32) {
    copy_in_pieces<32>(area, from, to);
  } else if (area.width() >= 8) {
    copy_in_pieces<8>(area, from, to);
  } else if (area.width() >= 2) {
    copy_in_pieces<2>(area, from, to);
  } else if (area.width() == 1) {
    copy_in_pieces<1>(area, from, to);
  }
}

/// A grid with its top-left cell at (0, 0). Its edges are dead, or are joined as a torus with no
/// shift.
struct Wrapping {
  /// 0 is infinite.
  std::int64_t width;
  std::int64_t height;
  bool wraps;

  /// An infinite side reaches further than any cell.
  [[nodiscard]] Box grid() const {
    constexpr std::int64_t far = std::int64_t{1} << 62;
    return {{width != 0 ? 0 : -far, height != 0 ? 0 : -far},
            {(width != 0 ? width : far) - 1, (height != 0 ? height : far) - 1}};
  }

  /// Calls `visit(part, x, y)` for each part of the grid that appears in `area`. The part appears
  /// there moved by (x, y).
  void for_each_image(const Box& area, auto&& visit) const {
    const auto lap = [&](std::int64_t place, std::int64_t side) {
      return wraps && side != 0 && (place < 0 || place >= side) ? floor_divide(place, side) : 0;
    };
    for (std::int64_t row = lap(area.least.y, height); row <= lap(area.most.y, height); ++row) {
      for (std::int64_t column = lap(area.least.x, width); column <= lap(area.most.x, width);
           ++column) {
        if (const Box part = area.moved({-column * width, -row * height}).cut_to(grid());
            !part.empty()) {
          visit(part, column * width, row * height);
        }
      }
    }
  }
};

}  // namespace vivace::detail::engine::states
