#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace vivace {

class Rule;

namespace detail {
struct RuleData;
const RuleData& data_of(const Rule& rule) noexcept;
}  // namespace detail

/// A two-state transition rule on the 3 x 3 neighbourhood. An immutable value, cheap to copy.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule() = default;

  /// Parses a rule such as `B36/S23`, `23/36` or `HighLife`, without a grid suffix.
  /// Throws InputError for anything else, multi-state rules included.
  explicit Rule(std::string_view text);

  /// The canonical spelling, which is also Golly's.
  [[nodiscard]] const std::string& name() const noexcept;

  /// Whether a cell is alive next. The low nine bits of `neighborhood` hold the 3 x 3 cells in
  /// reading order: 256 is north-west, 16 the cell itself, 1 south-east.
  [[nodiscard]] bool next(unsigned neighborhood) const noexcept;

  /// Rules are equal when they have the same transitions, however they are spelled.
  friend bool operator==(const Rule& left, const Rule& right) noexcept;

 private:
  friend const detail::RuleData& detail::data_of(const Rule& rule) noexcept;

  /// Null for Life, so that making one allocates nothing.
  std::shared_ptr<const detail::RuleData> data_;
};

}  // namespace vivace
