#include "support/memory.hpp"
#include "support/task.hpp"
#include "vivace/universe.hpp"

namespace vivace {

std::vector<Integer> populations(const Pattern& pattern, std::int64_t generations,
                                 std::int64_t every, const UniverseOptions& options,
                                 const Control& control) {
  const std::size_t count = TrajectoryOptions{generations, every}.frames();
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  // Each Integer also has a block of digits on the heap, which is at least twice its own size.
  detail::require_memory(static_cast<double>(count) * 3 * sizeof(Integer), task.limit_bytes(),
                         "the list of populations");
  Universe universe(pattern, options);
  std::vector<Integer> counts{universe.population()};
  counts.reserve(count);
  while (counts.size() < count) {
    task.poll();
    if (!universe.advance(every, task.control())) {
      throw StopError(control.why_stopped());
    }
    counts.push_back(universe.population());
    task.set_share_done(static_cast<double>(counts.size()) / static_cast<double>(count));
  }
  return counts;
}

}  // namespace vivace
