// The formula for a still life, oscillator or ship. It has a layer for each phase. Each layer steps
// to the next, and the last layer steps to the first one, moved by (dx, dy). Cells that the
// symmetry maps to each other share one variable.
//
// Each layer of an oscillator covers exactly the box. A ship's box may move differently in each
// phase. So a ship's layers cover all that the first phase could reach, and clauses make the live
// cells of each layer fit in a box of the given size.
#pragma once

#include "search/sat/bystanders.hpp"
#include "search/sat/problem.hpp"
#include "search/sat/rule_clauses.hpp"

namespace vivace::detail::search::sat {

class PeriodicProblem final : public Problem {
 public:
  /// The least memory that the problem needs.
  static double bytes(const SearchOptions& options, const Steps& steps);

  /// Adds the problem to `formula`.
  PeriodicProblem(const SearchOptions& options, const Steps& steps, Formula& formula);

  /// It leaves out bystanders.
  [[nodiscard]] Object object_in(const Portfolio& solution) const override;

  /// Rules out every solution that has these phases in this place, even with other objects at a
  /// distance.
  void exclude(const Object& object) override;

 private:
  [[nodiscard]] Layer symmetric_layer(const Box& area);
  void limit_spread(const Layer& layer, std::int64_t Cell::* axis, std::int64_t length);

  SearchOptions options_;
  BoxSymmetry symmetry_;
};

}  // namespace vivace::detail::search::sat
