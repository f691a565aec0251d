#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vivace {

/// A place on the plane: x grows to the east, y to the south.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
};

/// The grid that a pattern lives on: its size, and how its edges are joined. It is immutable. As in
/// Golly, a grid's top-left cell is (-(width / 2), -(height / 2)).
class Topology {
 public:
  enum class Kind : std::uint8_t { plane, torus, klein_bottle, cross_surface, sphere };

  /// The longest side of a grid or a soup. Golly has the same limit.
  static constexpr std::int64_t max_side = 2'000'000'000;

  /// The infinite plane.
  Topology() = default;

  /// Parses Golly's grid suffix, such as `:T64,64` or `:K40*,20`; the colon is optional.
  /// Throws InputError.
  explicit Topology(std::string_view text);

  /// A rectangle with dead cells around it. A side of 0 is infinite. Throws InputError if a side is
  /// negative or more than `max_side`.
  [[nodiscard]] static Topology plane(std::int64_t width, std::int64_t height);

  /// A rectangle whose opposite edges meet. Sides are as for `plane`.
  [[nodiscard]] static Topology torus(std::int64_t width, std::int64_t height);

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

  /// A side is 0 if the grid is infinite in that direction.
  [[nodiscard]] std::int64_t width() const noexcept { return width_; }
  [[nodiscard]] std::int64_t height() const noexcept { return height_; }

  /// Whether both sides are finite.
  [[nodiscard]] bool is_finite() const noexcept { return width_ != 0 && height_ != 0; }

  /// The canonical suffix with its colon, or an empty string for the infinite plane.
  [[nodiscard]] std::string name() const;

  /// The cell of the grid that `place` stands for. `place` must be inside the grid or touch it. On
  /// a torus, for example, a place just past the right edge stands for a cell in the leftmost
  /// column. A place beyond a dead edge gives nothing.
  [[nodiscard]] std::optional<Cell> resolve(Cell place) const noexcept;

  friend bool operator==(const Topology&, const Topology&) = default;

 private:
  /// How a pair of opposite edges is glued.
  struct Joint {
    bool twisted = false;
    std::int64_t shift = 0;

    friend bool operator==(const Joint&, const Joint&) = default;
  };

  Topology(Kind kind, std::int64_t width, std::int64_t height);

  Kind kind_ = Kind::plane;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  Joint top_and_bottom_;
  Joint left_and_right_;
};

}  // namespace vivace
