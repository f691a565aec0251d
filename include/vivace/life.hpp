// Conway's Game of Life in one file: C++17, the standard library alone, and nothing to link.
// Part of Vivace, under the MIT licence.
//
//   vivace::life::step(board);                               // in place
//   vivace::life::step(board, vivace::life::Edges::wrap);    // on a torus
//   cells = vivace::life::next(cells);                       // a set of (x, y), without edges
//
// A board is any board[row][column] of integers or bool: nested vectors, arrays or C arrays.
// A ragged board, or a cell other than 0 or 1, throws std::invalid_argument and changes nothing.
//
// The classic methods come first, and are written to be read. `step`, at the end, is the fast one.
#ifndef VIVACE_LIFE_HPP
#define VIVACE_LIFE_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace vivace::life {

/// What lies beyond a board: cells that are always dead, or its opposite edge.
enum class Edges { dead, wrap };

namespace detail {

template <class Board>
using CellOf =
    typename std::iterator_traits<decltype(std::begin(std::declval<Board&>()[0]))>::value_type;

inline constexpr std::size_t nowhere = static_cast<std::size_t>(-1);

/// Maps a row or column index, which may be one step off either end, to the index that it stands
/// for. Returns `nowhere` beyond a dead edge.
constexpr std::size_t seen_at(std::size_t index, std::size_t size, Edges edges) {
  if (index < size) {
    return index;
  }
  const std::size_t opposite = index == size ? 0 : size - 1;
  return edges == Edges::wrap ? opposite : nowhere;
}

/// At -O2, GCC vectorises only loops of known length, so long loops are cut into runs of this
/// length.
inline constexpr std::ptrdiff_t run = 64;

template <class Row>
void check_row(const Row& cells, std::size_t row, std::size_t columns) {
  using Cell = typename std::iterator_traits<decltype(std::begin(cells))>::value_type;
  if (std::size(cells) != columns) {
    throw std::invalid_argument("row " + std::to_string(row) + " has " +
                                std::to_string(std::size(cells)) + " cells, but row 0 has " +
                                std::to_string(columns));
  }
  if constexpr (!std::is_same_v<Cell, bool>) {
    Cell seen = 0;  // Gathered without a branch, so that the loop is vectorised.
    auto cell = std::begin(cells);
    for (; std::end(cells) - cell >= run; cell += run) {
      for (std::ptrdiff_t offset = 0; offset < run; ++offset) {
        seen = static_cast<Cell>(seen | cell[offset]);
      }
    }
    for (; cell != std::end(cells); ++cell) {
      seen = static_cast<Cell>(seen | *cell);
    }
    if (seen >> 1 != 0) {
      cell = std::find_if(std::begin(cells), cell, [](Cell value) { return value >> 1 != 0; });
      throw std::invalid_argument("row " + std::to_string(row) + ", column " +
                                  std::to_string(cell - std::begin(cells)) + " holds " +
                                  std::to_string(*cell) + ", but a cell is the number 0 or 1");
    }
  }
}

}  // namespace detail

/// Throws std::invalid_argument for a ragged board, or a cell other than 0 or 1.
template <class Board>
void check(const Board& board) {
  static_assert(std::is_integral_v<detail::CellOf<Board>>, "a board holds integers or bool");
  for (std::size_t row = 0; row < std::size(board); ++row) {
    detail::check_row(board[row], row, std::size(board[0]));
  }
}

/// The rule: whether a cell with this many live neighbours is alive in the next generation.
constexpr bool lives(bool alive, int neighbors) {
  return neighbors == 3 || (neighbors == 2 && alive);
}

/// How many of the eight cells around one are alive. It reads only the lowest bit of each.
template <class Board>
int live_neighbors(const Board& board, std::size_t row, std::size_t column,
                   Edges edges = Edges::dead) {
  int count = -static_cast<int>(board[row][column] & 1);
  for (const std::size_t down : {row - 1, row, row + 1}) {
    for (const std::size_t across : {column - 1, column, column + 1}) {
      const std::size_t y = detail::seen_at(down, std::size(board), edges);
      const std::size_t x = detail::seen_at(across, std::size(board[0]), edges);
      if (y != detail::nowhere && x != detail::nowhere) {
        count += static_cast<int>(board[y][x] & 1);
      }
    }
  }
  return count;
}

