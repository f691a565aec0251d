#pragma once

#include <absl/functional/function_ref.h>

#include "search/sat/layer.hpp"
#include "search/sat/portfolio.hpp"

namespace vivace::detail::search::sat {

/// Adds the clauses that a layer must satisfy to be a solution. Some of the layer's cells may be
/// known.
using Demand = absl::FunctionRef<void(Formula&, const Layer&)>;

/// Starts from the solution `best`, finds solutions with ever fewer live cells, and passes each to
/// `improved`. It returns once it has proved that the last one is minimal. If it is stopped before
/// then, it throws StopError.
void minimize(const Box& area, Demand demand, Cells best, Task& task,
              absl::FunctionRef<void(const Cells&)> improved);

}  // namespace vivace::detail::search::sat
