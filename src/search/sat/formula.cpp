#include "search/sat/formula.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace vivace::detail::search::sat {

// The factors were fitted to CaDiCaL's peak memory. The peak comes while it eliminates variables
// and copies its clauses.
double FormulaSize::solver_bytes() const { return 300 * variables + 130 * clauses + 20 * literals; }

// The formula's own vectors count twice, because a vector may be only half full.
double FormulaSize::bytes() const {
  return solver_bytes() + 2 * sizeof(Literal) * (variables + clauses + literals);
}

void Formula::add(std::span<const Literal> clause) {
  if (std::ranges::find(clause, always) != clause.end()) {
    return;
  }
  std::ranges::remove_copy(clause, std::back_inserter(text_), never);
  text_.push_back(0);
  // Adding this many clauses takes under a millisecond, and under a megabyte.
  constexpr std::size_t clauses_between_checks = 1024;
  if (++clauses_ % clauses_between_checks == 0) {
    task_.poll();
    if (size().bytes() > static_cast<double>(task_.limit_bytes()) ||
        variables_ > std::numeric_limits<Literal>::max() / 2) {
      throw StopError(Reason::memory);
    }
  }
}

FormulaSize Formula::size() const {
  return {.variables = static_cast<double>(variables_),
          .clauses = static_cast<double>(clauses_),
          .literals = static_cast<double>(text_.size() - clauses_)};
}

}  // namespace vivace::detail::search::sat
