#include <fmt/ranges.h>

#include <algorithm>
#include <array>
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

using Forecasts = std::array<Forecast, detail::neighborhood_count>;

// The forecast for the middle cell of each neighbourhood.
Forecasts forecasts_of(const Rule& rule) {
  using enum Forecast::Fate;
  if (!has_forecast(rule)) {
    throw InputError("a forecast is for a two-state 3 x 3 rule without B0");
  }
  Forecasts forecasts;
  std::vector<int> surviving;
  for (unsigned cells = 0; cells < forecasts.size(); ++cells) {
    const int count = std::popcount(cells & detail::data_of(rule).neighbors);
    const Forecast::Fate if_alive = rule.next(cells) ? survives : dies;
    const Forecast::Fate if_dead = rule.next(cells) ? born : stays_dead;
    forecasts[cells] = {static_cast<std::uint8_t>(count),
                        (cells & detail::center_bit) != 0 ? if_alive : if_dead};
    if (forecasts[cells].fate == survives) {
      surviving.push_back(count);
    }
  }
  if (!surviving.empty()) {
    const auto [fewest, most] = std::ranges::minmax(surviving);
    for (auto& [count, fate] : forecasts) {
      if (fate == dies && (count < fewest || count > most)) {
        fate = count < fewest ? underpopulated : overpopulated;
      }
    }
  }
  return forecasts;
}

// Such as `2 or 3`, `4 to 8`, or `1, 3 or 5`.
std::string listed(std::vector<int> counts) {
  const int last = counts.back();
  if (counts.size() > 2 && last - counts.front() + 1 == std::ssize(counts)) {
    return fmt::format("{} to {}", counts.front(), last);
  }
  counts.pop_back();
  return fmt::format("{}{}{}", fmt::join(counts, ", "), counts.empty() ? "" : " or ", last);
}

// The numbers of neighbours with which a cell has that fate, or nothing if it never does.
std::string counts_for(const Forecasts& forecasts, Forecast::Fate fate) {
  std::array<bool, 9> has_it{};
  std::array<bool, 9> has_another{};
  for (unsigned cells = 0; cells < forecasts.size(); ++cells) {
    if (((cells & detail::center_bit) == 0) == (fate == Forecast::Fate::born)) {
      (forecasts[cells].fate == fate ? has_it : has_another)[forecasts[cells].neighbors] = true;
    }
  }
  std::vector<int> always;
  std::vector<int> sometimes;
  for (int count = 0; count < std::ssize(has_it); ++count) {
    if (has_it[count]) {
      (has_another[count] ? sometimes : always).push_back(count);
    }
  }
  std::string text = always.empty() ? "" : listed(always);
  if (!sometimes.empty()) {
    text += fmt::format("{}some arrangements of {}", text.empty() ? "" : "; ", listed(sometimes));
  }
  return text;
}

}  // namespace

bool has_forecast(const Rule& rule) { return detail::is_two_state(rule) && !rule.next(0); }

Matrix<Forecast> forecast(const Pattern& pattern, const Bounds& region) {
  const Forecasts forecasts = forecasts_of(pattern.rule());
  const Matrix<std::uint8_t> board = board_with_rim(pattern, region);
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
      if (around != 0 && is_on_grid(region.x + column, pattern.topology().width()) &&
          is_on_grid(region.y + row, pattern.topology().height())) {
        cells[row][column] = forecasts[around];
      }
    }
  }
  return cells;
}

std::vector<std::string> forecast_legend(const Rule& rule) {
  const Forecasts forecasts = forecasts_of(rule);
  const int seen = forecasts.back().neighbors;
  std::vector<std::string> lines{
      seen == 8 ? "Each number counts live neighbours."
                : fmt::format("Each number counts live neighbours, of the {} that this rule sees.",
                              seen)};
  for (const char* label :
       {"Dies: too few neighbours", "Survives", "Dies: too many neighbours", "Is born", "Dies"}) {
    const std::string counts = counts_for(forecasts, static_cast<Forecast::Fate>(lines.size()));
    lines.push_back(counts.empty() ? "" : fmt::format("{} ({})", label, counts));
  }
  return lines;
}

}  // namespace vivace
