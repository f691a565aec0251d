// The rows that can continue a path, for ships slower than light.
//
// Choosing row n of the sequence settles what the same row of the generation before must become. So
// it limits the row south of that one, which comes later in the sequence. That row's candidates are
// listed at once, each with the set of rows that could lie south of it in turn.
//
// Both must themselves come from the generation before, whose list was made one step earlier. A
// candidate is kept only if some entry of that list, its *support*, can produce it. So each list
// rests on all the earlier generations, at the cost of one step. A choice fails if its list is
// empty. When a row's own turn comes, only two or three candidates are left as a rule.
#pragma once

#include <span>

#include "search/ships/row_table.hpp"

namespace vivace::detail::search::ships {

template <int Pieces>
class LookAhead {
 public:
  using Table = RowTable<Pieces>;

  LookAhead(const Table& table, Speed speed)
      : table_(table), period_(speed.period), steps_back_(speed.steps_back()) {
    add(0, 0, any_row());
    for (int row = -origin(); row < 0; ++row) {
      slots_.push_back({.begin = 0, .end = 1, .steps_back = steps_back(row)});
    }
    make_slots(0);
    // The lists that the empty rows in front would have made. A long list is never narrowed, so
    // one copy of it serves for all.
    std::uint32_t begin = size_;
    for (int row = -period_; row < 0; ++row) {
      if (const int limited = row - steps_back(row) + period_; limited >= 0) {
        if (size_ - begin <= most_supports) {
          begin = size_;
          table_.for_each(south_of(candidates_[0], 0),
                          [&](unsigned south) { add(0, south, any_row()); });
        }
        slot(limited).begin = begin;
        slot(limited).end = size_;
      }
    }
    slot(-1).listed = size_;
  }

  /// The candidates for row n, in rising order. The rows before it must have been chosen.
  [[nodiscard]] std::size_t count(int n) const { return slot(n).end - slot(n).begin; }
  [[nodiscard]] Row row(int n, std::size_t index) const {
    return candidates_[slot(n).begin + index].row;
  }

  /// Returns false if no ship can have this row here. Later rows must then be chosen again.
  bool choose(int n, std::size_t index) {
    const std::uint32_t chosen = slot(n).begin + index;
    ++work_;
    if (candidates_[chosen].needed_south[0] == 0) {
      return false;
    }
    const int before = n - slot(n).steps_back;
    const Candidate& middle = chosen_at(before);
    RowSet rows = south_of(middle, candidates_[chosen].row);
    if (!table_.narrow_downwards(rows)) {
      return false;
    }
    make_slots(n);
    slot(n).chosen = chosen;
    size_ = slot(n - 1).listed;
    list(rows, middle.row, before - slot(before).steps_back + period_, n);
    Slot& limited = slot(before + period_);
    limited.begin = slot(n - 1).listed;
    limited.end = slot(n).listed = size_;
    return limited.begin != limited.end;
  }

  /// The work so far, in units of about ten nanoseconds.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] std::size_t bytes() const { return candidates_.capacity() * sizeof(Candidate); }

 private:
  using RowSet = Table::RowSet;

  struct Candidate {
    /// The rows that can lie south of this one.
    RowSet south;
    /// Those of them that support a candidate of the next generation, once that has been listed.
    RowSet needed_south;
    /// Where the tables have the row to the north and this one.
    std::array<std::uint32_t, Pieces> places;
    Row row;
  };

  // One row of the sequence.
  struct Slot {
    /// Its list, and the candidate that was chosen.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t chosen = 0;
    /// The number of candidates in all lists, after that choice.
    std::uint32_t listed = 0;
    int steps_back = 0;
  };

  // Lists are longer than this only in nearly empty space, where they rule out little and cost
  // much. At 9 columns this limit costs 1% more nodes, and one of 64 costs 10%.
  static constexpr std::size_t most_supports = 256;

  static RowSet any_row() {
    RowSet all;
    all.fill(~PieceSet{0});
    return all;
  }

  [[nodiscard]] int origin() const { return 2 * period_; }
  [[nodiscard]] int steps_back(int n) const { return steps_back_[(n + origin()) % period_]; }
  [[nodiscard]] const Slot& slot(int n) const { return slots_[n + origin()]; }
  Slot& slot(int n) { return slots_[n + origin()]; }
  [[nodiscard]] const Candidate& chosen_at(int n) const { return candidates_[slot(n).chosen]; }

  void make_slots(int n) {
    while (std::ssize(slots_) < origin() + n + period_ + 1) {
      slots_.push_back({.steps_back = steps_back(static_cast<int>(slots_.size()) - origin())});
    }
  }

  [[nodiscard]] RowSet south_of(const Candidate& middle, unsigned result) const {
    RowSet rows = middle.needed_south;
    for (int piece = 0; piece < Pieces; ++piece) {
      rows[piece] &=
          table_[piece].south(middle.places[piece] + table_[piece].place_of_result(result));
    }
    return rows;
  }

  void add(unsigned north, unsigned row, const RowSet& south) {
    if (size_ == candidates_.size()) {
      candidates_.resize(2 * size_ + 1);
    }
    Candidate& added = candidates_[size_];
    added.south = added.needed_south = south;
    added.row = row;
    for (int piece = 0; piece < Pieces; ++piece) {
      added.places[piece] = table_[piece].place_of_rows(north, row);
    }
    size_ += south[0] != 0 ? 1 : 0;
  }

  // Lists those of `rows` that row `earlier` of the sequence can support, while row n is chosen.
  void list(const RowSet& rows, unsigned north, int earlier, int n) {
    const bool is_chosen = earlier <= n;
    const std::uint32_t begin = is_chosen ? slot(earlier).chosen : slot(earlier).begin;
    const std::uint32_t end = is_chosen ? begin + 1 : slot(earlier).end;
    if (end - begin > most_supports) {
      table_.for_each(rows, [&](unsigned row) {
        add(north, row, any_row());
        ++work_;
      });
      return;
    }
    for (std::uint32_t index = begin; index < end && !is_chosen; ++index) {
      candidates_[index].needed_south = {};
    }
    table_.for_each(rows, [&](unsigned row) {
      add(north, row, supported_south(row, {&candidates_[begin], end - begin}));
      work_ += end - begin;
    });
  }

  // The rows that the supports can produce south of `row`, while they produce `row` itself.
  RowSet supported_south(unsigned row, std::span<Candidate> supports) const {
    std::array<unsigned, Pieces> results;
    for (int piece = 0; piece < Pieces; ++piece) {
      results[piece] = table_[piece].place_of_result(row);
    }
    RowSet south{};
    for (Candidate& support : supports) {
      RowSet needed;
      for (int piece = 0; piece < Pieces; ++piece) {
        needed[piece] =
            support.south[piece] & table_[piece].south(support.places[piece] + results[piece]);
      }
      if (table_.narrow_downwards(needed)) {
        table_.narrow_upwards(needed);
        for (int piece = 0; piece < Pieces; ++piece) {
          support.needed_south[piece] |= needed[piece];
          south[piece] |= table_[piece].results(support.row, needed[piece]);
        }
      }
    }
    return south;
  }

  const Table& table_;
  int period_;
  std::vector<int> steps_back_;
  /// From row `-origin()` on.
  std::vector<Slot> slots_;
  /// The first `size_` are the lists along the path, in the order in which they were made.
  std::vector<Candidate> candidates_;
  std::uint32_t size_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace vivace::detail::search::ships
