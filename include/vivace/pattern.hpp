#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/board.hpp"
#include "vivace/topology.hpp"

namespace vivace {

/// An integer of any size, for generations, populations and bounds.
using Integer = mpz_class;

/// A rectangle of cells, with (x, y) as its top-left cell.
struct Bounds {
  Integer x{};
  Integer y{};
  Integer width{};
  Integer height{};

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// A random rectangle. The same fields give the same cells on every platform and in every release.
struct Soup {
  std::int64_t width = 16;
  std::int64_t height = 16;
  std::uint64_t seed = 0;
  /// The chance that a cell is alive, from 0 to 1.
  double density = 0.5;
};

/// What people wrote about a pattern, in UTF-8.
struct Metadata {
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};

  friend bool operator==(const Metadata&, const Metadata&) = default;
};

/// A board cut out of the plane: `cells[row][column]` is the cell (x + column, y + row).
struct PlacedBoard {
  Matrix<std::uint8_t> cells{};
  Integer x{};
  Integer y{};
};

namespace detail {
struct PatternData;
struct PatternAccess;
}  // namespace detail

/// Live cells, with their position, rule, grid, generation and metadata.
///
/// A Pattern is immutable: copies are cheap, share their cells, and are safe to use from any
/// thread. The `with_` calls return a changed copy. Under a B0 rule, "live" cells are those that
/// differ from the background, as in Golly.
class Pattern {
 public:
  /// No cells, under Conway's Life on the infinite plane, at generation 0.
  Pattern();

  /// The listed cells, in any order; repeats are harmless.
  explicit Pattern(std::span<const Cell> cells);

  /// A board, with `board[row][column]` at x = column, y = row on the infinite plane.
  /// Throws InputError as the calls of `board.hpp` do.
  explicit Pattern(const Board auto& board) : Pattern(detail::erase(board)) {}

  /// A soup with its top-left cell at (0, 0). It takes no memory until its cells are needed.
  /// Throws InputError unless the sides are from 1 to 2,000,000,000 and the density from 0 to 1.
  explicit Pattern(const Soup& soup);

  // There are no moves, so that a Pattern is never left hollow.
  Pattern(const Pattern&) = default;
  Pattern& operator=(const Pattern&) = default;
  ~Pattern() = default;

  /// The number of live cells.
  [[nodiscard]] Integer population() const;

  /// The smallest rectangle that holds every live cell; nothing if there are none.
  [[nodiscard]] std::optional<Bounds> bounds() const;

  /// The pattern's own rectangle: its grid if that is finite; otherwise the board, soup or size in
  /// a file that it came from, grown to hold every live cell. It may have no area.
  [[nodiscard]] Bounds frame() const;

  /// The live cells in reading order. Throws LimitError if they would not fit in memory, a
  /// coordinate does not fit in 64 bits, or they span over 2^61 cells.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// The cells of `frame()`, so nothing is clipped. Throws LimitError if that is too large.
  [[nodiscard]] PlacedBoard board() const;

  /// The cells of `region` alone. Throws LimitError if that is too large.
  [[nodiscard]] PlacedBoard board(const Bounds& region) const;

  [[nodiscard]] const Rule& rule() const noexcept;
  [[nodiscard]] const Topology& topology() const noexcept;
  [[nodiscard]] const Integer& generation() const noexcept;
  [[nodiscard]] const Metadata& metadata() const noexcept;

  [[nodiscard]] Pattern with_rule(const Rule& rule) const;

  /// Takes a rule as files spell it. With a grid suffix (`B3/S23:T64,64`) it also does what
  /// `with_topology` does; without one the grid stays. Throws InputError.
  [[nodiscard]] Pattern with_rule(std::string_view rule) const;

  /// The pattern centred in another grid. Throws InputError if its live cells do not fit.
  [[nodiscard]] Pattern with_topology(const Topology& topology) const;

  /// Says what lies beyond `frame()`. `dead` and `wrap` make the frame the grid, which moves the
  /// pattern to that grid's coordinates; they throw InputError if the frame has no area.
  [[nodiscard]] Pattern with_edges(Edges edges) const;

  /// The pattern with the listed cells made alive, or dead. The time depends on its distinct
  /// squares, not on its size. Throws InputError if a cell is outside the grid, and LimitError if
  /// the copy would not fit in memory.
  [[nodiscard]] Pattern with_cells(std::span<const Cell> cells, bool alive) const;

  /// The same cells, said to be at another generation. Throws InputError if that is negative.
  [[nodiscard]] Pattern with_generation(const Integer& generation) const;

  [[nodiscard]] Pattern with_metadata(Metadata metadata) const;

  /// Whether the live cells, their position, the rule, the grid and any B0 background are the same.
  /// Generation and metadata play no other part, so an oscillator equals itself a period later.
  friend bool operator==(const Pattern& left, const Pattern& right);

 private:
  friend struct detail::PatternAccess;

  explicit Pattern(const detail::ErasedBoard& board);
  explicit Pattern(std::shared_ptr<const detail::PatternData> data);

  std::shared_ptr<const detail::PatternData> data_;
};

/// The names of the built-in patterns: `glider`, `acorn`, `gosper-gun`, ...
[[nodiscard]] std::vector<std::string> builtin_names();

/// A built-in pattern, by a name in any letter case. Throws InputError if there is none.
[[nodiscard]] Pattern builtin(std::string_view name);

}  // namespace vivace
