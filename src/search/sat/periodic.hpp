// The formula for a still life, oscillator or ship. It has a layer for each phase. Each layer steps
// to the next, and the last layer steps to the first one, moved by (dx, dy). Cells that the
// symmetry maps to each other share one variable.
//
// Each layer of an oscillator covers exactly the box. A ship's box may move differently in each
// phase. So a ship's layers cover all that the first phase could reach, and clauses make the live
// cells of each layer fit in a box of the given size.
#pragma once

#include <vector>

#include "search/sat/bystanders.hpp"
#include "search/sat/portfolio.hpp"
#include "search/sat/rule_clauses.hpp"

namespace vivace::detail::search::sat {

class PeriodicProblem {
 public:
  /// The least memory that the problem needs.
  static double bytes(const SearchOptions& options, const Steps& steps);

  /// Adds the problem to `formula`.
  PeriodicProblem(const SearchOptions& options, const Steps& steps, const BoxSymmetry& symmetry,
                  Formula& formula);

  [[nodiscard]] Object object_in(const Portfolio& solution) const;

  /// Rules out every solution that has these phases in this place, even with other objects at a
  /// distance.
  void exclude(const Object& object);

 private:
  [[nodiscard]] Layer symmetric_layer(const Box& area, const BoxSymmetry& symmetry);
  void limit_spread(const Layer& layer, std::int64_t Cell::* axis, std::int64_t length);
  void require_live(std::size_t layers, const Box& area);
  void require_different(const Layer& a, const Layer& b);

  Formula& formula_;
  Cell move_;
  std::vector<Layer> layers_;
};

}  // namespace vivace::detail::search::sat
