#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace vivace {

/// A two-state transition rule on the 3 x 3 neighbourhood. An immutable value.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule();

  /// Parses a rule such as `B36/S23`, `23/36` or `HighLife`, without a grid suffix.
  /// Throws InputError for anything else, multi-state rules included.
  explicit Rule(std::string_view text);

  /// The canonical spelling, which is also Golly's.
  [[nodiscard]] const std::string& name() const noexcept { return name_; }

  /// Whether a cell is alive next. The low nine bits of `neighborhood` hold the 3 x 3 cells in
  /// reading order: 256 is north-west, 16 the cell itself, 1 south-east.
  [[nodiscard]] bool next(unsigned neighborhood) const noexcept {
    return ((table_[neighborhood / 64 % 8] >> (neighborhood % 64)) & 1U) != 0;
  }

  /// Rules are equal when they have the same transitions, however they are spelled.
  friend bool operator==(const Rule& left, const Rule& right) noexcept {
    return left.table_ == right.table_;
  }

 private:
  std::array<std::uint64_t, 8> table_;
  std::string name_;
};

}  // namespace vivace
