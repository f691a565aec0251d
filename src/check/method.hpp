// A model of the loop that people write, with a setting for each thing that they get wrong. A
// mistake is named only if this model, with that mistake, gives the solution's own answers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "check/exercise.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::check {

/// What is found beyond a side of the board.
enum class Beyond : std::uint8_t {
  dead,
  wrap,
  repeat,  ///< The line at the edge, again.
  mirror,  ///< The line next to that one.
  alive,
  blind,  ///< Dead cells, and the line at the edge is not counted either.
};

/// Which neighbours have been overwritten by the time that a cell reads them.
enum class Overwritten : std::uint8_t {
  none,
  by_rows,
  by_columns,
  backwards,
  rows_above,
  own_row,
};

/// What the rows hold if they are all one object.
enum class SharedRows : std::uint8_t {
  no,
  last_row,         ///< Every cell is written.
  any_alive,        ///< Only the cells that will be alive are written.
  last_ever_alive,  ///< All are written but those that stay dead.
};

enum class Extent : std::uint8_t { cell, row, board };

struct Method {
  /// The method that solves the exercise.
  explicit Method(const Exercise& exercise);

  Rule rule;
  /// If this is set, it stands in place of `rule`.
  std::optional<CountRule> counts;
  std::int64_t generations;
  /// How often each of the nine cells is counted, in reading order.
  std::array<int, 9> weights{1, 1, 1, 1, 0, 1, 1, 1, 1};
  /// Top, bottom, left and right.
  std::array<Beyond, 4> sides{};
  /// The neighbours are `board[row - 1 : row + 2]`, which is nearly always empty in row 0.
  bool has_negative_slices = false;
  /// The board is one array, so a row runs on into the next.
  bool is_flat = false;
  Overwritten overwritten = Overwritten::none;
  /// What an overwritten neighbour counts for, by its Transition.
  std::array<int, 4> counts_for{0, 0, 1, 1};
  /// How many lines are not stepped on each side, and whether their cells die instead of staying.
  std::array<int, 4> skipped{};
  bool clears_skipped = false;
  /// How much is stepped before the loop ends, and how much is counted before the count is reset.
  Extent stepped = Extent::board;
  Extent counted_together = Extent::cell;
  SharedRows shared_rows = SharedRows::no;

  /// The answer for a board that has its margin.
  [[nodiscard]] Rows answer(Rows board) const;

  /// What a cell reads of the nine around it, in reading order, if none has been overwritten.
  [[nodiscard]] std::array<int, 9> neighbors(const Rows& board, int row, int column) const;
};

}  // namespace vivace::detail::check
