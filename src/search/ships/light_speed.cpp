#include "search/ships/light_speed.hpp"

namespace vivace::detail::search::ships {

LightSpeed::LightSpeed(const Table& table, Speed speed)
    : table_(table), period_(speed.period), rows_(std::size_t{2} * period_), lists_(1) {
  list_first_rows(0, 0, table_.strip.columns);
}

bool LightSpeed::choose(int n, std::size_t index) {
  rows_.resize(n + 2 * period_);
  rows_.push_back(row(n, index));
  lists_.resize(n + 1);
  lists_.emplace_back();
  if ((n + 1) % period_ == 0) {
    list_first_rows(n + 1, 0, table_.strip.columns);
  } else {
    lists_.back().push_back(following(n, rows_.back()) >> 1U);
  }
  return !lists_.back().empty();
}

std::size_t LightSpeed::bytes() const {
  std::size_t bytes = 0;
  for (const std::vector<Row>& list : lists_) {
    bytes += sizeof(std::vector<Row>) + list.capacity() * sizeof(Row);
  }
  return bytes;
}

unsigned LightSpeed::following(int n, unsigned row) {
  const Strip& strip = table_.strip;
  unsigned next = 0;
  for (int column = strip.first_column(); column <= strip.columns; ++column) {
    const bool is_alive =
        next_cell(table_.rule, strip.around(rows_[n], column),
                  strip.around(rows_[n + period_], column), strip.around(row, column));
    next |= (is_alive ? 1U : 0U) << (column + 1);
  }
  work_ += 2;
  return next;
}

// The open columns spoil one more column in each generation. The others must already be right.
void LightSpeed::list_first_rows(int n, unsigned row, int open) {
  const unsigned inside = ((1U << table_.strip.columns) - 1) << 1U;
  unsigned known = open == 0 ? ~0U : ~0U << (open + 1);
  unsigned now = row;
  for (int generation = 0; generation < period_ && known << 1U != 0; ++generation) {
    const unsigned next = following(n + generation, now);
    known = open == 0 ? known : known << 1U;
    if ((next & known & ~inside) != 0) {
      return;
    }
    now = (next & inside) >> 1U;
  }
  if (((now ^ row) << 1U & known) != 0) {
    return;
  }
  if (open == 0) {
    lists_[n].push_back(row);
    return;
  }
  list_first_rows(n, row, open - 1);
  list_first_rows(n, row | 1U << (open - 1), open - 1);
}

}  // namespace vivace::detail::search::ships
