#include "render/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "format/drawn_cells.hpp"
#include "rule/family.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::detail::render {
namespace {

using enum ink::Ink;

// With the inks above and the transparent index that follows them, a GIF's pixel is five bits.
constexpr int shade_count = 25;

struct Colors {
  std::array<std::uint32_t, first_shade> inks;
  /// Sparse, middling and dense. The first stands well clear of `dead`, so a lone cell shows.
  std::array<std::uint32_t, 3> ramp;
};

// Teal, amber and blue differ in lightness too, so they stay apart for colour-blind eyes. A cell
// that is about to be born is faint, because it is not alive yet.
constexpr Colors dark_colors{
    {format::dark_ground_color, format::dark_cell_color, 0xf59e4b, 0x27477a, 0x19232f, 0x05080d},
    {0x3b82d6, 0x3fd4c4, 0xf2fff9}};
constexpr Colors light_colors{
    {0xffffff, format::light_cell_color, 0xe8862a, 0xb9d7fa, 0xe6eaef, 0xd5dae1},
    {0x86b9e3, 0x178a94, 0x06222e}};

std::array<std::uint8_t, 3> channels(std::uint32_t color) {
  return {static_cast<std::uint8_t>(color >> 16U), static_cast<std::uint8_t>(color >> 8U),
          static_cast<std::uint8_t>(color)};
}

template <class Value>
std::span<const Value> values_of(const Matrix<Value>& matrix) {
  return {matrix.data(), matrix.rows() * matrix.columns()};
}

Matrix<std::uint8_t> cell_inks(const Matrix<float>& now, const Matrix<float>& next) {
  Matrix<std::uint8_t> inks(now.rows(), now.columns());
  std::ranges::transform(values_of(now), values_of(next), inks.data(), [](float is, float will) {
    if (is > 0) {
      return will > 0 ? alive : dying;
    }
    return will > 0 ? born : dead;
  });
  return inks;
}

/// A cell's first row and column of pixels are its share of the grid lines.
void spread_row(const Layout& layout, std::span<const std::uint8_t> inks,
                std::span<std::uint8_t> row) {
  std::int64_t sample = 0;
  std::int64_t within = layout.across.inset;
  for (std::uint8_t& pixel : row) {
    pixel = layout.has_lines && within == 0 ? std::uint8_t{line} : inks[sample];
    if (++within == layout.sample_pixels) {
      within = 0;
      ++sample;
    }
  }
}

Pixels spread(const Layout& layout, const Matrix<std::uint8_t>& inks) {
  const AxisLayout& across = layout.across;
  const AxisLayout& down = layout.down;
  Pixels pixels(down.pixels, across.pixels);
  std::fill_n(pixels.data(), down.pixels * across.pixels, border);
  for (std::int64_t y = down.first; y < down.end; ++y) {
    const auto row = pixels[y].subspan(across.first, across.end - across.first);
    const std::int64_t offset = y - down.first + down.inset;
    if (layout.has_lines && offset % layout.sample_pixels == 0) {
      std::ranges::fill(row, line);
    } else {
      spread_row(layout, inks[offset / layout.sample_pixels], row);
    }
  }
  return pixels;
}

int colored_states(const PictureOptions& options, const Rule& rule) {
  const bool has_colors = rule.states() > 2 || !data_of(rule).legend.colors.empty();
  return has_colors && !options.changes ? rule.states() : 0;
}

// A palette has room for 249 states, so with more a few neighbours share an ink.
int ink_of(int state, int states) {
  constexpr int room = 255 - first_shade;
  return state == 0 ? dead : first_shade + (state - 1) * std::min(states - 1, room) / (states - 1);
}

// Rules' colours are made for a dark ground, so on white the palest are darkened.
std::array<std::uint8_t, 3> legible_on_white(std::array<std::uint8_t, 3> color) {
  constexpr double palest = 190;
  const double lightness = 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
  for (std::uint8_t& channel : color) {
    channel = static_cast<std::uint8_t>(channel * palest / std::max(lightness, palest));
  }
  return color;
}

void add_states(const Rule& rule, Theme theme, std::vector<std::uint8_t>& palette) {
  const std::vector<std::uint32_t> colors = rule.colors();
  const bool has_ground = data_of(rule).legend.colors.contains(0);
  palette.resize(3 * (std::size_t{1} + ink_of(rule.states() - 1, rule.states())));
  for (int state = rule.states() - 1; state >= (has_ground ? 0 : 1); --state) {
    const std::array color = channels(colors[state]);
    std::ranges::copy(theme == Theme::light && !has_ground ? legible_on_white(color) : color,
                      palette.begin() + std::ptrdiff_t{3} * ink_of(state, rule.states()));
  }
}

}  // namespace

Painter::Painter(const PictureOptions& options, const Rule& rule, Task& task)
    : task_(task), colored_states_(colored_states(options, rule)) {}

std::vector<std::uint8_t> palette_of(const PictureOptions& options, const Rule& rule) {
  const Colors& colors = options.theme == Theme::dark ? dark_colors : light_colors;
  std::vector<std::uint8_t> palette;
  for (const std::uint32_t ink : colors.inks) {
    std::ranges::copy(channels(ink), std::back_inserter(palette));
  }
  if (colored_states(options, rule) != 0) {
    add_states(rule, options.theme, palette);
    return palette;
  }
  for (int shade = 0; shade < shade_count; ++shade) {
    const double place = 2.0 * shade / (shade_count - 1);
    const int stop = place < 1 ? 0 : 1;
    std::ranges::transform(
        channels(colors.ramp[stop]), channels(colors.ramp[stop + 1]), std::back_inserter(palette),
        [&](double from, double to) {
          return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, place - stop)));
        });
  }
  return palette;
}

Matrix<std::uint8_t> Painter::shades(const Matrix<float>& samples) {
  peak_ = std::max(peak_, std::ranges::max(values_of(samples)));
  Matrix<std::uint8_t> inks(samples.rows(), samples.columns());
  std::ranges::transform(values_of(samples), inks.data(), [&](float density) {
    return static_cast<std::uint8_t>(
        density == 0 ? long{dead} : first_shade + std::lround(density / peak_ * (shade_count - 1)));
  });
  return inks;
}

Pixels Painter::paint(const Layout& layout, const Pattern& pattern,
                      const std::optional<Pattern>& next) {
  if (colored_states_ != 0) {
    Matrix<std::uint8_t> inks = commonest_states(pattern, layout.viewport);
    std::ranges::transform(values_of(inks), inks.data(), [&](int state) {
      return ink_of(std::min(state, colored_states_ - 1), colored_states_);
    });
    task_.poll();
    return spread(layout, inks);
  }
  const Matrix<float> samples = densities(without_marks(pattern), layout.viewport);
  task_.poll();
  std::optional<Matrix<float>> later;
  if (next && layout.viewport.zoom_out == 0) {
    later = densities(without_marks(*next), layout.viewport);
    task_.poll();
  }
  const Matrix<std::uint8_t> inks =
      layout.viewport.zoom_out > 0 ? shades(samples) : cell_inks(samples, later ? *later : samples);
  later.reset();
  task_.poll();
  return spread(layout, inks);
}

}  // namespace vivace::detail::render
