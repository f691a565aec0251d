#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/shape.hpp"
#include "rule/rule_table.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail {

/// The most cells, over all phases, that are held at once. Beyond it an object is named only by
/// its period, as Catagolue names oversized ones, and is not taken apart.
constexpr double max_cycle_cells = 2e6;

/// How cells come back: after `period` generations, moved by `shift`.
struct Recurrence {
  std::int64_t period = 1;
  Cell shift{};
};

/// Every phase of something periodic.
struct Cycle {
  /// The first follows the last, moved by `shift`.
  std::vector<Cells> phases;
  Cell shift{};

  /// Appends the cells as they are `time` generations later, or earlier, and moved by `corner`.
  void add_cells(std::int64_t time, Cell corner, Cells& cells) const;
};

/// The rule and the grid, and where a cycle's first phase falls in a rule that alternates.
struct World {
  explicit World(const Pattern& pattern);

  Rule rule;
  Topology grid;
  int parity;
  /// Periods are multiples of this: 2 where the background flashes, and otherwise 1.
  int stride;
  /// From here on, only for a two-state rule.
  std::vector<Orientation> symmetries;
  /// Of the stored cells, from an even generation and from an odd one.
  std::array<RuleTable, 2> transitions{};
  /// The cells of a neighbourhood that can make a difference.
  unsigned relevant_cells = 0;
  /// Called within work that has no result to give if it is stopped. It may throw StopError.
  Poll poll = [] {};
};

/// The canonical apgcode: of the cycle's own shortest period, and the least over its phases and the
/// rule's symmetries.
std::string apgcode_of(const Cycle& cycle, const World& world);

/// The code of an object that is too large to spell out: `ov_s`, `ov_p` or `ov_q` and a number.
std::string oversized_code(const Recurrence& recurrence, std::uint64_t population);

/// The codes of the parts that evolve independently, as Catagolue counts objects.
std::vector<std::string> object_codes(const Cycle& cycle, const World& world);

}  // namespace vivace::detail
