// Draws cells as blocks, half-blocks or braille dots.
#include <algorithm>
#include <array>
#include <string_view>

#include "play/frame.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli::play {
namespace {

struct Glyph {
  std::string text = " ";
  Highlight highlight = Highlight::cells;
  Tint tint{};
};

// Settled ash has about 3% of its cells alive, and a young soup over 20%.
Highlight shade_of(float density) {
  if (density < 0.02F) {
    return Highlight::sparse_cells;
  }
  return density < 0.2F ? Highlight::cells : Highlight::dense_cells;
}

Glyph braille_glyph(const Matrix<float>& samples, Place place, bool is_shaded) {
  // Unicode's bit for each dot, in reading order.
  constexpr std::array<unsigned, 8> dot_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  unsigned dots = 0;
  float sum = 0;
  for (int dot = 0; dot < 8; ++dot) {
    const float sample = samples[4 * place.row + dot / 2][2 * place.column + dot % 2];
    dots |= sample > 0 ? dot_bits[dot] : 0;
    sum += sample;
  }
  if (dots == 0) {
    return {};
  }
  // U+2800 + dots, in UTF-8.
  return {{'\xE2', static_cast<char>(0xA0 | (dots >> 6U)), static_cast<char>(0x80 | (dots & 63U))},
          is_shaded ? shade_of(sum / 8) : Highlight::cells};
}

Glyph half_block_glyph(const Matrix<float>& samples, Place place) {
  constexpr std::array<const char*, 4> halves{" ", "▀", "▄", "█"};
  return {halves[(samples[2 * place.row][place.column] > 0 ? 1 : 0) +
                 (samples[2 * place.row + 1][place.column] > 0 ? 2 : 0)]};
}

/// A part of a cell that is `width` characters wide. A dot marks an empty cell, as a guide for
/// drawing.
Glyph block_glyph(bool alive, bool has_cursor, Place place, int width) {
  const int column = place.column % width;
  if (has_cursor) {
    const char* inside = alive ? "█" : " ";
    if (width == 2) {
      return {alive ? "▓" : (column == 0 ? "[" : "]"), Highlight::cursor};
    }
    return {column == 0 ? "[" : (column == width - 1 ? "]" : inside), Highlight::cursor};
  }
  if (alive) {
    return {"█"};
  }
  const bool has_dot = column == (width - 1) / 2 && place.row % (width / 2) == 0;
  return {has_dot ? "·" : " ", Highlight::faint};
}

/// Whether the coordinates from `first` up to `end` all lie outside a grid that is `side` cells
/// across. A side of 0 is infinite.
bool is_outside(const Integer& first, const Integer& end, std::int64_t side) {
  return side != 0 && (first >= side - side / 2 || std::max<Integer>(end - 1, first) < -(side / 2));
}

class BoardGlyphs {
 public:
  BoardGlyphs(const Pattern& pattern, const Camera& camera, const std::optional<Point>& cursor)
      : scale_(camera.scale()), samples_(densities(pattern, camera.viewport())) {
    for (int column = 0; column < camera.size().columns; ++column) {
      column_is_outside_.push_back(is_outside(camera.cell_at({column, 0}).x,
                                              camera.cell_at({column + 1, 0}).x,
                                              pattern.topology().width()));
    }
    for (int row = 0; row < camera.size().rows; ++row) {
      row_is_outside_.push_back(is_outside(
          camera.cell_at({0, row}).y, camera.cell_at({0, row + 1}).y, pattern.topology().height()));
    }
    if (pattern.rule().states() > 2) {
      states_ = commonest_states(pattern, camera.viewport());
      colors_ = pattern.rule().colors();
    }
    if (cursor) {
      const Point first = camera.cell_at({});
      cursor_ = {static_cast<int>(to_int64(cursor->x - first.x)),
                 static_cast<int>(to_int64(cursor->y - first.y))};
    }
  }

  [[nodiscard]] Glyph at(Place place) const {
    const int width = scale_ == scale::big ? 4 : 2;
    const Place sample{place.column / width, place.row / (width / 2)};
    if (sample != cursor_ && (column_is_outside_[place.column] || row_is_outside_[place.row])) {
      return {"░", Highlight::faint};
    }
    if (scale_ >= scale::braille) {
      return tinted(braille_glyph(samples_, place, scale_ > scale::braille),
                    {2 * place.column, 4 * place.row}, 2, 4);
    }
    if (scale_ == scale::half_blocks) {
      return two_colors(place).value_or(
          tinted(half_block_glyph(samples_, place), {place.column, 2 * place.row}, 1, 2));
    }
    return tinted(
        block_glyph(samples_[sample.row][sample.column] > 0, sample == cursor_, place, width),
        sample, 1, 1);
  }

 private:
  /// Gives the glyph the colour of the lowest live state among the samples that it shows. Under
  /// most rules that is the state which affects its neighbours.
  [[nodiscard]] Glyph tinted(Glyph glyph, Place first, int columns, int rows) const {
    std::size_t lowest = colors_.size();
    for (int index = 0; index < columns * rows && !colors_.empty(); ++index) {
      const std::size_t state =
          states_[first.row + index / columns][first.column + index % columns];
      lowest = state != 0 ? std::min(lowest, state) : lowest;
    }
    glyph.tint.front = lowest < colors_.size() ? std::optional(colors_[lowest]) : std::nullopt;
    return glyph;
  }

  /// For half blocks whose cells are in two live states.
  [[nodiscard]] std::optional<Glyph> two_colors(Place place) const {
    const int upper = colors_.empty() ? 0 : states_[2 * place.row][place.column];
    const int lower = colors_.empty() ? 0 : states_[2 * place.row + 1][place.column];
    return upper != 0 && lower != 0 && upper != lower
               ? std::optional(Glyph{"▀", Highlight::cells, {colors_[upper], colors_[lower]}})
               : std::nullopt;
  }

  int scale_;
  Matrix<float> samples_;
  /// `states_` and `colors_` are empty under a two-state rule.
  Matrix<std::uint8_t> states_;
  std::vector<std::uint32_t> colors_;
  std::vector<bool> column_is_outside_;
  std::vector<bool> row_is_outside_;
  std::optional<Place> cursor_;  // Counted in samples.
};

}  // namespace

Frame draw_board(const Pattern& pattern, const Camera& camera, const std::optional<Point>& cursor) {
  const BoardGlyphs glyphs(pattern, camera, cursor);
  Frame frame;
  for (int row = 0; row < camera.size().rows; ++row) {
    for (int column = 0; column < camera.size().columns; ++column) {
      const Glyph glyph = glyphs.at({column, row});
      if (column == 0 || glyph.highlight != frame.back().highlight ||
          glyph.tint != frame.back().tint) {
        frame.push_back({{column, row}, glyph.highlight, "", glyph.tint});
      }
      frame.back().text += glyph.text;
    }
  }
  return frame;
}

Frame Painter::draw(const Viewer& viewer) {
  const Scene scene{viewer.editor().revision(), viewer.camera(), viewer.cursor()};
  if (scene != scene_) {
    try {
      board_ = draw_board(viewer.pattern(), viewer.camera(), viewer.cursor());
    } catch (const LimitError& error) {
      board_ = {{{}, Highlight::alert, printable(error.what())}};
    }
    scene_ = scene;
  }
  Frame frame = board_;
  const Frame controls = draw_controls(viewer);
  frame.insert(frame.end(), controls.begin(), controls.end());
  return frame;
}

}  // namespace vivace::cli::play