/// Lists the cells that change, and then flips them.
template <class Board>
void step_by_changes(Board& board, Edges edges = Edges::dead) {
  check(board);
  std::vector<std::pair<std::size_t, std::size_t>> changes;
  for (std::size_t row = 0; row < std::size(board); ++row) {
    for (std::size_t column = 0; column < std::size(board[row]); ++column) {
      const bool alive = board[row][column] != 0;
      if (lives(alive, live_neighbors(board, row, column, edges)) != alive) {
        changes.emplace_back(row, column);
      }
    }
  }
  for (const auto& [row, column] : changes) {
    board[row][column] = !board[row][column];
  }
}

/// Counts every cell's neighbours into a matrix, and then applies the rule.
template <class Board>
void step_by_counts(Board& board, Edges edges = Edges::dead) {
  check(board);
  std::vector<std::vector<int>> counts(std::size(board));
  for (std::size_t row = 0; row < std::size(board); ++row) {
    for (std::size_t column = 0; column < std::size(board[row]); ++column) {
      counts[row].push_back(live_neighbors(board, row, column, edges));
    }
  }
  for (std::size_t row = 0; row < std::size(board); ++row) {
    for (std::size_t column = 0; column < std::size(board[row]); ++column) {
      board[row][column] = lives(board[row][column] != 0, counts[row][column]);
    }
  }
}

/// Keeps the next state in each cell's second bit, and then shifts it down.
template <class Board>
void step_by_two_bits(Board& board, Edges edges = Edges::dead) {
  static_assert(!std::is_same_v<detail::CellOf<Board>, bool>, "a bool has no second bit");
  check(board);
  for (std::size_t row = 0; row < std::size(board); ++row) {
    for (std::size_t column = 0; column < std::size(board[row]); ++column) {
      if (lives(board[row][column] != 0, live_neighbors(board, row, column, edges))) {
        board[row][column] |= 2;
      }
    }
  }
  for (auto&& cells : board) {
    for (auto& cell : cells) {
      cell >>= 1;
    }
  }
}

/// Gives each cell one of four codes for what happens to it, and then reads the codes back.
template <class Board>
void step_by_transitions(Board& board, Edges edges = Edges::dead) {
  using Cell = detail::CellOf<Board>;
  static_assert(!std::is_same_v<Cell, bool>, "a bool cannot hold four codes");
  // A cell that keeps its state keeps its value. The odd codes are those that were alive.
  [[maybe_unused]] constexpr Cell stays_dead = 0, survives = 1, born = 2, dies = 3;
  check(board);
  for (std::size_t row = 0; row < std::size(board); ++row) {
    for (std::size_t column = 0; column < std::size(board[row]); ++column) {
      const bool alive = board[row][column] != stays_dead;
      if (lives(alive, live_neighbors(board, row, column, edges)) != alive) {
        board[row][column] = alive ? dies : born;
      }
    }
  }
  for (auto&& cells : board) {
    for (auto& cell : cells) {
      cell = cell == survives || cell == born;
    }
  }
}

/// Steps a board of any height, even an endless one, with dead edges. It holds only three rows.
/// `read(row)` fills a std::vector<int>, or returns false at the end. `write(row)` receives each
/// row's next state as soon as the row below it has been read. A bad row throws when it is read.
template <class Read, class Write>
void stream(Read read, Write write) {
  std::array<std::vector<int>, 3> rows;  // The row above, the current row, and the row below.
  if (!read(rows[1])) {
    return;
  }
  const std::size_t columns = rows[1].size();
  detail::check_row(rows[1], 0, columns);
  rows[0].assign(columns, 0);
  std::vector<int> result(columns);
  for (std::size_t below = 1, has_more = 1; has_more != 0; ++below) {
    rows[2].clear();
    has_more = read(rows[2]) ? 1 : 0;
    if (has_more == 0) {
      rows[2].assign(columns, 0);
    }
    detail::check_row(rows[2], below, columns);
    for (std::size_t column = 0; column < columns; ++column) {
      result[column] = lives(rows[1][column] != 0, live_neighbors(rows, 1, column));
    }
    write(std::as_const(result));
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
  }
}

