// Gathers the pixels of a picture of a board, which has a pixel to a cell.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "format/matrix.hpp"

namespace vivace::detail::format {

class TwoColors {
 public:
  /// Red, green, blue and opacity, each from 0 to `full`.
  using Color = std::array<std::uint16_t, 4>;

  TwoColors(std::int64_t width, std::int64_t height, std::uint16_t full, const Context& context);

  /// Pixels may come in any order. Throws InputError for a third colour.
  void add(std::int64_t column, std::int64_t row, Color color);

  /// Throws InputError if it cannot tell which colour is alive, or the picture looks enlarged.
  [[nodiscard]] PatternData finish() &&;

 private:
  [[nodiscard]] double lightness(const Color& color) const;
  [[nodiscard]] std::uint32_t code_of(const Color& color) const;
  [[nodiscard]] std::string name_of(const Color& color) const;
  [[nodiscard]] std::optional<bool> is_known_alive(const std::optional<Color>& color) const;

  Context context_;
  std::uint16_t full_;
  /// Set where a pixel has the second colour.
  std::shared_ptr<BitGrid> grid_;
  std::optional<Color> first_;
  std::optional<Color> second_;
};

}  // namespace vivace::detail::format
