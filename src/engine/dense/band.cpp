#include "engine/dense/band.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vivace::detail::engine::dense {
namespace {

// A narrower block would lose over 6% to the margins at its sides.
constexpr std::int64_t least_block_width = 2048;

// The ends of the lines would cost more than the cells in a block with fewer rows.
constexpr std::int64_t least_block_rows = 256;

/// The width at which a block loses least to its margins.
std::int64_t best_width(const BandShape& shape) {
  return std::max(least_block_width, static_cast<std::int64_t>(std::sqrt(shape.block_cells())));
}

}  // namespace

// A margin of `depth` rows should be a small part of a block.
std::int64_t BandShape::block_cells() const {
  return is_deep() ? std::max(64 * ceil_divide(width, 64) * deep_block_rows, Slices::cached_cells())
                   : std::min(least_block_width *
                                  std::max<std::int64_t>(8 * depth * depth, least_block_rows),
                              Slices::cached_cells());
}

bool BandShape::spans_width() const {
  if (sides == Sides::given) {
    return false;
  }
  return is_deep() || width <= 2 * best_width(*this);
}

bool BandShape::spans_height() const {
  const std::int64_t block_width =
      spans_width() ? std::max<std::int64_t>(width, 64) : best_width(*this);
  return is_alone && sides != Sides::given && block_width * rows <= block_cells();
}

double BandShape::bytes() const {
  const double cells =
      static_cast<double>(width + 128) * static_cast<double>(rows + 2 * halo_rows());
  return BitGrid::bytes_for(width, 3 * halo_rows()) +
         Slices::bytes_for(std::min(cells, static_cast<double>(block_cells())));
}

struct Band::Pass {
  BitGrid& grid;
  const kernel::CompiledRule& rule;
  int parity;
  int generations;
};

Band::Band(std::int64_t top, const BandShape& shape)
    : top_(top),
      shape_(shape),
      halo_rows_(shape.halo_rows()),
      margin_rows_(shape.spans_height() ? 0 : shape.depth),
      block_words_(ceil_divide(shape.width, 64)),
      block_rows_(shape.rows),
      halo_(shape.width, 3 * halo_rows_) {
  // A pass must not fail halfway, so all its memory is taken now.
  if (!shape_.spans_width()) {
    block_words_ = even_share(block_words_, best_width(shape_) / 64);
  }
  block_rows_ = block_rows_for(shape_.depth);
  if (!shape_.spans_width()) {
    seam_.resize(block_rows_);
  }
  const Slices::Board largest{seam_.empty() ? shape_.width : 64 * (block_words_ + 2),
                              std::min(block_rows_, shape_.rows) + 2 * margin_rows_, false, false};
  slices_.arrange(largest, 1);
  slices_.arrange(
      largest, std::clamp<std::int64_t>(shape_.block_cells() / (largest.width * largest.height), 1,
                                        ceil_divide(shape_.width, 64 * block_words_)));
  slices_.stop_growing();
  last_row_.resize(block_words_ + 2 + Slices::most_extra_words);
}

// A short pass goes mostly to slicing, which is faster if the block stays in the cache.
std::int64_t Band::block_rows_for(int generations) const {
  if (shape_.spans_height()) {
    return shape_.rows;
  }
  const std::int64_t width = 64 * block_words_;
  const std::int64_t most =
      std::min(shape_.block_cells() / width,
               std::max<std::int64_t>(Slices::cached_cells() / width, 62 * generations));
  // A block's rows are cut into 64 parts, so a multiple of 64 wastes nothing.
  return 64 * ceil_divide(even_share(shape_.rows, most) + 2 * generations, 64) - 2 * generations;
}

void Band::copy_to_halo(std::int64_t offset, const BitGrid& grid, std::int64_t y) {
  std::copy_n(grid.row(y) - 1, grid.stride(), halo_row(offset) - 1);
}

void Band::set_live_rows(std::int64_t first, std::int64_t end) {
  first_live_row_ = first - top_;
  end_live_row_ = end - top_;
}

std::uint64_t* Band::source_row(BitGrid& grid, std::int64_t index) {
  if (index < first_old_row_) {
    return halo_row(index - first_old_row_);
  }
  return index < shape_.rows ? grid.row(top_ + index) : halo_row(index - shape_.rows);
}

