// Rectangles of cells at a byte each, and how they wrap round a grid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "support/integer.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail {

/// From `west` and `north` up to, but without, `east` and `south`.
struct Area {
  std::int64_t west = 0;
  std::int64_t north = 0;
  std::int64_t east = 0;
  std::int64_t south = 0;

  [[nodiscard]] std::int64_t width() const { return east - west; }
  [[nodiscard]] std::int64_t height() const { return south - north; }
  [[nodiscard]] std::int64_t size() const { return width() * height(); }
  [[nodiscard]] bool empty() const { return east <= west || south <= north; }

  [[nodiscard]] Area grown(std::int64_t margin) const {
    return {west - margin, north - margin, east + margin, south + margin};
  }
  [[nodiscard]] Area moved(std::int64_t x, std::int64_t y) const {
    return {west + x, north + y, east + x, south + y};
  }
  [[nodiscard]] Area within(const Area& other) const {
    return {std::max(west, other.west), std::max(north, other.north), std::min(east, other.east),
            std::min(south, other.south)};
  }
  [[nodiscard]] Area with(const Area& other) const {
    return empty() ? other
                   : Area{std::min(west, other.west), std::min(north, other.north),
                          std::max(east, other.east), std::max(south, other.south)};
  }

  friend bool operator==(const Area&, const Area&) = default;
};

/// Somebody's bytes, of which `first` is the cell at `corner`.
template <class Byte>
struct BasicBytes {
  Byte* first;
  std::ptrdiff_t stride;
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
void copy_in_pieces(const Area& area, ConstBytes from, Bytes to) {
  const std::uint8_t* source = from.at(area.west, area.north);
  std::uint8_t* target = to.at(area.west, area.north);
  const std::int64_t last = area.width() - piece;
  for (std::int64_t y = 0, rows = area.height(); y < rows; ++y) {
    for (std::int64_t x = 0; x < last; x += piece) {
      std::memcpy(target + y * to.stride + x, source + y * from.stride + x, piece);
    }
    std::memcpy(target + y * to.stride + last, source + y * from.stride + last, piece);
  }
}

/// Most rows are too short to repay a call of `memcpy`.
inline void copy_area(const Area& area, ConstBytes from, Bytes to) {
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

/// A grid with its top-left cell at (0, 0), whose edges are dead or plainly joined.
struct Wrapping {
  /// 0 is infinite.
  std::int64_t width;
  std::int64_t height;
  bool wraps;

  /// An infinite side reaches further than any cell.
  [[nodiscard]] Area grid() const {
    constexpr std::int64_t far = std::int64_t{1} << 62;
    return {width != 0 ? 0 : -far, height != 0 ? 0 : -far, width != 0 ? width : far,
            height != 0 ? height : far};
  }

  /// Calls `visit(part, x, y)` for each part of the grid that is seen in `area`, when moved by
  /// that.
  void for_each_image(const Area& area, auto&& visit) const {
    const auto lap = [&](std::int64_t place, std::int64_t side) {
      return wraps && side != 0 && (place < 0 || place >= side) ? floor_divide(place, side) : 0;
    };
    for (std::int64_t row = lap(area.north, height); row <= lap(area.south - 1, height); ++row) {
      for (std::int64_t column = lap(area.west, width); column <= lap(area.east - 1, width);
           ++column) {
        if (const Area part = area.moved(-column * width, -row * height).within(grid());
            !part.empty()) {
          visit(part, column * width, row * height);
        }
      }
    }
  }
};

}  // namespace vivace::detail
