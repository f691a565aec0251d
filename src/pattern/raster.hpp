#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "pattern/bit_grid.hpp"
#include "pattern/bounds.hpp"
#include "pattern/soup.hpp"

namespace vivace::detail::inline pattern {

/// The cells of a soup or a BitGrid, with the top-left cell at (x, y). It is immutable and cheap to
/// copy. Its calls do what CellSet's calls of the same names do.
class Raster {
 public:
  Raster(const std::shared_ptr<const BitGrid>& grid, const Integer& x, const Integer& y);

  /// The soup's top-left cell is (0, 0). Throws InputError for a size or density out of range.
  explicit Raster(const Soup& soup);

  [[nodiscard]] const Bounds& area() const { return area_; }
  [[nodiscard]] const RowSource& rows() const { return *rows_; }

  /// The rows in memory; null for a soup.
  [[nodiscard]] std::shared_ptr<const BitGrid> grid() const {
    return grid_ != nullptr ? std::shared_ptr<const BitGrid>(rows_, grid_) : nullptr;
  }

  [[nodiscard]] bool empty() const;
  [[nodiscard]] Integer population() const;
  [[nodiscard]] std::optional<Bounds> bounds() const;
  void for_each_leaf(const Bounds& window, LeafVisitor visit) const;
  [[nodiscard]] double leaf_count() const;
  [[nodiscard]] std::size_t bytes() const { return rows_->bytes(); }
  [[nodiscard]] Raster translated(const Integer& east, const Integer& south) const;

 private:
  std::shared_ptr<const RowSource> rows_;
  const BitGrid* grid_ = nullptr;
  Bounds area_;
};

}  // namespace vivace::detail::inline pattern
