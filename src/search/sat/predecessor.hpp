// The formula for a predecessor of a target pattern. It has a layer for each generation. The first
// layer is unknown within `free_`, and dead outside it. Each later layer is unknown wherever those
// cells could reach. The last layer is the target.
#pragma once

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

  [[nodiscard]] const Box& free() const { return free_; }

  /// The rectangle that can hold live cells, this many generations after the predecessor.
  [[nodiscard]] Box reach(std::int64_t generation) const;

  /// Requires `first` to become `target`.
  void add_to(Formula& formula, const Layer& first, const Cells& target) const;

  /// Returns a layer that is alive where the future of `first` differs from `target`.
  [[nodiscard]] Layer add_errors(Formula& formula, const Layer& first, const Cells& target) const;

  /// Whether `target` has no parent, whatever surrounds it, if the solver can soon tell.
  [[nodiscard]] std::optional<bool> is_orphan(const Cells& target, Task& task) const;

 private:
  [[nodiscard]] const RuleClauses& step_from(std::int64_t generation) const;
  [[nodiscard]] Layer run(Formula& formula, Layer layer, std::int64_t generations) const;

  const Steps& steps_;
  Topology grid_;
  Box bounds_;
  Box free_;
  std::int64_t generations_;
  int parity_;
  bool has_margin_;
};

/// How far the search reaches beyond the target's bounds in an infinite direction. Throws
/// InputError if the generations or the margin are negative, and LimitError if they are too large.
std::int64_t margin_from(const ReverseOptions& options);

}  // namespace vivace::detail::search::sat
