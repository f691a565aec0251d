#pragma once

#include <cstddef>

#include "vivace/pattern.hpp"

namespace vivace::detail {

/// The pattern without the marks that its live cells ignore, under a rule that makes no more. Its
/// live cells have the same future, and it repeats when they do. Without walls, that rule is the
/// two-state one. Throws LimitError.
Pattern living_part(const Pattern& pattern, std::size_t memory_bytes);

}  // namespace vivace::detail
