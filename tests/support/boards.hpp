// Boards as nested vectors, and what the oracle makes of them.
#pragma once

#include <string>

#include "support/oracle.hpp"

namespace vivace::testing {

using Rows = std::vector<std::vector<int>>;

inline Rows rows_of(const Matrix<std::uint8_t>& cells) {
  Rows rows;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    rows.emplace_back(cells[row].begin(), cells[row].end());
  }
  return rows;
}

inline Rows expected(const Rows& board, const StepOptions& options) {
  const Pattern start = Pattern(board).with_edges(options.edges).with_rule(options.rule);
  const Pattern end(oracle(start, static_cast<int>(options.generations)));
  return rows_of(end.board(start.frame()).cells);
}

inline void for_random_boards(int count, const std::function<void(const Rows&, Edges)>& check) {
  Dice dice(1);
  for (int round = 0; round < count; ++round) {
    const int columns = round % 3 == 0 ? dice.roll(1, 6) : dice.roll(1, 140);
    const int rows = round % 4 == 0 ? dice.roll(1, 3) : dice.roll(1, 36);
    SCOPED_TRACE(std::to_string(rows) + " x " + std::to_string(columns));
    const Rows board = rows_of(dice.soup(columns, rows).board().cells);
    check(board, Edges::dead);
    check(board, Edges::wrap);
  }
}

inline std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// The same cells in other containers, such as `std::vector<std::deque<bool>>`.
template <class Nested>
Nested converted(const auto& board) {
  Nested copy(board.size());
  for (std::size_t row = 0; row < board.size(); ++row) {
    copy[row].assign(board[row].begin(), board[row].end());
  }
  return copy;
}

}  // namespace vivace::testing
