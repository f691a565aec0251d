// Going back, as a formula. Generation 0 is unknown within `free`, and dead outside it. Each later
// one is unknown wherever those cells could reach, and the last is the target.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "search/sat/rule_clauses.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::sat {

class PredecessorProblem {
 public:
  /// `bounds` holds the target, and `parity` is that of its generation. Without a margin, finite
  /// sides are searched whole.
  PredecessorProblem(const Steps& steps, const Topology& grid, const Rectangle& bounds, int parity,
                     const ReverseOptions& options);

  /// The memory that it needs at the least.
  [[nodiscard]] double bytes() const;

  /// Fills in all of `result` but its `pattern`, `board` and `margin`, and returns what it found.
  /// `improved` is told the population of each that is the best so far.
  Cells solve(const Cells& target, Task& task, Reversal& result,
              absl::FunctionRef<void(std::size_t)> improved) const;

 private:
  [[nodiscard]] Rectangle reach(std::int64_t generation) const;
  [[nodiscard]] const RuleClauses& step_from(std::int64_t generation) const;
  void add_to(Formula& formula, Layer layer, const Cells& target) const;
  [[nodiscard]] std::optional<Cells> any(const Cells& target, Task& task) const;
  [[nodiscard]] std::optional<bool> is_orphan(const Cells& target, Task& task) const;

  const Steps& steps_;
  Topology grid_;
  Rectangle bounds_;
  Rectangle free_;
  std::int64_t generations_;
  int parity_;
  bool minimizes_;
  bool has_margin_;
};

/// How far beyond its bounds the search reaches along an infinite side. Throws InputError or
/// LimitError for counts that no search could have.
std::int64_t margin_from(const ReverseOptions& options);

}  // namespace vivace::detail::sat
