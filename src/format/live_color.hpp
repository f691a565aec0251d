// A picture from another program says neither which of its two colours is alive, nor that a pixel
// is a cell. The first must show in the picture, or be told, and the second must be credible.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "format/codec.hpp"
#include "pattern/bit_grid.hpp"

namespace vivace::detail {

struct Shade {
  std::string name;
  std::int64_t pixels = 0;
  /// Whether every pixel at the picture's edges has it.
  bool fills_rim = false;
};

/// The colours of a picture that is held as bits.
struct Shades {
  Shade set;
  Shade unset;
  bool is_set_lighter = false;
  /// Whether a set bit is alive, if the picture itself says so.
  std::optional<bool> known{};
  /// Whether it is by the custom of the format, which some programs do not follow.
  bool is_set_usual = false;
};

/// Throws InputError if the picture has two readings, or the context names no colour. Says in a
/// notice what it took on trust.
bool is_set_alive(const Shades& shades, const Context& context);

/// Counts the pixels, asks that, and leaves the live cells set. It also throws InputError if the
/// picture looks enlarged.
void settle_colors(BitGrid& grid, Shades shades, const Context& context);

void invert(BitGrid& grid);

}  // namespace vivace::detail
