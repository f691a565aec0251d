#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/algebra.hpp"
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

/// Where `find` saw a needle: that needle, `phase` generations on and then transformed, has the
/// top-left cell of its bounds at (x, y).
struct Match {
  Integer x{};
  Integer y{};
  Transform transform = Transform::identity;
  std::int64_t phase = 0;

  friend bool operator==(const Match&, const Match&) = default;
};

namespace detail {
struct PatternData;
struct PatternAccess;
}  // namespace detail

/// Live cells, with their position, rule, grid, generation and metadata.
///
/// A Pattern is immutable: copies are cheap, share their cells, and are safe to use from any
/// thread. The `with_` calls return a changed copy. Under a B0 rule, "live" cells are those that
/// differ from the background, as in Golly. Under a rule with more states, they are those in any
/// state but 0, and each call keeps their states. Under a History or Super rule they are the odd
/// states. The even ones are marks, which are kept too, but are not counted.
class Pattern {
 public:
  /// No cells, under Conway's Life on the infinite plane, at generation 0.
  Pattern();

  /// The listed cells, in any order; repeats are harmless.
  explicit Pattern(std::span<const Cell> cells);

  /// A board, with `board[row][column]` at x = column, y = row on the infinite plane.
  /// Throws InputError as the calls of `board.hpp` do.
  explicit Pattern(const Board auto& board) : Pattern(detail::erase(board)) {}

  /// The same under a rule, whose states the board may hold.
  Pattern(const Board auto& board, const Rule& rule) : Pattern(detail::erase(board), rule) {}

  /// A soup with its top-left cell at (0, 0). It takes no memory until its cells are needed.
  /// Throws InputError unless the sides are from 1 to 2,000,000,000 and the density from 0 to 1.
  explicit Pattern(const Soup& soup);

  // There are no moves, so that a Pattern is never left hollow.
  Pattern(const Pattern&) = default;
  Pattern& operator=(const Pattern&) = default;
  ~Pattern() = default;

  /// The number of live cells.
  [[nodiscard]] Integer population() const;

  /// Whether no cell is alive.
  [[nodiscard]] bool empty() const;

  /// The smallest rectangle that holds every live cell; nothing if there are none.
  [[nodiscard]] std::optional<Bounds> bounds() const;

  /// The pattern's own rectangle: its grid if that is finite; otherwise the board, soup or size in
  /// a file that it came from, grown to hold every live cell and mark. It may have no area.
  [[nodiscard]] Bounds frame() const;

  /// The live cells in reading order. Throws LimitError if they would not fit in memory, a
  /// coordinate does not fit in 64 bits, or they span over 2^61 cells.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// The states of `frame()`, so nothing is clipped. Throws LimitError if that is too large.
  [[nodiscard]] PlacedBoard board() const;

  /// The states of `region` alone. Throws LimitError if that is too large.
  [[nodiscard]] PlacedBoard board(const Bounds& region) const;

  [[nodiscard]] const Rule& rule() const noexcept;
  [[nodiscard]] const Topology& topology() const noexcept;
  [[nodiscard]] const Integer& generation() const noexcept;
  [[nodiscard]] const Metadata& metadata() const noexcept;

  /// A History or Super pattern from a Universe works out its marks when they are first read, which
  /// takes longer than the run did. This does it now, so that it can be watched and stopped. Throws
  /// as `evolve`, as may any call that reads them first.
  void compute_marks(const Control& control = {}) const;

  /// A two-state rule drops the marks of a History or Super pattern. Otherwise throws InputError if
  /// a cell has a state that the rule lacks.
  [[nodiscard]] Pattern with_rule(const Rule& rule) const;

  /// Takes a rule as files spell it. With a grid suffix (`B3/S23:T64,64`) it also does what
  /// `with_topology` does; without one the grid stays. Throws InputError.
  [[nodiscard]] Pattern with_rule(std::string_view rule) const;

  /// The pattern centred in another grid. Throws InputError if its live cells do not fit.
  [[nodiscard]] Pattern with_topology(const Topology& topology) const;

  /// Says what lies beyond `frame()`. `dead` and `wrap` make the frame the grid, which moves the
  /// pattern to that grid's coordinates; they throw InputError if the frame has no area.
  [[nodiscard]] Pattern with_edges(Edges edges) const;

