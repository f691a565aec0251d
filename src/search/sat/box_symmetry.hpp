#pragma once

#include <vector>

#include "rule/symmetry.hpp"
#include "search/sat/layer.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::search::sat {

/// A search's symmetry, about the middle of its box.
class BoxSymmetry {
 public:
  /// Throws InputError for an unknown name, or a symmetry that the rule or the move lacks.
  /// With `is_turned`, a symmetry that can lie in two ways lies the other way, unless the pattern
  /// moves.
  explicit BoxSymmetry(const SearchOptions& options, bool is_turned = false);

  /// The largest part of the box that has the symmetry's kind of middle. It begins at (0, 0).
  [[nodiscard]] const Box& box() const { return box_; }

  /// The cell's images, itself among them.
  [[nodiscard]] Cells orbit(Cell cell) const;

  /// Whether a pattern keeps the symmetry when it is moved so.
  [[nodiscard]] bool allows(Cell move) const;

 private:
  std::vector<Orientation> group_;
  Box box_;
};

}  // namespace vivace::detail::search::sat
