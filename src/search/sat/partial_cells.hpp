// What is known of the cells of a partial pattern before a solver begins: which are alive or dead,
// and which are tied to others by a name, a symmetry or the period.
#pragma once

#include <optional>
#include <vector>

#include "pattern/partial_data.hpp"
#include "search/sat/box_symmetry.hpp"
#include "search/sat/rule_clauses.hpp"

namespace vivace::detail::search::sat {

struct PartialCells {
  /// `options` have the drawing's size, and a period of 0 if the pattern need not repeat.
  PartialCells(const PartialData& drawing, const SearchOptions& options, const Steps& steps,
               const BoxSymmetry& symmetry, Task& task);

  /// The generations that are drawn, or a whole period if that is more. Tied cells share a
  /// variable. The variables are numbered as a new Formula would number them.
  std::vector<Layer> layers;
  Literal variables = always;
  /// If there is one, the layers are empty.
  std::optional<Contradiction> contradiction;
};

/// The number of steps of the rule that a search must hold to.
std::int64_t step_count(const PartialData& drawing, const SearchOptions& options);

/// Whether the rule decides this cell, in a generation from 1 to `step_count`.
bool obeys_rule(const PartialData& drawing, const SearchOptions& options, std::int64_t generation,
                Cell cell);

/// The cells that the rule might decide, after a step.
Box stepped_area(const SearchOptions& options);

}  // namespace vivace::detail::search::sat
