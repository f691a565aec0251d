// What the searches in a box and from a partial pattern share: listing the solutions of a Problem,
// within a bound on their cells, and perhaps the smallest first.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "search/phases.hpp"
#include "search/sat/counting.hpp"
#include "search/sat/problem.hpp"

namespace vivace::detail::search::sat {

/// Adds a problem to a formula. The options may be narrower than those of the whole search.
using MakeProblem = std::function<std::unique_ptr<Problem>(const SearchOptions&, Formula&)>;

/// Receives each solution, and returns whether the search should go on.
using Collector = absl::FunctionRef<bool(const Object&)>;

/// A problem and its solvers.
class Listing {
 public:
  Listing(const SearchOptions& options, const MakeProblem& make, Task& task);

  /// Passes solutions to `collect`. Returns `satisfiable` once `collect` has enough,
  /// `unsatisfiable` once there are no more, and `open` if the next takes more than `conflicts`.
  Answer run(std::int64_t conflicts, Collector collect, Literal assumption = always);

  /// The same for the solutions of at least `fewest` cells, smallest first, with no limit.
  Answer run_by_size(std::size_t fewest, Collector collect);

  /// The solution that has this generation 0. There must be one.
  Object completed(const Cells& first);

  [[nodiscard]] const Box& area() const { return problem_->first().area(); }

 private:
  Formula formula_;
  Portfolio portfolio_;
  std::unique_ptr<Problem> problem_;
};

struct ListingPlan {
  MakeProblem make;
  /// Gives solutions to the collector, in any order. Returns whether it proved that there are no
  /// more.
  std::function<bool(Task&, Collector)> list;
  /// Solutions with the same key count as one.
  std::function<std::string(const Object&)> key_of;
  /// Runs a solution forward, and returns it as the caller gets it. It must not stop.
  std::function<Pattern(const Object&)> checked;
};

/// A search holds up to this many formulas, so each has that share of the memory.
constexpr int listings_at_once = 3;

/// Fills in `findings`.
void find_patterns(const SearchOptions& options, const ListingPlan& plan, Task& task,
                   Findings& findings);

/// Throws InputError or LimitError for options that no search can take.
void require_valid(const SearchOptions& options);

}  // namespace vivace::detail::search::sat
