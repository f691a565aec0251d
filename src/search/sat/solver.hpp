#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <span>

#include "search/sat/formula.hpp"

namespace vivace::detail::search::sat {

/// `open` means that the solver gave up without an answer.
enum class Answer : std::uint8_t { satisfiable, unsatisfiable, open };

/// What a solver is tuned for.
enum class Aim : std::uint8_t {
  solution,  ///< Finding a solution, when there probably is one.
  sparse,    ///< Finding a solution with few live cells, or proving that there is none.
  either,    ///< Finding a solution or proving that there is none, whichever is true.
};

/// One SAT solver, which keeps what it learns from call to call.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Reads the formula's new clauses, and looks for a solution in which the assumptions are true.
  /// It gives up after `conflicts` conflicts, or when `should_stop` returns true. A conflict is a
  /// guess that proves wrong, and is the usual measure of a solver's work.
  virtual Answer solve(const Formula& formula, std::span<const Literal> assumptions, int conflicts,
                       absl::FunctionRef<bool()> should_stop) = 0;

  /// The literal's value in the solution, after the answer `satisfiable`.
  [[nodiscard]] virtual bool holds(Literal literal) = 0;

  /// The memory of the clauses that the solver has learnt.
  [[nodiscard]] virtual double learnt_bytes() const = 0;
};

/// Each `number` gives a solver with different settings, so that the solvers of a Portfolio search
/// differently. Throws InputError if Vivace was built without a solver.
std::unique_ptr<Solver> make_solver(Aim aim, int number);

}  // namespace vivace::detail::search::sat
