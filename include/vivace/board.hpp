// Life on the caller's own m x n board of zeros and ones.
//
// Every call here first checks its input. A ragged board, or a value other than 0 or 1, throws
// InputError and leaves the board unchanged. The message names the row and column, counted from 0.
// Under a rule with more states, a board may hold any of them, but `changes` and `transitions`
// throw InputError. Calls on different boards may run at the same time.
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

/// How to step a board.
struct StepOptions {
  std::int64_t generations = 1;
  Edges edges = Edges::dead;
  /// A 1 is a live cell even under a B0 rule, where a Pattern would instead hold the cells that
  /// differ from the background.
  Rule rule{};
  /// The most threads to use; 0 means all cores. Threads help only with a batch, or with many
  /// generations of a large board.
  unsigned threads = 0;
  /// Unless it is empty, each of these has an entry for every board of a batch, which stands in
  /// place of `generations` or `rule`.
  std::span<const std::int64_t> each_generations{};
  std::span<const Rule> each_rule{};
};

/// Which generations to keep: 0, `every`, twice that, and so on, up to `generations`.
struct TrajectoryOptions {
  std::int64_t generations = 1;
  std::int64_t every = 1;
  Edges edges = Edges::dead;
  Rule rule{};
  unsigned threads = 0;
  std::span<const Rule> each_rule{};

  /// The number of generations kept. Throws InputError if `generations` < 0 or `every` < 1.
  [[nodiscard]] std::size_t frames() const;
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

namespace detail::board {
bool step(const ErasedBoard& board, const StepOptions& options, const Control& control);
void apply_changes(const ErasedBoard& board, std::span<const Position> changes);
std::vector<Position> changes(const ErasedBoard& board, const StepOptions& options);
Matrix<Transition> transitions(const ErasedBoard& board, const StepOptions& options);
Matrix<std::uint8_t> neighbor_counts(const ErasedBoard& board, Edges edges);
bool trajectory(const ErasedBoard& board, const ErasedBoard& frames,
                const TrajectoryOptions& options, const Control& control);
Matrix<std::int64_t> populations(const ErasedBoard& board, const TrajectoryOptions& options,
                                 const Control& control);

template <class Rows>
concept Writable = Nested<std::remove_cvref_t<Rows>> && requires(Rows& rows) { rows[0][0] = 0; };

void copy_back(const auto& erased, auto& board) {
  if constexpr (requires { erased.copy_back(board); }) {
    erased.copy_back(board);
  }
}
}  // namespace detail::board

/// Replaces `board` with its next generation, in place.
///
/// One generation of Conway's Life allocates nothing. Several generations, or another rule, need a
/// copy of the board at one bit per cell. A rule with more states needs up to three bytes per cell.
/// Returns false if `control` stopped the call. After a stop or any exception, the board is
/// unchanged.
inline bool step(std::vector<std::vector<int>>& board, const StepOptions& options = {},
                 const Control& control = {}) {
  return detail::board::step(detail::erase(board), options, control);
}

/// The same for any nested containers. Rows that are not plain arrays, as in `std::vector<bool>`,
/// are copied. (`life::step` in `life.hpp` steps even those without a copy.)
bool step(detail::board::Writable auto&& board, const StepOptions& options = {},
          const Control& control = {}) {
  const auto erased = detail::erase(board);
  const bool is_done = detail::board::step(erased, options, control);
  detail::board::copy_back(erased, board);
  return is_done;
}

/// The same for a view. Throws InputError if its strides make cells share memory.
template <class Value>
  requires(!std::is_const_v<Value>)
bool step(BoardView<Value> board, const StepOptions& options = {}, const Control& control = {}) {
  return detail::board::step(detail::erase(board), options, control);
}

/// The same for every board of a batch, using a copy of them all at one bit per cell. An error's
/// message also names the board. After a stop or any exception, the whole batch is unchanged.
template <class Value>
  requires(!std::is_const_v<Value>)
bool step(BatchView<Value> batch, const StepOptions& options = {}, const Control& control = {}) {
  return detail::board::step(detail::erase_all(batch), options, control);
}

/// Fills `frames` with the generations that `options` keeps, laid out as
/// `[frame][board][row][column]` without gaps. `frames` must not overlap the boards. Throws
/// InputError unless it has exactly the right size. Returns false if `control` stopped the call,
/// and `frames` is then incomplete.
template <std::integral Value, std::size_t size>
  requires(!std::is_const_v<Value>)
bool trajectory(const Boards auto& boards, std::span<Value, size> frames,
                const TrajectoryOptions& options = {}, const Control& control = {}) {
  return detail::board::trajectory(detail::erase_all(boards),
                                   detail::erase(BoardView{frames.data(), 1, frames.size()}),
                                   options, control);
}

/// The population of each board in each generation that `options` keeps, as `[frame][board]`.
/// Throws StopError if `control` stops it, and LimitError if the result would not fit in memory.
[[nodiscard]] Matrix<std::int64_t> populations(const Boards auto& boards,
                                               const TrajectoryOptions& options = {},
                                               const Control& control = {}) {
  return detail::board::populations(detail::erase_all(boards), options, control);
}

/// The cells that `step` would flip, in reading order.
[[nodiscard]] std::vector<Position> changes(const Board auto& board,
                                            const StepOptions& options = {}) {
  return detail::board::changes(detail::erase(board), options);
}

/// Flips the listed cells. Throws InputError, and flips none, if one is off the board.
inline void apply_changes(std::vector<std::vector<int>>& board, std::span<const Position> changes) {
  detail::board::apply_changes(detail::erase(board), changes);
}

void apply_changes(detail::board::Writable auto&& board, std::span<const Position> changes) {
  const auto erased = detail::erase(board);
  detail::board::apply_changes(erased, changes);
  detail::board::copy_back(erased, board);
}

template <class Value>
  requires(!std::is_const_v<Value>)
void apply_changes(BoardView<Value> board, std::span<const Position> changes) {
  detail::board::apply_changes(detail::erase(board), changes);
}

/// What `step` would do to each cell.
[[nodiscard]] Matrix<Transition> transitions(const Board auto& board,
                                             const StepOptions& options = {}) {
  return detail::board::transitions(detail::erase(board), options);
}

/// How many of each cell's eight neighbours are alive.
[[nodiscard]] Matrix<std::uint8_t> neighbor_counts(const Board auto& board,
                                                   Edges edges = Edges::dead) {
  return detail::board::neighbor_counts(detail::erase(board), edges);
}

}  // namespace vivace
