#include <algorithm>
#include <bit>

#include "rule/background.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace {
namespace {

// The cells of `region`, with a rim of one cell all round. A cell just beyond a joined edge of the
// grid has the state of the cell that it is joined to.
Matrix<std::uint8_t> board_with_rim(const Pattern& pattern, const Bounds& region) {
  PlacedBoard board =
      pattern.board({region.x - 1, region.y - 1, region.width + 2, region.height + 2});
  const Topology& grid = pattern.topology();
  const auto touches = [](const Integer& place, std::int64_t side) {
    return side == 0 ? fits_int64(place) : place >= -(side / 2) - 1 && place <= side - side / 2;
  };
  for (std::size_t row = 0; grid != Topology() && row < board.cells.rows(); ++row) {
    for (std::size_t column = 0; column < board.cells.columns(); ++column) {
      const Integer x = board.x + column;
      const Integer y = board.y + row;
      const Cell place{to_int64(x), to_int64(y)};
      const bool is_near = touches(x, grid.width()) && touches(y, grid.height());
      if (const auto seen = is_near ? grid.resolve(place) : std::nullopt; seen && *seen != place) {
        board.cells[row][column] = static_cast<std::uint8_t>(pattern.state_at(seen->x, seen->y));
      }
    }
  }
  return std::move(board.cells);
}

// The fewest neighbours with which a cell can survive, or 9 if no cell ever survives.
int fewest_to_survive(const Rule& rule) {
  int fewest = 9;
  for (unsigned cells = 0; cells < detail::neighborhood_count; ++cells) {
    if (rule.next(cells | detail::center_bit)) {
      fewest = std::min(fewest, std::popcount(cells & detail::data_of(rule).neighbors));
    }
  }
  return fewest;
}

}  // namespace

bool has_forecast(const Rule& rule) { return detail::is_two_state(rule) && !rule.next(0); }

Matrix<Forecast> forecast(const Pattern& pattern, const Bounds& region) {
  using enum Forecast::Fate;
  const Rule& rule = pattern.rule();
  if (!has_forecast(rule)) {
    throw InputError("a forecast is for a two-state 3 x 3 rule without B0");
  }
  const Matrix<std::uint8_t> board = board_with_rim(pattern, region);
  const int fewest = fewest_to_survive(rule);
  const auto is_on_grid = [](const Integer& place, std::int64_t side) {
    return side == 0 || (place >= -(side / 2) && place < side - side / 2);
  };
  Matrix<Forecast> cells(board.rows() - 2, board.columns() - 2);
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t column = 0; column < cells.columns(); ++column) {
      unsigned around = 0;
      for (std::size_t index = 0; index < 9; ++index) {
        around = 2 * around + board[row + index / 3][column + index % 3];
      }
      if (around == 0 || !is_on_grid(region.x + column, pattern.topology().width()) ||
          !is_on_grid(region.y + row, pattern.topology().height())) {
        continue;
      }
      const int count = std::popcount(around & detail::data_of(rule).neighbors);
      const Forecast::Fate death = count < fewest ? underpopulated : overpopulated;
      const Forecast::Fate if_alive = rule.next(around) ? survives : death;
      const Forecast::Fate if_dead = rule.next(around) ? born : stays_dead;
      cells[row][column] = {static_cast<std::uint8_t>(count),
                            (around & detail::center_bit) != 0 ? if_alive : if_dead};
    }
  }
  return cells;
}

}  // namespace vivace
