#pragma once

#include "support/task.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::identify {

/// Drops those marks of a History or Super pattern that make no difference to its live cells, and
/// gives it a rule that makes no new marks. The result therefore repeats when its live cells do.
/// Unless the pattern has walls, that rule is the two-state one. Throws LimitError or StopError.
Pattern living_part(const Pattern& pattern, Task& job);

}  // namespace vivace::detail::identify
