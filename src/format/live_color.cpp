#include "format/live_color.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <span>

#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// The pixels of one colour.
class PixelSet {
 public:
  PixelSet(const BitGrid& grid, bool bit) : grid_(&grid), bit_(bit) {}

  [[nodiscard]] std::int64_t count() const {
    std::int64_t pixels = 0;
    for (std::int64_t y = 0; y < grid_->height(); ++y) {
      for (std::int64_t word = 0; word < grid_->row_words(); ++word) {
        pixels += std::popcount(bits_at(word, y));
      }
    }
    return pixels;
  }

  [[nodiscard]] bool fills_border() const {
    const std::int64_t width = grid_->width();
    const std::int64_t height = grid_->height();
    return fills(0, 0, width, 1) && fills(0, height - 1, width, 1) && fills(0, 0, 1, height) &&
           fills(width - 1, 0, 1, height);
  }

  /// Whether the picture seems to have several pixels to a cell. That is so if the pixels form
  /// solid squares of side 3 or more, with or without gaps, or squares of side 2 that line up with
  /// the picture. A single square, or separate 2 x 2 blocks, do not count: they are common patterns
  /// of cells, and nobody would enlarge so dull a board.
  [[nodiscard]] bool look_enlarged() const {
    const bool are_thick = all([&](Cell at) { return lies_in_square_of_three(at); });
    const bool are_doubled = grid_->width() % 2 == 0 && grid_->height() % 2 == 0 &&
                             all([&](Cell at) { return fills(at.x / 2 * 2, at.y / 2 * 2, 2, 2); });
    return (are_thick || are_doubled) && !are_one_square() &&
           !all([&](Cell at) { return count_around(at) == 4; });
  }

 private:
  [[nodiscard]] std::uint64_t bits_at(std::int64_t word, std::int64_t y) const {
    const std::uint64_t bits = grid_->row(y)[word];
    return (bit_ ? bits : ~bits) & low_bits(grid_->width() - 64 * word);
  }

  [[nodiscard]] bool has(std::int64_t x, std::int64_t y) const {
    return x >= 0 && y >= 0 && x < grid_->width() && y < grid_->height() &&
           grid_->get(x, y) == bit_;
  }

  [[nodiscard]] bool fills(std::int64_t left, std::int64_t top, std::int64_t width,
                           std::int64_t height) const {
    for (std::int64_t y = top; y < top + height; ++y) {
      for (std::int64_t x = left; x < left + width; ++x) {
        if (!has(x, y)) {
          return false;
        }
      }
    }
    return true;
  }

  /// Whether `holds` is true of every pixel. It tries them in reading order, and stops at a
  /// failure.
  [[nodiscard]] bool all(absl::FunctionRef<bool(Cell at)> holds) const {
    for (std::int64_t y = 0; y < grid_->height(); ++y) {
      for (std::int64_t word = 0; word < grid_->row_words(); ++word) {
        for (std::uint64_t bits = bits_at(word, y); bits != 0; bits &= bits - 1) {
          if (!holds({64 * word + std::countr_zero(bits), y})) {
            return false;
          }
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool lies_in_square_of_three(Cell at) const {
    for (int place = 0; place < 9; ++place) {
      if (fills(at.x - place % 3, at.y - place / 3, 3, 3)) {
        return true;
      }
    }
    return false;
  }

  /// Counts the pixels of this colour in the 3 x 3 square around `at`, including `at`.
  [[nodiscard]] int count_around(Cell at) const {
    int pixels = 0;
    for (int place = 0; place < 9; ++place) {
      pixels += has(at.x - 1 + place % 3, at.y - 1 + place / 3) ? 1 : 0;
    }
    return pixels;
  }

  [[nodiscard]] bool are_one_square() const {
    Cell corner;
    if (all([&](Cell at) {
          corner = at;
          return false;
        })) {
      return false;
    }
    std::int64_t side = 1;
    while (has(corner.x + side, corner.y)) {
      ++side;
    }
    return fills(corner.x, corner.y, side, side) && count() == side * side;
  }

  const BitGrid* grid_;
  bool bit_;
};

/// Whether a colour looks like the background. A fresh soup is about half alive, but other patterns
/// seldom cover over a third of their picture.
bool looks_like_ground(const Shade& shade, const Shade& other) {
  return shade.fills_border || shade.pixels >= 2 * other.pixels;
}

std::optional<bool> is_light_named(const Context& context) {
  const auto is = [&](std::string_view name) { return equals_any_case(context.alive, name); };
  if (is("light") || is("white") || is("dark") || is("black")) {
    return is("light") || is("white");
  }
  if (!context.alive.empty()) {
    throw InputError(fmt::format("for a picture, the option 'alive' is dark or light, not {}",
                                 quote(context.alive)));
  }
  return std::nullopt;
}

constexpr std::string_view choice_of_colors = "the option 'alive=dark' or the option 'alive=light'";

[[noreturn]] void refuse_colors(const Shades& shades) {
  const Shade& set = shades.set;
  const Shade& unset = shades.unset;
  if (set.pixels == 0 || unset.pixels == 0) {
    throw InputError(fmt::format("the picture is all {}, so all alive or all dead; add {}",
                                 (set.pixels == 0 ? unset : set).name, choice_of_colors));
  }
  throw InputError(fmt::format("either {} ({} of {} pixels) or {} could be alive; add {}", set.name,
                               set.pixels, set.pixels + unset.pixels, unset.name,
                               choice_of_colors));
}

}  // namespace

bool is_set_alive(const Shades& shades, const Context& context) {
  if (const std::optional<bool> is_light = is_light_named(context)) {
    return shades.is_set_lighter == *is_light;
  }
  if (shades.known || shades.set.pixels + shades.unset.pixels == 0) {
    return shades.known.value_or(true);
  }
  const bool takes_set = shades.is_set_usual || shades.set.pixels < shades.unset.pixels;
  const Shade& alive = takes_set ? shades.set : shades.unset;
  const Shade& dead = takes_set ? shades.unset : shades.set;
  const bool has_ground = looks_like_ground(dead, alive);
  if (looks_like_ground(alive, dead) ||
      (!shades.is_set_usual && (!has_ground || alive.pixels == 0))) {
    refuse_colors(shades);
  }
  if (!shades.is_set_usual || !has_ground) {
    context.notice(fmt::format("{}, the {} colour, is taken as alive; {} chooses", alive.name,
                               shades.is_set_usual ? "usual" : "rarer", choice_of_colors));
  }
  return takes_set;
}

void settle_colors(BitGrid& grid, Shades shades, const Context& context) {
  const PixelSet set(grid, true);
  const PixelSet unset(grid, false);
  shades.set.pixels = set.count();
  shades.unset.pixels = grid.width() * grid.height() - shades.set.pixels;
  shades.set.fills_border = set.fills_border();
  shades.unset.fills_border = unset.fills_border();
  if ((shades.set.pixels < shades.unset.pixels ? set : unset).look_enlarged()) {
    throw InputError(
        "the picture is made of solid squares, each of which could be one cell or many; shrink it "
        "to a pixel for each cell");
  }
  if (!is_set_alive(shades, context)) {
    invert(grid);
  }
}

void invert(BitGrid& grid) {
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    std::ranges::transform(std::span(grid.row(y), grid.row_words()), grid.row(y), std::bit_not());
  }
}

}  // namespace vivace::detail::format
