// What the formats that list each live cell have in common.
#pragma once

#include <absl/functional/function_ref.h>

#include "vivace/pattern.hpp"

namespace vivace::detail::format {

/// Throws LimitError if the pattern is too large to list cell by cell.
void require_listable(const Pattern& pattern);

/// The pattern must have passed `require_listable`.
void for_each_listed_cell(const Pattern& pattern, absl::FunctionRef<void(Cell cell)> visit);

}  // namespace vivace::detail::format
