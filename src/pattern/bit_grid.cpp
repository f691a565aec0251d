#include "pattern/bit_grid.hpp"

#include <algorithm>

namespace vivace::detail::inline pattern {

std::int64_t BitGrid::stride_for(std::int64_t width) {
  return 1 + ceil_divide(width + spare_columns, 64);
}

BitGrid::BitGrid(std::int64_t width, std::int64_t height)
    : RowSource(width, height), stride_(stride_for(width)), words_(stride_ * height) {}

double BitGrid::bytes_for(std::int64_t width, std::int64_t height) {
  return static_cast<double>(stride_for(width)) * static_cast<double>(height) * 8;
}

void BitGrid::fill(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const {
  std::copy_n(row(y) + first_word, words.size(), words.begin());
}

void BitGrid::add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf) {
  const std::int64_t shift = x & 63;
  const std::int64_t end = std::min(y + leaf_side, height());
  for (std::int64_t line = std::max<std::int64_t>(y, 0); line < end; ++line) {
    const std::uint64_t bits = leaf.rows[line - y];
    std::uint64_t* words = row(line) + (x >> 6);
    words[0] |= bits << shift;
    if (shift > leaf_side) {
      words[1] |= bits >> (64 - shift);
    }
  }
}

BitGrid BitGrid::copy_of(const RowSource& rows) {
  BitGrid grid(rows.width(), rows.height());
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    rows.read(y, 0, std::span(grid.row(y), grid.row_words()));
  }
  return grid;
}

}  // namespace vivace::detail::inline pattern
