#pragma once

#include <absl/functional/function_ref.h>

#include "search/sat/layer.hpp"
#include "search/sat/portfolio.hpp"

namespace vivace::detail::sat {

/// Adds to a formula what is asked of a layer, some of whose cells may be known.
using Demand = absl::FunctionRef<void(Formula&, const Layer&)>;

/// Finds solutions with ever fewer live cells than `best`, and tells `improved` of each. It returns
/// once it has proved that there are no more, and otherwise throws StopError.
void minimize(const Rectangle& area, Demand demand, Cells best, Task& task,
              absl::FunctionRef<void(const Cells&)> improved);

}  // namespace vivace::detail::sat