/// The next generation of a set of live cells (x, y) on the infinite plane. Throws
/// std::overflow_error for a cell whose neighbours' coordinates would not fit their type.
template <class Number = long long>
[[nodiscard]] std::set<std::pair<Number, Number>> next(
    const std::set<std::pair<Number, Number>>& cells) {
  using Limits = std::numeric_limits<Number>;
  std::map<std::pair<Number, Number>, int> neighbors;
  for (const auto& [x, y] : cells) {
    if ((std::min)(x, y) == (Limits::min)() || (std::max)(x, y) == (Limits::max)()) {
      throw std::overflow_error("a live cell is at the end of the range of its coordinates");
    }
    for (const auto across : {x - 1, x + 0, x + 1}) {
      for (const auto down : {y - 1, y + 0, y + 1}) {
        neighbors[{across, down}] += across != x || down != y;
      }
    }
  }
  std::set<std::pair<Number, Number>> result;
  for (const auto& [cell, count] : neighbors) {
    if (lives(cells.count(cell) != 0, count)) {
      result.insert(result.end(), cell);
    }
  }
  return result;
}

namespace detail {

/// Sets `output[x]` to `make(x)`. Each run is built in a local array, so the compiler knows that it
/// cannot overlap what `make` reads, and can vectorise the loop.
template <class Iterator, class Make>
void generate(const Iterator& output, std::ptrdiff_t count, const Make& make) {
  using Value = typename std::iterator_traits<Iterator>::value_type;
  std::ptrdiff_t x = 0;
  for (; count - x >= run; x += run) {
    Value values[run];
    for (std::ptrdiff_t offset = 0; offset < run; ++offset) {
      values[offset] = static_cast<Value>(make(x + offset));
    }
    std::copy_n(values, run, output + x);
  }
  for (; x < count; ++x) {
    output[x] = static_cast<Value>(make(x));
  }
}

/// Memory is read fastest in long stretches. Five lines of this many bytes are 40 KiB of the stack.
inline constexpr std::size_t strip_width = 8192;

/// Steps `count` columns, starting at `first`, from the top down. The old rows are copied to bytes,
/// so that a vector register holds many cells whatever their type. Neighbouring strips still need
/// the old state of this strip's first and last columns. So those cells keep it in bit 0, and get
/// their new state in bit 1.
template <class Board>
void step_strip(Board& board, std::size_t first, std::size_t count, Edges edges) {
  using Byte = unsigned char;
  const std::size_t rows = std::size(board);
  const std::size_t west = seen_at(first - 1, std::size(board[0]), edges);
  const std::size_t east = seen_at(first + count, std::size(board[0]), edges);
  const auto start = static_cast<std::ptrdiff_t>(first);
  const auto length = static_cast<std::ptrdiff_t>(count);
  const auto copy_row = [&](std::size_t row, Byte* line) {
    if (row == nowhere) {
      std::fill_n(line, count + 2, 0);
      return;
    }
    auto&& cells = board[row];
    line[0] = west != nowhere && (cells[west] & 1) != 0;
    line[count + 1] = east != nowhere && (cells[east] & 1) != 0;
    generate(line + 1, length, [from = std::begin(cells) + start](auto x) { return from[x]; });
  };

  Byte lines[5][strip_width + 2];
  Byte* above = lines[0];
  Byte* own = lines[1];
  Byte* below = lines[2];
  Byte* beyond = lines[3];
  Byte* const totals = lines[4];
  copy_row(seen_at(nowhere, rows, edges), above);
  copy_row(0, own);
  copy_row(seen_at(rows, rows, edges), beyond);
  for (std::size_t row = 0; row < rows; ++row) {
    row + 1 < rows ? copy_row(row + 1, below) : std::swap(below, beyond);
    // The total of a column's three rows serves three cells.
    generate(totals, length + 2, [=](auto x) { return above[x] + own[x] + below[x]; });
    auto&& cells = board[row];
    generate(std::begin(cells) + start, length, [sum = totals, alive = own + 1](auto x) {
      // Three neighbours, or two and a live cell: 2 | 1 is also 3.
      return static_cast<Byte>((sum[x] + sum[x + 1] + sum[x + 2] - alive[x]) | alive[x]) == 3;
    });
    if constexpr (!std::is_same_v<CellOf<Board>, bool>) {
      const std::size_t to_last = (std::max)(count - 1, std::size_t{1});
      for (std::size_t x = 0; x < count && count < std::size(cells); x += to_last) {
        cells[first + x] = static_cast<CellOf<Board>>(cells[first + x] << 1 | own[x + 1]);
      }
    }
    above = std::exchange(own, std::exchange(below, above));
  }
}

/// Steps a board of integers in strips, and then shifts down the new states at the strips' sides.
template <class Board>
void step_strips(Board& board, Edges edges) {
  const std::size_t columns = std::size(board[0]);
  for (std::size_t first = 0; first < columns; first += strip_width) {
    step_strip(board, first, (std::min)(strip_width, columns - first), edges);
  }
  for (std::size_t row = 0; columns > strip_width && row < std::size(board); ++row) {
    for (std::size_t first = 0; first < columns; first += strip_width) {
      const std::size_t last = (std::min)(first + strip_width, columns) - 1;
      auto&& cells = board[row];
      const bool last_lives = cells[last] >> 1 != 0;
      cells[first] = cells[first] >> 1 != 0;
      cells[last] = last_lives;
    }
  }
}

/// The most cells in a line of bools. Two lines, at a bit per cell, are 64 KiB of the stack.
inline constexpr std::size_t longest_line = std::size_t{1} << 18U;

/// Steps a wide board of bool. A bool has no second bit, so strips cannot be used. Instead this
/// keeps the old state of the line above, and of the first line for a torus. `at(line, place)` is a
/// cell.
template <class At>
void step_bools(std::size_t lines, std::size_t length, Edges edges, At at) {
  using Line = std::array<unsigned char, longest_line / 8>;
  Line above;
  Line beyond;
  const auto get = [](const Line& line, std::size_t x) { return line[x / 8] >> x % 8 & 1; };
  const auto put = [](Line& line, std::size_t x, bool alive) {
    line[x / 8] = static_cast<unsigned char>((line[x / 8] & ~(1 << x % 8)) | alive << x % 8);
  };
  const bool wrap = edges == Edges::wrap;
  std::fill_n(above.begin(), (length + 7) / 8, 0);
  std::fill_n(beyond.begin(), (length + 7) / 8, 0);
  for (std::size_t x = 0; wrap && x < length; ++x) {
    put(above, x, at(lines - 1, x));
    put(beyond, x, at(0, x));
  }
  for (std::size_t y = 0; y < lines; ++y) {
    const auto total_at = [&](std::size_t x) {
      return get(above, x) + at(y, x) + (y + 1 < lines ? int{at(y + 1, x)} : get(beyond, x));
    };
    int west = wrap ? total_at(length - 1) : 0;
    int middle = total_at(0);
    const int past_the_end = wrap ? middle : 0;
    for (std::size_t x = 0; x < length; ++x) {
      const int east = x + 1 < length ? total_at(x + 1) : past_the_end;
      const bool alive = at(y, x);
      put(above, x, alive);
      at(y, x) = ((west + middle + east - alive) | alive) == 3;
      west = std::exchange(middle, east);
    }
  }
}

}  // namespace detail

/// Replaces `board` with its next generation, in place. It allocates nothing.
/// A board of bool with both sides over 262,144 throws std::length_error.
template <class Board, std::enable_if_t<std::is_integral_v<detail::CellOf<Board>>, int> = 0>
void step(Board&& board, Edges edges = Edges::dead) {
  check(board);
  const std::size_t rows = std::size(board);
  const std::size_t columns = rows == 0 ? 0 : std::size(board[0]);
  if (columns == 0) {
    return;
  }
  if constexpr (!std::is_same_v<detail::CellOf<Board>, bool>) {
    detail::step_strips(board, edges);
  } else if (columns <= detail::strip_width) {
    detail::step_strip(board, 0, columns, edges);
  } else if (columns <= detail::longest_line) {
    detail::step_bools(rows, columns, edges,
                       [&](std::size_t y, std::size_t x) -> decltype(auto) { return board[y][x]; });
  } else if (rows <= detail::longest_line) {
    detail::step_bools(columns, rows, edges,
                       [&](std::size_t x, std::size_t y) -> decltype(auto) { return board[y][x]; });
  } else {
    throw std::length_error("a board of bool needs one side of at most 262,144 cells");
  }
}

}  // namespace vivace::life

#endif
