#pragma once

#include <cstddef>
#include <cstdint>

#include "pattern/leaf.hpp"
#include "pattern/row_source.hpp"
#include "support/page_array.hpp"

namespace vivace::detail::inline pattern {

/// Sets column `x` of a row of words; `x` may be negative.
inline void set_bit(std::uint64_t* row, std::int64_t x, bool alive) {
  const std::uint64_t bit = std::uint64_t{1} << (x & 63);
  row[x >> 6] = alive ? row[x >> 6] | bit : row[x >> 6] & ~bit;
}

/// Columns x to x + 63 of a row.
inline std::uint64_t columns_from(const std::uint64_t* row, std::int64_t x) {
  const std::int64_t shift = x & 63;
  return shift == 0 ? row[x >> 6] : row[x >> 6] >> shift | row[(x >> 6) + 1] << (64 - shift);
}

/// Writes columns x to x + 63 of a row, and clears the rest of the last word that it writes.
inline void write_columns(std::uint64_t* row, std::int64_t x, std::uint64_t columns) {
  const std::int64_t shift = x & 63;
  row[x >> 6] = (row[x >> 6] & ~(~std::uint64_t{0} << shift)) | columns << shift;
  if (shift != 0) {
    row[(x >> 6) + 1] = columns >> (64 - shift);
  }
}

/// A rectangle stored at a bit per cell, row after row.
///
/// Each row has 64 spare columns on either side, where the dense engine keeps copies of the cells
/// that lie across the edge. They are not part of the cells, and may hold anything.
class BitGrid final : public RowSource {
 public:
  static constexpr int spare_columns = 64;

  /// All dead.
  BitGrid(std::int64_t width, std::int64_t height);

  [[nodiscard]] static BitGrid copy_of(const RowSource& rows);

  /// The memory that such a grid takes.
  [[nodiscard]] static double bytes_for(std::int64_t width, std::int64_t height);

  /// The words from one row to the next.
  [[nodiscard]] std::int64_t stride() const { return stride_; }
  [[nodiscard]] static std::int64_t stride_for(std::int64_t width);

  /// The word with columns 0 to 63 of row `y`. The word before it holds the western spare columns.
  [[nodiscard]] std::uint64_t* row(std::int64_t y) { return words_.data() + y * stride_ + 1; }
  [[nodiscard]] const std::uint64_t* row(std::int64_t y) const {
    return words_.data() + y * stride_ + 1;
  }

  /// `x` may be a spare column.
  [[nodiscard]] bool get(std::int64_t x, std::int64_t y) const {
    return ((row(y)[x >> 6] >> (x & 63)) & 1U) != 0;
  }
  void set(std::int64_t x, std::int64_t y, bool alive) { set_bit(row(y), x, alive); }

  /// Adds the live cells of a leaf whose top-left cell is (x, y). The leaf must overlap the grid.
  /// Cells beyond the sides go into the spare columns, and rows beyond the top or bottom are
  /// skipped.
  void add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf);

  [[nodiscard]] std::size_t bytes() const override { return words_.bytes(); }

 private:
  void fill(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const override;

  std::int64_t stride_;
  PageArray<std::uint64_t> words_;
};

}  // namespace vivace::detail::inline pattern
