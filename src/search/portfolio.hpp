#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "search/solver.hpp"

namespace vivace::detail::sat {

/// Solvers that race on one formula: as many as there are threads and memory for.
class Portfolio {
 public:
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  /// The first solver has so many alone. Small problems thus have one answer, and start no thread.
  static constexpr int head_start = 2000;

  /// The formula may grow between calls.
  Portfolio(const Formula& formula, const Effort& effort, Aim aim);

  /// `open` once a solver has met so many conflicts. Throws Halt.
  Answer solve(std::span<const Literal> assumptions = {}, std::int64_t conflicts = unlimited);

  /// After `satisfiable`.
  [[nodiscard]] bool holds(Literal literal) const { return winner_->holds(literal); }

 private:
  Answer race(std::span<const Literal> assumptions, int conflicts);
  void fit_to_memory();

  const Formula& formula_;
  const Effort& effort_;
  Aim aim_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  Solver* winner_ = nullptr;
};

}  // namespace vivace::detail::sat
