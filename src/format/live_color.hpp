// Decides which of a picture's two colours is alive. A picture from another program does not say,
// so either the picture must make it evident or the caller must choose. The picture must also
// plausibly have one pixel for each cell.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "format/codec.hpp"
#include "pattern/bit_grid.hpp"

namespace vivace::detail::format {

struct Shade {
  std::string name;
  std::int64_t pixels = 0;
  /// Whether every pixel at the picture's edges has this colour.
  bool fills_border = false;
};

/// The two colours of a picture that is held as bits: that of the set bits, and that of the others.
struct Shades {
  Shade set;
  Shade unset;
  bool is_set_lighter = false;
  /// Whether a set bit is alive, if the picture itself says so.
  std::optional<bool> known{};
  /// Whether the format's convention is that a set bit is alive. Some programs do not follow it.
  bool is_set_usual = false;
};

/// Whether the set bits are the live cells. Gives a notice if that is a guess. Throws InputError if
/// either colour could be alive, or if the caller's choice is not a colour.
bool is_set_alive(const Shades& shades, const Context& context);

/// Counts the pixels, calls `is_set_alive`, and inverts the grid if need be, so that the live cells
/// are set. Also throws InputError if the picture looks enlarged.
void settle_colors(BitGrid& grid, Shades shades, const Context& context);

void invert(BitGrid& grid);

}  // namespace vivace::detail::format
