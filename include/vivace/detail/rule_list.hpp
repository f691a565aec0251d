// A rule for each board of a batch. Making a Rule takes a hundred times as long as stepping a small
// board, so here a rule by counts is only a number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vivace/board.hpp"

namespace vivace::detail::board {

class RuleList {
 public:
  /// Equal keys are equal rules. A key below `first_other` is a CountRule.
  using Key = std::uint32_t;
  static constexpr Key first_other = Key{1} << 31U;

  RuleList() = default;
  explicit RuleList(std::span<const Rule> rules);

  /// Takes what Rule's constructor takes, and throws as that does, naming the board.
  void add(std::string_view text);
  void reserve(std::size_t boards) { keys_.reserve(boards); }

  [[nodiscard]] std::span<const Key> keys() const { return keys_; }
  [[nodiscard]] Rule rule_of(Key key) const;

  /// The rules that are not by counts.
  [[nodiscard]] std::span<const Rule> others() const { return others_; }

 private:
  Key key_of(const Rule& rule);

  std::vector<Key> keys_;
  std::vector<Rule> others_;
  /// By a text that was added, or by the name of one of the others.
  std::unordered_map<std::string, Key> by_text_;
  std::unordered_map<std::string, Key> by_name_;
};

/// As the calls of vivace/board.hpp, with `rules` in place of the options' `each_rule`.
bool step(const ErasedBoard& board, const StepOptions& options, const RuleList& rules,
          const Control& control);
bool trajectory(const ErasedBoard& board, const ErasedBoard& frames,
                const TrajectoryOptions& options, const RuleList& rules, const Control& control);
Matrix<std::int64_t> populations(const ErasedBoard& board, const TrajectoryOptions& options,
                                 const RuleList& rules, const Control& control);

}  // namespace vivace::detail::board
