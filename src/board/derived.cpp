// Views of one step of a board: each cell's transition, the cells that change, and neighbour
// counts.
#include <fmt/format.h>

#include <vector>

#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"
#include "vivace/board.hpp"

namespace vivace::detail::board {

Matrix<Transition> transitions(const ErasedBoard& board, const StepOptions& options) {
  if (options.rule.states() > 2) {
    require_two_state(options.rule, "a list of changes or transitions");
  }
  const Matrix<std::uint8_t> before = pattern::unpack(pack(board));
  Matrix<std::uint8_t> after = before;
  vivace::step(after.view(), options);
  Matrix<Transition> result(board.rows, board.columns);
  std::transform(before.data(), before.data() + board.rows * board.columns, after.data(),
                 result.data(), [](int was_alive, int is_alive) {
                   return static_cast<Transition>(was_alive + 2 * is_alive);
                 });
  return result;
}

std::vector<Position> changes(const ErasedBoard& board, const StepOptions& options) {
  const Matrix<Transition> fates = transitions(board, options);
  std::vector<Position> flips;
  for (std::size_t row = 0; row < fates.rows(); ++row) {
    for (std::size_t column = 0; column < fates.columns(); ++column) {
      if (alive_before(fates[row][column]) != alive_after(fates[row][column])) {
        flips.push_back({row, column});
      }
    }
  }
  return flips;
}

void apply_changes(const ErasedBoard& board, std::span<const Position> changes) {
  check_cells(board);
  for (const auto& [row, column] : changes) {
    if (row >= board.rows || column >= board.columns) {
      throw InputError(fmt::format("row {}, column {} is off a board of {} rows and {} columns",
                                   row, column, board.rows, board.columns));
    }
  }
  kernel::visit_typed(board, [&](auto typed) {
    for (const auto& [row, column] : changes) {
      typed.at(static_cast<std::ptrdiff_t>(row), static_cast<std::ptrdiff_t>(column)) ^= 1U;
    }
  });
}

Matrix<std::uint8_t> neighbor_counts(const ErasedBoard& board, Edges edges) {
  if (edges == Edges::infinite) {
    throw InputError("neighbour counts need dead or wrapping edges");
  }
  const Matrix<std::uint8_t> cells = pattern::unpack(pack(board));
  const std::size_t rows = cells.rows();
  const std::size_t columns = cells.columns();
  const bool wrap = edges == Edges::wrap;
  const std::vector<std::uint8_t> dead_row(columns);
  // The live cells among three rows of each column, with one more column on either side.
  std::vector<std::uint8_t> sums(columns + 2);
  Matrix<std::uint8_t> counts(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::span own = cells[row];
    const std::span above = row > 0 || wrap ? cells[(row + rows - 1) % rows] : dead_row;
    const std::span below = row + 1 < rows || wrap ? cells[(row + 1) % rows] : dead_row;
    const std::span sum(sums);
    for (std::size_t column = 0; column < columns; ++column) {
      sum[column + 1] = above[column] + own[column] + below[column];
    }
    sum.front() = wrap ? sum[columns] : 0;
    sum.back() = wrap ? sum[1] : 0;
    const std::span count = counts[row];
    for (std::size_t column = 0; column < columns; ++column) {
      count[column] = sum[column] + sum[column + 1] + sum[column + 2] - own[column];
    }
  }
  return counts;
}

}  // namespace vivace::detail::board
