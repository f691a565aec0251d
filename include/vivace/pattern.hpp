#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/algebra.hpp"
#include "vivace/board.hpp"
#include "vivace/integer.hpp"
#include "vivace/topology.hpp"

namespace vivace {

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

/// A place where `find` saw the needle. Advance the needle by `phase` generations, apply
/// `transform`, and put the top-left cell of its bounds at (x, y): the result is what was seen.
struct Match {
  Integer x{};
  Integer y{};
  Transform transform = Transform::identity;
  std::int64_t phase = 0;

  friend bool operator==(const Match&, const Match&) = default;
};

namespace detail::inline pattern {
struct PatternData;
struct PatternAccess;
}  // namespace detail::inline pattern

/// Live cells, with their position, rule, grid, generation and metadata.
///
/// A Pattern is immutable. Copies are cheap, share their cells, and are safe to use from any
/// thread. The `with_` calls return a changed copy.
///
/// Which cells are "live" depends on the rule:
/// - Under a B0 rule, they are the cells that differ from the background, as in Golly.
/// - Under a rule with more than two states, they are the cells in any state but 0. Every call
///   keeps their states.
/// - Under a History or Super rule, they are the cells in odd states. The even states are marks,
///   which are kept but not counted.
class Pattern {
 public:
  /// No cells, under Conway's Life on the infinite plane, at generation 0.
  Pattern();

  /// The listed cells, in any order. A cell may be listed more than once.
  explicit Pattern(std::span<const Cell> cells);

  /// The cells of a board, with `board[row][column]` at x = column, y = row on the infinite plane.
  /// Throws InputError if the board is ragged, or a cell is not 0 or 1.
  explicit Pattern(const Board auto& board) : Pattern(detail::erase(board)) {}

  /// The same, under `rule`. The board may hold any of the rule's states. Throws InputError for a
  /// rule whose background is always alive, since a Pattern could not hold the board's true cells.
  Pattern(const Board auto& board, const Rule& rule) : Pattern(detail::erase(board), rule) {}

  /// A soup with its top-left cell at (0, 0). It takes no memory until its cells are needed.
  /// Throws InputError unless the sides are from 1 to 2,000,000,000 and the density from 0 to 1.
  explicit Pattern(const Soup& soup);

  // Moving a Pattern copies it, so a Pattern that has been moved from is still valid.
  Pattern(const Pattern&) = default;
  Pattern& operator=(const Pattern&) = default;
  ~Pattern() = default;

  /// The number of live cells.
  [[nodiscard]] Integer population() const;

  /// Whether no cell is alive.
  [[nodiscard]] bool empty() const;

  /// Whether the cell (x, y) is alive. A cell outside the grid is dead, even if the edges wrap.
  [[nodiscard]] bool contains(const Integer& x, const Integer& y) const;

  /// The state of the cell (x, y), which may be a mark. A cell outside the grid has state 0.
  [[nodiscard]] int state_at(const Integer& x, const Integer& y) const;

  /// The smallest rectangle that holds every live cell; nothing if there are none.
  [[nodiscard]] std::optional<Bounds> bounds() const;

  /// The pattern's own rectangle. On a finite grid, this is the grid. Otherwise it is the board or
  /// soup that the pattern came from, or the size that its file gave, enlarged to hold every live
  /// cell and mark. It may have no area.
  [[nodiscard]] Bounds frame() const;

  /// The live cells in reading order. Throws LimitError if they would not fit in memory, if a
  /// coordinate does not fit in 64 bits, or if the pattern is over 2^61 cells across.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// The state of every cell in `frame()`. Throws LimitError if the board would not fit in memory.
  [[nodiscard]] PlacedBoard board() const;

  /// The same for the cells in `region`.
  [[nodiscard]] PlacedBoard board(const Bounds& region) const;

  [[nodiscard]] const Rule& rule() const noexcept;
  [[nodiscard]] const Topology& topology() const noexcept;
  [[nodiscard]] const Integer& generation() const noexcept;
  [[nodiscard]] const Metadata& metadata() const noexcept;

  /// A History or Super pattern from a Universe computes its marks when they are first read, which
  /// takes longer than the run did. This call computes them now, so that `control` can report the
  /// progress and stop the work. It throws the same errors as `evolve`. So may any other call that
  /// is the first to read the marks.
  void compute_marks(const Control& control = {}) const;

  /// The same cells under another rule. A two-state rule drops the marks of a History or Super
  /// pattern. Any other state that the new rule lacks is an InputError.
  [[nodiscard]] Pattern with_rule(const Rule& rule) const;

  /// Takes a rule as files spell it. If it has a grid suffix, as `B3/S23:T64,64` does, the call
  /// also does what `with_topology` does. Otherwise the grid is unchanged. Throws InputError.
  [[nodiscard]] Pattern with_rule(std::string_view rule) const;

  /// The pattern centred in another grid. Throws InputError if its live cells do not fit.
  [[nodiscard]] Pattern with_topology(const Topology& topology) const;

  /// Chooses what lies beyond `frame()`. With `dead` or `wrap`, the frame becomes the grid, and the
  /// pattern moves to that grid's coordinates. Those two throw InputError if the frame has no area.
  [[nodiscard]] Pattern with_edges(Edges edges) const;

