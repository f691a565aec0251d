#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "search/sat/solver.hpp"

namespace vivace::detail::search::sat {

/// Several solvers that work on one formula, each on its own thread. The first answer wins. There
/// are as many solvers as the threads and the memory allow.
class Portfolio {
 public:
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  /// The first solver runs alone for this many conflicts. So a small problem always gets the same
  /// answer, and starts no thread.
  static constexpr int head_start = 2000;

  /// The formula may grow between calls of `solve`. `task` must belong to a part of
  /// `Task::run_parts`, whose `should_stop` never throws. That is because the solvers call it, and
  /// no exception may pass through a solver.
  Portfolio(const Formula& formula, Task& task, Aim aim);

  /// Looks for a solution in which the assumptions are true. Returns `open` if a solver meets
  /// `conflicts` conflicts first. Throws StopError.
  Answer solve(std::span<const Literal> assumptions = {}, std::int64_t conflicts = unlimited);

  /// The literal's value in the solution, after the answer `satisfiable`.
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

}  // namespace vivace::detail::search::sat
