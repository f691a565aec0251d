#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vivace {

class Rule;

namespace detail::inline rule {
struct RuleData;
const RuleData& data_of(const Rule& rule) noexcept;
Rule rule_of(RuleData data);
}  // namespace detail::inline rule

/// A transition rule, of any family that `docs/rules.md` or `docs/states.md` lists. It is immutable
/// and cheap to copy.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule() = default;

  /// Parses a rule such as `B36/S23`, `HighLife`, `345/2/4` or `WireWorld`, without a grid suffix.
  /// `text` may also be the whole text of a `.rule` file. Throws InputError, or LimitError if the
  /// rule's table is too large.
  explicit Rule(std::string_view text);

  /// The same, but looks for the rule's file in the folders `rules` before the usual places.
  Rule(std::string_view text, std::span<const std::filesystem::path> rules);

  /// The rule's one standard spelling. For most rules it is also Golly's spelling.
  [[nodiscard]] const std::string& name() const noexcept;

  /// The number of states, from 2 to 256. State 0 is dead, and every other state counts as alive.
  /// Under a History or Super rule only the odd states are alive, and the even states are marks.
  [[nodiscard]] int states() const noexcept;

  /// Each state's colour as 0xRRGGBB, and its name, which may be empty.
  [[nodiscard]] std::vector<std::uint32_t> colors() const;
  [[nodiscard]] std::vector<std::string> state_names() const;

  /// Whether a cell is in state 1 in the next generation. The low nine bits of `neighborhood` hold
  /// the 3 x 3 cells in reading order: 256 is north-west, 16 is the cell itself, and 1 is
  /// south-east. Cells further away are taken to be dead.
  [[nodiscard]] bool next(unsigned neighborhood) const noexcept;

  /// Rules are equal when they have the same family and transitions, however they are spelled.
  friend bool operator==(const Rule& left, const Rule& right) noexcept;

 private:
  friend const detail::RuleData& detail::data_of(const Rule& rule) noexcept;
  friend Rule detail::rule_of(detail::RuleData data);

  /// Null for Life, so that making one allocates nothing.
  std::shared_ptr<const detail::RuleData> data_;
};

}  // namespace vivace
