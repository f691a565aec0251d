#include "format/two_colors.hpp"

#include <fmt/format.h>

#include <cmath>

#include "format/drawn_cells.hpp"
#include "format/live_color.hpp"

namespace vivace::detail::format {

TwoColors::TwoColors(std::int64_t width, std::int64_t height, std::uint16_t full,
                     const Context& context)
    : context_(context), full_(full), grid_(empty_board(width, height, context)) {}

void TwoColors::add(std::int64_t column, std::int64_t row, Color color) {
  color = color[3] == 0 ? Color{} : color;  // Whatever lies under a clear pixel.
  if (!first_) {
    first_ = color;
  }
  if (color == *first_) {
    return;
  }
  if (second_ && color != *second_) {
    throw InputError(fmt::format(
        "row {}, column {} is {}, beside {} and {}; a board has two colours, and a pixel to a cell",
        row, column, name_of(color), name_of(*first_), name_of(*second_)));
  }
  second_ = color;
  grid_->set(column, row, true);
}

// From 0 to 1, as seen on white paper.
double TwoColors::lightness(const Color& color) const {
  const double own = (0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]) / full_;
  return std::lerp(1.0, own, static_cast<double>(color[3]) / full_);
}

// It rounds up, so that only 0 is called black.
std::uint32_t TwoColors::code_of(const Color& color) const {
  const auto byte = [&](int channel) { return (color[channel] * 255U + full_ - 1) / full_; };
  return byte(0) << 16U | byte(1) << 8U | byte(2);
}

std::string TwoColors::name_of(const Color& color) const {
  if (color[3] == 0) {
    return "clear";
  }
  const std::uint32_t code = code_of(color);
  return code == 0 ? "black" : (code == 0xffffff ? "white" : fmt::format("#{:06x}", code));
}

// Vivace's own colours show which cells are alive, even if a paint program has dropped the chunk of
// `drawn_cells.hpp`.
std::optional<bool> TwoColors::is_known_alive(const std::optional<Color>& color) const {
  const std::uint32_t code = color ? code_of(*color) : 0;
  if (code == dark_cell_color || code == light_cell_color || code == dark_ground_color) {
    return code != dark_ground_color;
  }
  return std::nullopt;
}

PatternData TwoColors::finish() && {
  const Color first = first_.value_or(Color{});
  Shades shades{.set = {second_ ? name_of(*second_) : ""},
                .unset = {name_of(first)},
                .is_set_lighter = (second_ ? lightness(*second_) : 0.5) >= lightness(first),
                .known = is_known_alive(second_)};
  if (const std::optional<bool> is_first_alive = is_known_alive(first_)) {
    shades.known = !*is_first_alive;
  }
  // On a transparent background, the drawn pixels are the live cells, even if they are white.
  if (second_ && (first[3] == 0 || (*second_)[3] == 0) && context_.alive.empty()) {
    context_.notice(
        "clear pixels are taken as dead; the option 'alive=dark' or the option 'alive=light' "
        "chooses");
    shades.known = first[3] == 0;
  }
  settle_colors(*grid_, shades, context_);
  return board_of(grid_);
}

}  // namespace vivace::detail::format
