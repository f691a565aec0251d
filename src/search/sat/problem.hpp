#pragma once

#include <vector>

#include "objects/object.hpp"
#include "search/sat/layer.hpp"
#include "search/sat/portfolio.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::search::sat {

/// A search, as clauses over a layer for each generation.
class Problem {
 public:
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  [[nodiscard]] const Layer& first() const { return layers_.front(); }

  /// The generations of a solution, as the search gives them.
  [[nodiscard]] virtual Object object_in(const Portfolio& solution) const;

  /// Rules out the solutions that give this object.
  virtual void exclude(const Object& object) = 0;

 protected:
  Problem(Formula& formula, Cell move) : formula_(formula), move_(move) {}

  /// Requires a live cell in `area`, in one of the first so many layers.
  void require_live(std::size_t layers, const Box& area);

  /// Requires the first layer to come back after no fewer generations than the period.
  void require_exact_period(const SearchOptions& options);

  Formula& formula_;
  Cell move_;
  std::vector<Layer> layers_;
};

}  // namespace vivace::detail::search::sat
