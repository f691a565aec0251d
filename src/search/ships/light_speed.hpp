// The rows that can continue a path, for ships that move a cell in every generation.
//
// At this speed a level of the sequence is one row of the ship, through all its generations. Given
// the two levels before, each row of a level determines the next, and the last must lead back to
// the first. So only the first row of a level is a choice. The interface is that of LookAhead.
#pragma once

#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

class LightSpeed {
 public:
  struct Table {
    RuleTable rule;
    Strip strip;

    [[nodiscard]] static std::size_t bytes() { return sizeof(Table); }
  };

  LightSpeed(const Table& table, Speed speed);

  [[nodiscard]] std::size_t count(int n) const { return lists_[n].size(); }
  [[nodiscard]] Row row(int n, std::size_t index) const { return lists_[n][index]; }
  bool choose(int n, std::size_t index);

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// What follows `row` if that is row n. Bit c + 1 is column c, so births outside show too.
  unsigned following(int n, unsigned row);

  /// Lists the first rows of the level at n that have the cells of `row`, but for its lowest
  /// `open` columns.
  void list_first_rows(int n, unsigned row, int open);

  Table table_;
  int period_;
  /// Two empty levels, and then the path.
  std::vector<Row> rows_;
  std::vector<std::vector<Row>> lists_;
  std::uint64_t work_ = 0;
};

}  // namespace vivace::detail::search::ships
