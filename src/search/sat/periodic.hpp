// A search, as a formula: a layer for each phase, of which the last steps to the first, moved.
// Cells that a symmetry exchanges are one variable.
//
// An oscillator's layers are the box. A ship's box moves in ways that are not known beforehand, so
// its layers are wherever the first could reach, and clauses limit how far their live cells spread.
#pragma once

#include <vector>

#include "search/sat/phases.hpp"
#include "search/sat/portfolio.hpp"
#include "search/sat/rule_clauses.hpp"

namespace vivace::detail::sat {

class PeriodicProblem {
 public:
  /// The memory that it needs at the least.
  static double bytes(const SearchOptions& options, const Steps& steps);

  /// Adds the problem to `formula`.
  PeriodicProblem(const SearchOptions& options, const Steps& steps, const BoxSymmetry& symmetry,
                  Formula& formula);

  [[nodiscard]] Phases phases_in(const Portfolio& solution) const;

  /// Rules out these cells, where they are, with whatever bystanders.
  void exclude(const Phases& phases);

 private:
  [[nodiscard]] Layer symmetric_layer(const Rectangle& area, const BoxSymmetry& symmetry);
  void limit_spread(const Layer& layer, std::int64_t Cell::* axis, std::int64_t length);
  void require_live(std::size_t layers, const Rectangle& area);
  void require_different(const Layer& a, const Layer& b);

  Formula& formula_;
  std::vector<Layer> layers_;
};

}  // namespace vivace::detail::sat
