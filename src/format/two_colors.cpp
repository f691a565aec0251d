#include "format/two_colors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

std::optional<bool> names_light(std::string_view word) {
  const auto is = [&](std::string_view name) { return equals_any_case(word, name); };
  if (is("light") || is("white") || is("dark") || is("black")) {
    return is("light") || is("white");
  }
  if (!word.empty()) {
    throw InputError(fmt::format("for a picture, --alive is dark or light, not {}", quote(word)));
  }
  return std::nullopt;
}

}  // namespace

TwoColors::TwoColors(std::int64_t width, std::int64_t height, std::uint16_t full,
                     const Context& context)
    : context_(context),
      is_light_alive_(names_light(context.alive)),
      full_(full),
      grid_(empty_board(width, height, context)) {}

void TwoColors::add(Color color) {
  color = color[3] == 0 ? Color{} : color;  // Whatever lies under a clear pixel.
  const std::size_t index = counts_[0] == 0 || color == colors_[0] ? 0 : 1;
  if (counts_[index]++ == 0) {
    colors_[index] = color;
  } else if (color != colors_[index]) {
    throw InputError(fmt::format(
        "row {}, column {} is {}, beside {} and {}; a board has two colours, and a pixel to a cell",
        row_, column_, name_of(color), name_of(colors_[0]), name_of(colors_[1])));
  }
  grid_->set(column_, row_, index == 1);
  if (++column_ == grid_->width()) {
    column_ = 0;
    ++row_;
  }
}

// From 0 to 1, as seen on white paper.
double TwoColors::lightness(const Color& color) const {
  const double own = (0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]) / full_;
  return std::lerp(1.0, own, static_cast<double>(color[3]) / full_);
}

std::string TwoColors::name_of(const Color& color) const {
  if (color[3] == 0) {
    return "clear";
  }
  const auto byte = [&](int channel) { return color[channel] * 255 / full_; };
  const std::string code = fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2));
  return code == "#000000" ? "black" : (code == "#ffffff" ? "white" : code);
}

bool TwoColors::is_first_alive() const {
  // What is drawn on a clear ground is the cells, even in white.
  if (counts_[1] != 0 && (colors_[0][3] == 0 || colors_[1][3] == 0) && !is_light_alive_) {
    context_.notice("clear pixels are taken as dead; --alive dark or --alive light chooses");
    return colors_[1][3] == 0;
  }
  const double other = counts_[1] == 0 ? 0.5 : lightness(colors_[1]);
  if (is_light_alive_) {
    return (lightness(colors_[0]) > other) == *is_light_alive_;
  }
  if (counts_[1] == 0) {
    context_.notice(
        "the picture has one colour, which is taken as dead; --alive dark or --alive light "
        "chooses");
    return false;
  }
  if (counts_[0] == counts_[1]) {
    throw InputError(
        fmt::format("either {} or {} could be alive; add --alive dark or --alive light",
                    name_of(colors_[0]), name_of(colors_[1])));
  }
  const bool is_first_rarer = counts_[0] < counts_[1];
  context_.notice(
      fmt::format("{}, the rarer colour, is taken as alive; --alive dark or --alive light chooses",
                  name_of(colors_[is_first_rarer ? 0 : 1])));
  return is_first_rarer;
}

PatternData TwoColors::finish() && {
  if (counts_[0] != 0 && is_first_alive()) {
    for (std::int64_t y = 0; y < grid_->height(); ++y) {
      std::ranges::transform(std::span(grid_->row(y), grid_->row_words()), grid_->row(y),
                             std::bit_not());
    }
  }
  return board_of(grid_);
}

}  // namespace vivace::detail