void Band::advance(BitGrid& grid, const kernel::CompiledRule& rule, int parity, int generations) {
  const Pass pass{grid, rule, parity, generations};
  first_old_row_ = 0;
  const std::int64_t rows = std::min(block_rows_for(generations), block_rows_);
  for (; first_old_row_ < shape_.rows; first_old_row_ += rows) {
    const Span own{first_old_row_, std::min(first_old_row_ + rows, shape_.rows)};
    const int saved = own.end < shape_.rows ? generations : 0;
    for (int row = 0; row < saved; ++row) {
      copy_to_halo(halo_rows_ + row, grid, top_ + own.end - saved + row);
    }
    advance_rows(pass, own);
    if (saved != 0) {
      std::copy_n(halo_row(halo_rows_) - 1, saved * halo_.stride(), halo_row(-saved) - 1);
    }
  }
}

void Band::advance_rows(const Pass& pass, Span own) {
  const int margin = std::min(margin_rows_, pass.generations);
  const Span rows{std::max(own.first - margin, first_live_row_),
                  std::min(own.end + margin, end_live_row_)};
  if (!seam_.empty() && shape_.sides == Sides::wrapped) {
    for (std::int64_t y = rows.first; y < rows.end; ++y) {
      std::uint64_t* const row = source_row(pass.grid, y);
      row[-1] = columns_from(row, shape_.width - 64);
      write_columns(row, shape_.width, row[0]);
    }
  }
  for (std::int64_t word = 0; 64 * word < shape_.width;) {
    word = advance_blocks(pass, own, rows, word);
  }
}

// Slices one block, or several side by side if they are thin. Returns how many.
std::int64_t Band::load_blocks(const Pass& pass, Span own, Span rows, std::int64_t first_word) {
  const std::int64_t width = shape_.width;
  const std::int64_t words = ceil_divide(width, 64);
  const bool has_margins = !seam_.empty();
  const bool is_dead = shape_.sides == Sides::dead;
  const std::int64_t margin = western_margin(first_word);
  // Blocks that are stepped together must be alike, so they are never at a dead edge.
  const std::int64_t alike =
      is_dead && first_word == 0 ? 1 : (words - 2 - first_word) / block_words_;
  const std::int64_t end_column = width + (has_margins && !is_dead ? 64 : 0);
  const std::int64_t columns =
      std::min(64 * (first_word + block_words_ + 1), end_column) - 64 * (first_word - margin);
  const std::int64_t wanted = std::clamp<std::int64_t>(
      shape_.block_cells() / (columns * rows.size()), 1, std::max<std::int64_t>(alike, 1));
  const bool wraps = shape_.sides == Sides::wrapped;
  slices_.arrange(
      {columns, rows.size(), wraps && !has_margins, wraps && margin_rows_ == 0, pass.generations},
      wanted);
  const std::int64_t count = std::min(wanted, slices_.capacity());
  slices_.load(count, [&](std::int64_t block, std::int64_t y) {
    y += rows.first;
    const std::uint64_t* const cells =
        source_row(pass.grid, y) + first_word + block * block_words_ - margin;
    if (y >= own.first && y + 1 < own.end) {
      prefetch_words(cells + pass.grid.stride(), columns / 64);
    }
    if (y != shape_.rows - 1) {
      return cells;
    }
    std::copy_n(cells, ceil_divide(columns, 64), last_row_.data());
    return std::as_const(last_row_).data();
  });
  return count;
}

std::int64_t Band::western_margin(std::int64_t first_word) const {
  return seam_.empty() || (shape_.sides == Sides::dead && first_word == 0) ? 0 : 1;
}

// Steps the blocks that are sliced together. Returns the word after them.
std::int64_t Band::advance_blocks(const Pass& pass, Span own, Span rows, std::int64_t first_word) {
  const std::int64_t words = ceil_divide(shape_.width, 64);
  const std::int64_t margin = western_margin(first_word);
  const std::int64_t count = load_blocks(pass, own, rows, first_word);
  slices_.advance({.circuit = &pass.rule.circuit(pass.parity)},
                  {.circuit = &pass.rule.circuit(pass.parity + 1)}, pass.generations);
  slices_.store(0, count, [&](std::int64_t block, std::int64_t y, const std::uint64_t* row) {
    const std::int64_t first = first_word + block * block_words_;
    if (y += rows.first; y < own.first || y >= own.end) {
      return;
    }
    std::uint64_t* const cells = pass.grid.row(top_ + y) + first;
    const std::int64_t length = std::min(block_words_, words - first);
    const bool is_seam = block == count - 1 && first + length < words;
    if (block == 0 && first != 0) {
      cells[-1] = seam_[y - own.first];
    }
    if (is_seam) {
      seam_[y - own.first] = row[margin + length - 1];
    }
    std::copy_n(row + margin, length - (is_seam ? 1 : 0), cells);
    if (y + 1 < own.end) {
      prefetch_words(cells + pass.grid.stride(), length);
    }
  });
  return first_word + count * block_words_;
}

}  // namespace vivace::detail::engine::dense
