#include "search/ships/row_table.hpp"

#include <algorithm>
#include <span>

namespace vivace::detail::search::ships {
namespace {

// For the cells around a column in the northern and the middle row: the southern pieces that make
// the column's cell alive.
using LiveSets = std::array<std::array<PieceSet, 8>, 8>;

LiveSets live_sets(const RuleTable& rule, const Strip& strip, int column, int first, int cells) {
  std::array<PieceSet, 8> with_cells{};
  for (unsigned value = 0; value < 1U << cells; ++value) {
    with_cells[strip.around(value << first, column)] |= PieceSet{1} << value;
  }
  LiveSets live{};
  for (unsigned all = 0; all < neighborhood_count; ++all) {
    if (next_cell(rule, all / 64, all / 8 % 8, all % 8)) {
      live[all / 64][all / 8 % 8] |= with_cells[all % 8];
    }
  }
  return live;
}

// Splits each of the first `count` sets by one more cell of the result.
void split_by(PieceSet alive, std::span<PieceSet> sets, std::size_t count) {
  for (std::size_t result = 0; result < count; ++result) {
    sets[count + result] = sets[result] & alive;
    sets[result] &= ~alive;
  }
}

}  // namespace

PieceTable::PieceTable(const RuleTable& rule, const Strip& strip, int first, int cells)
    : first_(first),
      cells_(cells),
      mask_((1U << cells) - 1),
      first_result_(first == 0 ? 0 : first + 1),
      result_cells_(first + cells - first_result_ - (first + cells == strip.columns ? 0 : 1)),
      result_mask_((1U << result_cells_) - 1),
      south_(std::size_t{1} << (2 * cells + result_cells_)),
      results_(std::size_t{1} << (2 * cells)) {
  const int first_column = first == 0 ? strip.first_column() : first_result_;
  const int last_column = first + cells == strip.columns ? strip.columns : first + cells - 2;
  std::vector<LiveSets> live;
  for (int column = first_column; column <= last_column; ++column) {
    live.push_back(live_sets(rule, strip, column, first, cells));
  }
  std::vector<PieceSet> with_result(result_mask_ + 1);
  for (unsigned value = 0; value <= mask_; ++value) {
    with_result[place_of_result(value << first)] |= PieceSet{1} << value;
    for (unsigned tops = 0; tops < with_top_cells_.size(); ++tops) {
      with_top_cells_[tops] |= PieceSet{tops >> (value << 2U >> cells) & 1U} << value;
    }
  }

  for (unsigned pair = 0; pair < results_.size(); ++pair) {
    const unsigned north = pair >> cells << first;
    const unsigned middle = (pair & mask_) << first;
    const std::span sets(&south_[place_of_rows(north, middle)], with_result.size());
    const auto alive_in = [&](int column) {
      return live[column - first_column][strip.around(north, column)][strip.around(middle, column)];
    };
    sets[0] = ~PieceSet{0} >> (63 - mask_);
    sets[0] &= first_column < 0 ? ~alive_in(first_column) : sets[0];
    sets[0] &= last_column == strip.columns ? ~alive_in(last_column) : sets[0];
    for (int cell = 0; cell < result_cells_; ++cell) {
      split_by(alive_in(first_result_ + cell), sets, std::size_t{1} << cell);
    }
    for (std::size_t result = 0; result < sets.size(); ++result) {
      results_[pair] |= sets[result] != 0 ? with_result[result] : 0;
    }
  }
}

}  // namespace vivace::detail::search::ships
