#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

#include "support/task.hpp"

namespace vivace::detail::sat {

/// A variable's number, or its negative for "not", as in DIMACS.
using Literal = int;

/// Variable 1 is true, so that known cells need no special case.
constexpr Literal always = 1;
constexpr Literal never = -always;

constexpr bool is_known(Literal literal) { return literal == always || literal == never; }

struct FormulaSize {
  double variables = 0;
  double clauses = 0;
  double literals = 0;

  /// The memory that one solver takes for so much.
  [[nodiscard]] double solver_bytes() const;

  /// The same, with the Formula and the tables that it was made from.
  [[nodiscard]] double bytes() const;
};

/// Clauses, kept for any number of solvers to read. It only grows.
class Formula {
 public:
  explicit Formula(Task& task) : task_(task) {}

  Literal fresh() { return ++variables_; }

  /// Says that one of these holds. Throws StopError.
  void add(std::span<const Literal> clause);
  void add(std::initializer_list<Literal> clause) { add({clause.begin(), clause.size()}); }

  /// Each clause, with a 0 after it.
  [[nodiscard]] std::span<const Literal> text() const { return text_; }
  [[nodiscard]] Literal variables() const { return variables_; }
  [[nodiscard]] FormulaSize size() const;

 private:
  Task& task_;
  std::vector<Literal> text_{always, 0};
  Literal variables_ = always;
  std::size_t clauses_ = 1;
};

}  // namespace vivace::detail::sat
