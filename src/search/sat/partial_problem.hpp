#pragma once

#include "search/sat/partial_cells.hpp"
#include "search/sat/problem.hpp"

namespace vivace::detail::search::sat {

/// The formula for a partial pattern. Its objects have a phase for each layer, even if they do not
/// repeat.
class PartialProblem final : public Problem {
 public:
  /// Adds the problem to `formula`. `options` are as for PartialCells.
  PartialProblem(const PartialData& drawing, const PartialCells& cells,
                 const SearchOptions& options, const Steps& steps, Formula& formula);

  /// Rules out the object's generation 0.
  void exclude(const Object& object) override;
};

}  // namespace vivace::detail::search::sat
