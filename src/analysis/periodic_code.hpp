#pragma once

#include <optional>
#include <string>

#include "vivace/pattern.hpp"

namespace vivace::detail {

constexpr int max_code_period = 1000;

/// The apgcode of the pattern's cells, under its rule on the infinite plane; nothing unless they
/// recur within `max_code_period` generations. Throws LimitError if they are too many to try.
std::optional<std::string> periodic_code(const Pattern& pattern);

}  // namespace vivace::detail