  /// The pattern with the listed cells made alive, or dead. The unchanged parts share memory with
  /// this pattern. Throws InputError if a cell is outside the grid, and LimitError if memory runs
  /// out.
  [[nodiscard]] Pattern with_cells(std::span<const Cell> cells, bool alive) const;

  /// The same for any state. Throws InputError if the rule has no such state.
  [[nodiscard]] Pattern with_state(std::span<const Cell> cells, int state) const;

  /// The same cells with another generation number. Throws InputError if it is negative.
  [[nodiscard]] Pattern with_generation(const Integer& generation) const;

  [[nodiscard]] Pattern with_metadata(Metadata metadata) const;

  // The calls below are the pattern algebra, which builds patterns from others. Repeated parts of a
  // pattern are processed only once, so a huge but regular pattern is cheap. No call changes the
  // rule. Each call throws InputError if a live cell would be outside the grid, LimitError if it
  // would exceed the memory limit, and StopError if it is stopped.

  /// The pattern moved `dx` cells east and `dy` cells south.
  [[nodiscard]] Pattern translated(const Integer& dx, const Integer& dy,
                                   const AlgebraOptions& options = {},
                                   const Control& control = {}) const;

  /// Only the cells inside `region`. They keep their coordinates.
  [[nodiscard]] Pattern cropped(const Bounds& region, const AlgebraOptions& options = {},
                                const Control& control = {}) const;

  /// The pattern rotated or mirrored about the origin. A grid turns with its cells, about its own
  /// middle. Throws InputError if no Topology can describe how the turned grid's edges are joined.
  [[nodiscard]] Pattern transformed(Transform transform, const AlgebraOptions& options = {},
                                    const Control& control = {}) const;

  /// A hash of the live cells and their states. It ignores the pattern's position, rule and
  /// metadata, and is the same in every release.
  [[nodiscard]] std::uint64_t digest(const AlgebraOptions& options = {},
                                     const Control& control = {}) const;

  /// The code of a still life, oscillator or spaceship under the pattern's rule, or `xs0_0` if no
  /// cell is alive. Throws InputError if the rule has no apgcodes, if the pattern does not recur on
  /// its grid within 10,000 generations, or if it would run differently on the infinite plane.
  /// Throws LimitError if the pattern is too large for a code.
  [[nodiscard]] std::string apgcode(const AlgebraOptions& options = {},
                                    const Control& control = {}) const;

  /// Splits the pattern into groups of connected cells. Cells are connected if they touch at a side
  /// or a corner, even across a joined edge. The groups come in the reading order of their first
  /// cells, keep their coordinates, and have no metadata. The time taken grows with the area that
  /// they cover.
  [[nodiscard]] std::vector<Pattern> components(const AlgebraOptions& options = {},
                                                const Control& control = {}) const;

  /// Finds every copy of `needle` that has only dead cells around it, in reading order. A copy may
  /// have any orientation. If the needle repeats within 4,096 generations under this pattern's
  /// rule, a copy may also be in any phase. A copy may cross a joined edge, but cannot be larger
  /// than the grid. Throws InputError if the needle is empty, or if a copy lies around a corner of
  /// a sphere or a cross-surface.
  [[nodiscard]] std::vector<Match> find(const Pattern& needle, const FindOptions& options = {},
                                        const Control& control = {}) const;

  /// The pattern with each match of `find` replaced by `other`, which is moved and turned as the
  /// needle was. If `other` is periodic too, it is also advanced by the match's phase. This works
  /// even if there are too many matches to list. `other` wraps around joined edges. It must have
  /// this pattern's rule, as for `combine`.
  [[nodiscard]] Pattern replace(const Pattern& needle, const Pattern& other,
                                const FindOptions& options = {}, const Control& control = {}) const;

  /// Whether the patterns have the same states in the same places, the same rule and grid, and the
  /// same background under a B0 rule. Generation and metadata are otherwise ignored, so an
  /// oscillator equals itself a period later.
  friend bool operator==(const Pattern& left, const Pattern& right);

 private:
  friend struct detail::PatternAccess;

  explicit Pattern(const detail::ErasedBoard& board);
  Pattern(const detail::ErasedBoard& board, const Rule& rule);
  explicit Pattern(std::shared_ptr<const detail::PatternData> data);

  std::shared_ptr<const detail::PatternData> data_;
};

/// Combines two patterns cell by cell. The result has the grid and the generation of `a`, and no
/// metadata. A cell that is live in both patterns keeps its state from `a`.
///
/// Throws the same errors as Pattern's algebra. It also throws InputError if the rules or the B0
/// backgrounds differ, or if `b` has another grid. The empty `Pattern()` may be combined with a
/// pattern of any rule.
[[nodiscard]] Pattern combine(const Pattern& a, const Pattern& b, Operation operation,
                              const AlgebraOptions& options = {}, const Control& control = {});

[[nodiscard]] Pattern operator|(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator&(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator^(const Pattern& a, const Pattern& b);
[[nodiscard]] Pattern operator-(const Pattern& a, const Pattern& b);

/// The names of the built-in patterns: `glider`, `acorn`, `gosper-gun`, ...
[[nodiscard]] std::vector<std::string> builtin_names();

/// A built-in pattern, or an object that `analyze` knows by this name. Letter case is ignored.
/// Throws InputError for an unknown name.
[[nodiscard]] Pattern builtin(std::string_view name);

}  // namespace vivace
