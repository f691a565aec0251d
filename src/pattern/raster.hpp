#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "pattern/cell_set.hpp"

namespace vivace::detail {

/// A rectangle of cells that is read a row at a time. Bit i of word w is column 64 w + i.
class RowSource {
 public:
  RowSource(std::int64_t width, std::int64_t height) : width_(width), height_(height) {}
  virtual ~RowSource() = default;

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t height() const { return height_; }
  [[nodiscard]] std::int64_t row_words() const { return ceil_divide(width_, 64); }

  /// Fills `words` from word `first_word` of row `y`, all within the row.
  /// Bits past the width are zero.
  void read(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const;

  [[nodiscard]] virtual std::size_t bytes() const = 0;

 protected:
  RowSource(RowSource&&) = default;
  RowSource& operator=(RowSource&&) = default;

 private:
  /// As `read`, but bits past the width may hold anything.
  virtual void fill(std::int64_t y, std::int64_t first_word,
                    std::span<std::uint64_t> words) const = 0;

  std::int64_t width_;
  std::int64_t height_;
};

/// The cells of a RowSource, with its top-left cell at (x, y).
class Raster final : public CellSet {
 public:
  Raster(std::shared_ptr<const RowSource> rows, const Integer& x, const Integer& y);

  [[nodiscard]] const std::shared_ptr<const RowSource>& rows() const { return rows_; }

  [[nodiscard]] std::optional<Bounds> extent() const override { return area_; }
  void for_each_leaf(const Bounds& window, LeafVisitor visit) const override;
  [[nodiscard]] double leaf_count() const override;
  [[nodiscard]] std::size_t bytes() const override { return rows_->bytes(); }
  [[nodiscard]] std::shared_ptr<const Quadtree> tree(std::size_t limit_bytes) const override;
  [[nodiscard]] CellSetPtr translated(const Integer& east, const Integer& south) const override;

 private:
  [[nodiscard]] Integer count_cells() const override;
  [[nodiscard]] std::optional<Bounds> find_bounds() const override;

  std::shared_ptr<const RowSource> rows_;
  Bounds area_;
};

}  // namespace vivace::detail