  /// The pattern with the listed cells made alive, or dead. It shares its other squares with this
  /// one. Throws InputError if a cell is outside the grid, and LimitError if memory runs out.
  [[nodiscard]] Pattern with_cells(std::span<const Cell> cells, bool alive) const;

  /// The same for any of the rule's states. Throws InputError for another.
  [[nodiscard]] Pattern with_state(std::span<const Cell> cells, int state) const;

  /// The same cells, said to be at another generation. Throws InputError if that is negative.
  [[nodiscard]] Pattern with_generation(const Integer& generation) const;

  [[nodiscard]] Pattern with_metadata(Metadata metadata) const;

  // The algebra. Its cost follows the distinct squares of a pattern, not its cells. The rule
  // stays as it is. Each call throws InputError if a live
  // cell would be outside the grid, LimitError past the memory limit, and StopError after a stop.

  /// Moved `dx` cells east and `dy` south.
  [[nodiscard]] Pattern translated(const Integer& dx, const Integer& dy,
                                   const AlgebraOptions& options = {},
                                   const Control& control = {}) const;

  /// The cells within `region`, where they are.
  [[nodiscard]] Pattern cropped(const Bounds& region, const AlgebraOptions& options = {},
                                const Control& control = {}) const;

  /// Turned or mirrored about the origin. A grid turns with its cells, about its middle; it is an
  /// InputError if no Topology has the joints that result.
  [[nodiscard]] Pattern transformed(Transform transform, const AlgebraOptions& options = {},
                                    const Control& control = {}) const;

  /// A hash of the live cells and their states alone, wherever they are. It is the same in every
  /// release.
  [[nodiscard]] std::uint64_t digest(const AlgebraOptions& options = {},
                                     const Control& control = {}) const;

  /// The groups of cells that touch, at corners and across joined edges too, in the reading order
  /// of their first cells. Each is in place, with no metadata. The cost follows the area that they
  /// cover.
  [[nodiscard]] std::vector<Pattern> components(const AlgebraOptions& options = {},
                                                const Control& control = {}) const;

  /// Each set of cells that is the needle's, with dead cells all round, in reading order. The
  /// needle may be in any orientation and, if it repeats within 4,096 generations under this
  /// pattern's rule, in any phase. A match may run on across a joined edge, but is no larger than
  /// the grid. Throws InputError if the needle is empty, or a match lies round a corner of a sphere
  /// or cross-surface.
  [[nodiscard]] std::vector<Match> find(const Pattern& needle, const FindOptions& options = {},
                                        const Control& control = {}) const;

  /// With `other` for each match of `find`, moved and turned as the needle was. If `other` repeats
  /// too, it is also advanced by the match's phase. There may be too many matches to list. `other`
  /// wraps round joined edges, and must have this pattern's rule, as for `combine`.
  [[nodiscard]] Pattern replace(const Pattern& needle, const Pattern& other,
                                const FindOptions& options = {}, const Control& control = {}) const;

  /// Whether the states, their position, the rule, the grid and any B0 background are the same.
  /// Generation and metadata play no other part, so an oscillator equals itself a period later.
  friend bool operator==(const Pattern& left, const Pattern& right);

 private:
  friend struct detail::PatternAccess;

  explicit Pattern(const detail::ErasedBoard& board);
  Pattern(const detail::ErasedBoard& board, const Rule& rule);
  explicit Pattern(std::shared_ptr<const detail::PatternData> data);

  std::shared_ptr<const detail::PatternData> data_;
};

/// The cells that `operation` keeps, with no metadata. The grid and the generation come from `a`,
/// as does the state of a cell that is live in both. Throws as the algebra of Pattern, and
/// InputError if the rules or B0 backgrounds differ, or `b` has another grid. `Pattern()` goes with
/// any rule.
[[nodiscard]] Pattern combine(const Pattern& a, const Pattern& b, Operation operation,
                              const AlgebraOptions& options = {}, const Control& control = {});

[[nodiscard]] Pattern operator|(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator&(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator^(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator-(const Pattern& a, const Pattern& b);

/// The names of the built-in patterns: `glider`, `acorn`, `gosper-gun`, ...
[[nodiscard]] std::vector<std::string> builtin_names();

/// A built-in pattern, or an object by the name that `analyze` gives it, in any letter case.
/// Throws InputError if there is none.
[[nodiscard]] Pattern builtin(std::string_view name);

}  // namespace vivace
