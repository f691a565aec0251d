#include "check/method.hpp"

#include <algorithm>
#include <numeric>

#include "rule/family.hpp"

namespace vivace::detail::check {
namespace {

// What an index can stand for, other than a line of the board.
constexpr int dead_line = -1;
constexpr int live_line = -2;

/// The line that is read for `index`, which is at most one step off the board.
int line_at(int index, int size, Beyond before, Beyond after) {
  if ((index == 0 && before == Beyond::blind) || (index == size - 1 && after == Beyond::blind)) {
    return dead_line;
  }
  if (index >= 0 && index < size) {
    return index;
  }
  switch (index < 0 ? before : after) {
    case Beyond::wrap:
      return (index + size) % size;
    case Beyond::repeat:
      return std::clamp(index, 0, size - 1);
    case Beyond::mirror:
      return std::clamp(index < 0 ? 1 : size - 2, 0, size - 1);
    case Beyond::alive:
      return live_line;
    default:
      return dead_line;
  }
}

/// The same for the slice round `own`. In line 0 it is `[-1:2]`, which holds the last line if there
/// are at most two.
int sliced_line_at(int own, int offset, int size) {
  if (own == 0) {
    return size <= 2 && offset == size - 1 ? offset : dead_line;
  }
  return own + offset < size ? own + offset : dead_line;
}

/// The row and column that are read for one of the nine cells round (row, column).
std::pair<int, int> place_of(const Method& method, const Rows& board, int row, int column,
                             int neighbor) {
  const int height = height_of(board);
  const int width = width_of(board);
  const int down = neighbor / 3 - 1;
  const int across = neighbor % 3 - 1;
  if (method.has_negative_slices) {
    return {sliced_line_at(row, down, height), sliced_line_at(column, across, width)};
  }
  if (method.is_flat) {
    const int index = (row + down) * width + column + across;
    return index >= 0 && index < height * width ? std::pair(index / width, index % width)
                                                : std::pair(dead_line, dead_line);
  }
  return {line_at(row + down, height, method.sides[0], method.sides[1]),
          line_at(column + across, width, method.sides[2], method.sides[3])};
}

std::array<int, 9> read_around(const Method& method, const Rows& board, int row, int column,
                               const auto& read) {
  std::array<int, 9> cells{};
  for (int neighbor = 0; neighbor < 9; ++neighbor) {
    const auto [y, x] = place_of(method, board, row, column, neighbor);
    const int beyond = y == live_line || x == live_line ? 1 : 0;
    cells[neighbor] = method.weights[neighbor] * (y < 0 || x < 0 ? beyond : read(y, x));
  }
  return cells;
}

bool lives(const Method& method, bool is_alive, const std::array<int, 9>& cells, int total) {
  if (method.counts) {
    // A slice is summed with the cell in it, and the cell is then subtracted, even if it was not.
    const int count = total - (method.has_negative_slices && is_alive ? 1 : 0);
    return count >= 0 && count <= 9 && (*method.counts & count_bit(is_alive, count)) != 0;
  }
  unsigned bits = 0;
  for (const int cell : cells) {
    bits = bits << 1U | (cell > 0 ? 1U : 0U);
  }
  return method.rule.next((bits & moore_neighbors) | (is_alive ? center_bit : 0));
}

/// The row and column of the cell that is stepped at this turn.
std::pair<int, int> visit(Overwritten order, int turn, int height, int width) {
  if (order == Overwritten::by_columns) {
    return {turn % height, turn / height};
  }
  const int index = order == Overwritten::backwards ? height * width - 1 - turn : turn;
  return {index / width, index % width};
}

void share_rows(SharedRows sharing, const Rows& before, Rows& board) {
  std::vector<int> shared(width_of(board));
  for (int row = 0; row < height_of(board); ++row) {
    for (int column = 0; column < width_of(board); ++column) {
      if (sharing == SharedRows::last_row || board[row][column] != 0 ||
          (sharing == SharedRows::last_ever_alive && before[row][column] != 0)) {
        shared[column] = board[row][column];
      }
    }
  }
  std::ranges::fill(board, shared);
}

bool is_skipped(const Method& method, const Rows& board, int row, int column) {
  return row < method.skipped[0] || row >= height_of(board) - method.skipped[1] ||
         column < method.skipped[2] || column >= width_of(board) - method.skipped[3] ||
         (method.stepped != Extent::board && row > 0) ||
         (method.stepped == Extent::cell && column > 0);
}

Rows step_once(const Method& method, const Rows& board) {
  const int height = height_of(board);
  const int width = width_of(board);
  constexpr int not_yet = -1;
  Rows next(height, std::vector<int>(width, not_yet));
  int total = 0;
  for (int turn = 0; turn < height * width; ++turn) {
    const std::pair<int, int> place = visit(method.overwritten, turn, height, width);
    const auto [row, column] = place;
    const auto read = [&](int y, int x) {
      const Overwritten hidden = y == place.first ? Overwritten::rows_above : Overwritten::own_row;
      const bool is_new = next[y][x] != not_yet && method.overwritten != Overwritten::none &&
                          method.overwritten != hidden;
      return is_new ? method.counts_for[board[y][x] + 2 * next[y][x]] : board[y][x];
    };
    if (is_skipped(method, board, row, column)) {
      next[row][column] = method.clears_skipped ? 0 : board[row][column];
    } else {
      const std::array<int, 9> cells = read_around(method, board, row, column, read);
      const bool carries = method.counted_together == Extent::board ||
                           (method.counted_together == Extent::row && column > 0);
      total = std::accumulate(cells.begin(), cells.end(), carries ? total : 0);
      next[row][column] = lives(method, board[row][column] != 0, cells, total) ? 1 : 0;
    }
  }
  if (method.shared_rows != SharedRows::no) {
    share_rows(method.shared_rows, board, next);
  }
  return next;
}

}  // namespace

Method::Method(const Exercise& exercise)
    : rule(exercise.rule),
      counts(count_rule_of(table_of(rule))),
      generations(exercise.generations) {
  sides.fill(exercise.edges == Edges::wrap ? Beyond::wrap : Beyond::dead);
}

Rows Method::answer(Rows board) const {
  for (std::int64_t generation = 0; generation < generations; ++generation) {
    board = step_once(*this, board);
  }
  return board;
}

std::array<int, 9> Method::neighbors(const Rows& board, int row, int column) const {
  return read_around(*this, board, row, column, [&](int y, int x) { return board[y][x]; });
}

}  // namespace vivace::detail::check
