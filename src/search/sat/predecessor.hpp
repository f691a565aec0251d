// The formula for a predecessor of a target pattern. It has a layer for each generation. The first
// layer is unknown within `free_`, and dead outside it. Each later layer is unknown wherever those
// cells could reach. The last layer is the target.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "search/sat/rule_clauses.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::search::sat {

class PredecessorProblem {
 public:
  /// `bounds` is a rectangle that holds the target. `parity` is that of the target's generation. If
  /// the options give no margin, the whole grid is searched in each finite direction.
  PredecessorProblem(const Steps& steps, const Topology& grid, const Box& bounds, int parity,
                     const ReverseOptions& options);

  /// The least memory that the problem needs.
  [[nodiscard]] double bytes() const;

  /// Returns the predecessor's cells, and fills in all of `result` except `pattern`, `board` and
  /// `margin`. It calls `improved` with the population of each predecessor that is the best so far.
  Cells solve(const Cells& target, Task& task, Reversal& result,
              absl::FunctionRef<void(std::size_t)> improved) const;

 private:
  [[nodiscard]] Box reach(std::int64_t generation) const;
  [[nodiscard]] const RuleClauses& step_from(std::int64_t generation) const;
  void add_to(Formula& formula, Layer layer, const Cells& target) const;
  [[nodiscard]] std::optional<Cells> any(const Cells& target, Task& task) const;
  [[nodiscard]] std::optional<bool> is_orphan(const Cells& target, Task& task) const;

  const Steps& steps_;
  Topology grid_;
  Box bounds_;
  Box free_;
  std::int64_t generations_;
  int parity_;
  bool minimizes_;
  bool has_margin_;
};

/// How far the search reaches beyond the target's bounds in an infinite direction. Throws
/// InputError if the generations or the margin are negative, and LimitError if they are too large.
std::int64_t margin_from(const ReverseOptions& options);

}  // namespace vivace::detail::search::sat
