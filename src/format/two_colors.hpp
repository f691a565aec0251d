// A picture of a board, at a pixel to a cell. Nothing in it says which colour is alive.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "format/matrix.hpp"

namespace vivace::detail {

class TwoColors {
 public:
  /// Red, green, blue and opacity, each from 0 to `full`.
  using Color = std::array<std::uint16_t, 4>;

  /// Throws InputError if the context's `alive` names no colour.
  TwoColors(std::int64_t width, std::int64_t height, std::uint16_t full, const Context& context);

  /// In reading order. Throws InputError for a third colour.
  void add(Color color);

  /// Says in a notice which colour it took, unless it was told. Throws InputError for a tie.
  [[nodiscard]] PatternData finish() &&;

 private:
  [[nodiscard]] double lightness(const Color& color) const;
  [[nodiscard]] std::string name_of(const Color& color) const;
  [[nodiscard]] bool is_first_alive() const;

  Context context_;
  std::optional<bool> is_light_alive_;
  std::uint16_t full_;
  /// Set where a pixel differs from the first.
  std::shared_ptr<BitGrid> grid_;
  std::array<Color, 2> colors_{};
  std::array<std::int64_t, 2> counts_{};
  std::int64_t row_ = 0;
  std::int64_t column_ = 0;
};

}  // namespace vivace::detail
