#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "search/sat/solver.hpp"

namespace vivace::detail::sat {

/// Solvers that race on one formula: as many as there are threads and memory for.
class Portfolio {
 public:
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  /// The first solver runs alone for this many conflicts. So a small problem always gets the same
  /// answer, and starts no thread.
  static constexpr int head_start = 2000;

  /// The formula may grow between calls. `task` must be within `Task::run_parts`, because a solver
  /// asks it whether to stop, and no exception may pass through a solver.
  Portfolio(const Formula& formula, Task& task, Aim aim);

  /// `open` once a solver has met so many conflicts. Throws StopError.
  Answer solve(std::span<const Literal> assumptions = {}, std::int64_t conflicts = unlimited);

  /// After `satisfiable`.
  [[nodiscard]] bool holds(Literal literal) const { return winner_->holds(literal); }

 private:
  Answer race(std::span<const Literal> assumptions, int conflicts);
  void fit_to_memory();

  const Formula& formula_;
  Task& task_;
  Aim aim_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  Solver* winner_ = nullptr;
};

}  // namespace vivace::detail::sat
