#include "objects/world.hpp"

#include "rule/background.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"

namespace vivace::detail::inline objects {

World::World(const Pattern& pattern, Task& job)
    : task(job),
      rule(pattern.rule()),
      grid(pattern.topology()),
      parity(bit_of(pattern.generation(), 0)),
      stride(background_period(rule)) {
  if (!is_two_state(rule)) {
    return;
  }
  symmetries = symmetries_of(rule);
  transitions = {stored_transition(rule, 0), stored_transition(rule, 1)};
  const RuleTable& table = table_of(rule);
  for (unsigned bit = 1; bit < neighborhood_count; bit *= 2) {
    for (unsigned cells = 0; cells < neighborhood_count && (relevant_cells & bit) == 0; ++cells) {
      relevant_cells |= look_up(table, cells) != look_up(table, cells ^ bit) ? bit : 0;
    }
  }
}

bool World::is_two_state_plane() const { return grid == Topology() && is_two_state(rule); }

}  // namespace vivace::detail::inline objects
