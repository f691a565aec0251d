#pragma once

#include "support/task.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::identify {

/// Simplifies a History or Super pattern, so that the whole result repeats when its live cells do.
/// It drops the marks that make no difference to the live cells, and changes to a rule that makes
/// no new marks. That is the plain two-state rule, unless the pattern has boundary cells (state 6).
/// Throws LimitError or StopError.
Pattern living_part(const Pattern& pattern, Task& job);

}  // namespace vivace::detail::identify
