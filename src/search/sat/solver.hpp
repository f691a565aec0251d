#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <span>

#include "search/sat/formula.hpp"

namespace vivace::detail::sat {

enum class Answer : std::uint8_t { satisfiable, unsatisfiable, open };

/// What a solver is tuned for.
enum class Aim : std::uint8_t {
  solution,  ///< There probably is one.
  sparse,    ///< One with few live cells, or a proof that there is none.
  either,
};

/// One SAT solver, which keeps what it learns from call to call.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Reads what the formula has gained, and works until it has met so many conflicts, or
  /// `should_stop`.
  virtual Answer solve(const Formula& formula, std::span<const Literal> assumptions, int conflicts,
                       absl::FunctionRef<bool()> should_stop) = 0;

  /// After `satisfiable`.
  [[nodiscard]] virtual bool holds(Literal literal) = 0;

  /// The memory of what it has learnt.
  [[nodiscard]] virtual double learnt_bytes() const = 0;
};

/// Solvers of different numbers go about it differently. Throws InputError in a build without one.
std::unique_ptr<Solver> make_solver(Aim aim, int number);

}  // namespace vivace::detail::sat
