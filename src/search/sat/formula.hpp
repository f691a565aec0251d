#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

#include "support/task.hpp"

namespace vivace::detail::search::sat {

/// The number of a variable, or minus that number for its negation, as in the DIMACS format.
using Literal = int;

/// Variable 1 is always true, so a cell whose state is known is a literal like any other.
constexpr Literal always = 1;
constexpr Literal never = -always;

constexpr bool is_known(Literal literal) { return literal == always || literal == never; }

struct FormulaSize {
  double variables = 0;
  double clauses = 0;
  double literals = 0;

  /// The memory that one solver takes for a formula of this size.
  [[nodiscard]] double solver_bytes() const;

  /// The memory of one solver, plus that of the Formula and of the tables that it was made from.
  [[nodiscard]] double bytes() const;
};

/// A list of clauses, which any number of solvers may read. Clauses are never removed.
class Formula {
 public:
  explicit Formula(Task& task) : task_(task) {}

  Literal fresh() { return ++variables_; }

  /// Requires at least one of the literals to be true. Throws StopError if the task is stopped, or
  /// the formula outgrows the task's memory.
  void add(std::span<const Literal> clause);
  void add(std::initializer_list<Literal> clause) { add({clause.begin(), clause.size()}); }

  /// The literals of all the clauses. A 0 ends each clause.
  [[nodiscard]] std::span<const Literal> text() const { return text_; }
  [[nodiscard]] Literal variables() const { return variables_; }
  [[nodiscard]] FormulaSize size() const;

 private:
  Task& task_;
  std::vector<Literal> text_{always, 0};
  Literal variables_ = always;
  std::size_t clauses_ = 1;
};

}  // namespace vivace::detail::search::sat
