// Life on the caller's own m x n board of zeros and ones.
//
// Every call here first checks its input. A ragged board, or a value other than 0 or 1, throws
// InputError naming the row and column, counted from 0, and leaves the board unchanged.
// Calls on different boards may run at the same time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "vivace/control.hpp"
#include "vivace/error.hpp"
#include "vivace/matrix.hpp"
#include "vivace/rule.hpp"

namespace vivace {

/// What lies beyond a board's rectangle.
enum class Edges : std::uint8_t {
  dead,      ///< Cells that are always dead.
  wrap,      ///< The opposite edge: the board is a torus.
  infinite,  ///< The rest of the plane. Only for a Pattern, since a board cannot grow in place.
};

/// Which step to take.
struct StepOptions {
  std::int64_t generations = 1;
  Edges edges = Edges::dead;
  /// A board holds the true cells, even under a B0 rule.
  Rule rule{};
  /// The most threads to use for many generations of a large board; 0 means all cores.
  unsigned threads = 0;
};

/// A place on a board, `board[row][column]`.
struct Position {
  std::size_t row = 0;
  std::size_t column = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

/// What a step does to a cell. Bit 0 is the state before it, bit 1 the state after it.
enum class Transition : std::uint8_t { stays_dead = 0, dies = 1, born = 2, survives = 3 };

constexpr bool alive_before(Transition transition) noexcept {
  return transition == Transition::dies || transition == Transition::survives;
}

constexpr bool alive_after(Transition transition) noexcept {
  return transition == Transition::born || transition == Transition::survives;
}

namespace detail {
bool step(const ErasedBoard& board, const StepOptions& options, const Control& control);
void apply_changes(const ErasedBoard& board, std::span<const Position> changes);
std::vector<Position> changes(const ErasedBoard& board, const StepOptions& options);
Matrix<Transition> transitions(const ErasedBoard& board, const StepOptions& options);
Matrix<std::uint8_t> neighbor_counts(const ErasedBoard& board, Edges edges);
}  // namespace detail

/// Replaces `board` with its next generation, in place.
///
/// One generation of Conway's Life allocates nothing. Many generations, or another rule, work on
/// a packed copy of one bit per cell. Returns false, with the board unchanged, if `control`
/// stopped the call. Any exception leaves the board unchanged too.
inline bool step(std::vector<std::vector<int>>& board, const StepOptions& options = {},
                 const Control& control = {}) {
  return detail::step(detail::erase(board), options, control);
}

/// The same for a view. Throws InputError if its strides make cells share memory.
template <class Value>
  requires(!std::is_const_v<Value>)
bool step(BoardView<Value> board, const StepOptions& options = {}, const Control& control = {}) {
  return detail::step(detail::erase(board), options, control);
}

/// The cells that `step` would flip, in reading order.
[[nodiscard]] std::vector<Position> changes(const Board auto& board,
                                            const StepOptions& options = {}) {
  return detail::changes(detail::erase(board), options);
}

/// Flips the listed cells. Throws InputError, and flips none, if one is off the board.
inline void apply_changes(std::vector<std::vector<int>>& board, std::span<const Position> changes) {
  detail::apply_changes(detail::erase(board), changes);
}

template <class Value>
  requires(!std::is_const_v<Value>)
void apply_changes(BoardView<Value> board, std::span<const Position> changes) {
  detail::apply_changes(detail::erase(board), changes);
}

/// What `step` would do to each cell.
[[nodiscard]] Matrix<Transition> transitions(const Board auto& board,
                                             const StepOptions& options = {}) {
  return detail::transitions(detail::erase(board), options);
}

/// How many of each cell's eight neighbours are alive.
[[nodiscard]] Matrix<std::uint8_t> neighbor_counts(const Board auto& board,
                                                   Edges edges = Edges::dead) {
  return detail::neighbor_counts(detail::erase(board), edges);
}

}  // namespace vivace
