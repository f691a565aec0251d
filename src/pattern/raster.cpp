#include "pattern/raster.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace vivace::detail::inline pattern {
namespace {

// Rows are read in pieces, so that 32 of them stay in the first-level cache.
constexpr std::int64_t piece_words = 64;

// Calls `visit(y, first_word, words)` for every piece of every row, until `is_done`.
void for_each_piece(const RowSource& rows, auto&& visit, const bool& is_done = false) {
  std::array<std::uint64_t, piece_words> buffer{};
  for (std::int64_t y = 0; y < rows.height() && !is_done; ++y) {
    for (std::int64_t first = 0; first < rows.row_words(); first += piece_words) {
      const auto words = std::span(buffer).first(std::min(piece_words, rows.row_words() - first));
      rows.read(y, first, words);
      visit(y, first, words);
    }
  }
}

// The indices from `first` up to `end` of the leaves that overlap a window along one axis.
struct LeafRange {
  LeafRange(const Integer& start, const Integer& length, std::int64_t size) {
    const Integer stop = start + length;
    if (length > 0 && stop > 0 && start < size) {
      offset = to_int64(start);
      first = std::max<std::int64_t>(offset, 0) / leaf_side;
      end = ceil_divide(at_most(stop, size), leaf_side);
    }
  }

  std::int64_t offset = 0;
  std::int64_t first = 0;
  std::int64_t end = 0;
};

// Cuts one piece of a band of rows into `leaves`, two for each word.
void cut_leaves(const RowSource& rows, std::int64_t top, std::int64_t first_word,
                std::vector<Leaf>& leaves) {
  std::array<std::uint64_t, piece_words> buffer{};
  const auto words = std::span(buffer).first(leaves.size() / 2);
  for (int row = 0; row < leaf_side && top + row < rows.height(); ++row) {
    rows.read(top + row, first_word, words);
    for (std::size_t word = 0; word < words.size(); ++word) {
      leaves[2 * word].rows[row] = static_cast<std::uint32_t>(words[word]);
      leaves[2 * word + 1].rows[row] = static_cast<std::uint32_t>(words[word] >> leaf_side);
    }
  }
}

}  // namespace

Raster::Raster(const std::shared_ptr<const BitGrid>& grid, const Integer& x, const Integer& y)
    : rows_(grid), grid_(grid.get()), area_{x, y, rows_->width(), rows_->height()} {}

Raster::Raster(const Soup& soup)
    : rows_(std::make_shared<const SoupRows>(soup)), area_{0, 0, soup.width, soup.height} {}

void Raster::for_each_leaf(const Bounds& window, LeafVisitor visit) const {
  require_addressable(window);
  const LeafRange columns(window.x - area_.x, window.width, rows_->width());
  const LeafRange bands(window.y - area_.y, window.height, rows_->height());
  const std::int64_t end_word = ceil_divide(columns.end, 2);
  std::vector<Leaf> leaves;
  for (std::int64_t band = bands.first; band < bands.end; ++band) {
    for (std::int64_t word = columns.first / 2; word < end_word; word += piece_words) {
      leaves.assign(2 * std::min(piece_words, end_word - word), Leaf{});
      cut_leaves(*rows_, band * leaf_side, word, leaves);
      std::int64_t column = 2 * word;
      for (const Leaf& leaf : leaves) {
        if (column >= columns.first && column < columns.end && !leaf.empty()) {
          visit(column * leaf_side - columns.offset, band * leaf_side - bands.offset, leaf);
        }
        ++column;
      }
    }
  }
}

double Raster::leaf_count() const {
  return static_cast<double>(ceil_divide(rows_->width(), leaf_side) *
                             ceil_divide(rows_->height(), leaf_side));
}

Raster Raster::translated(const Integer& east, const Integer& south) const {
  Raster moved = *this;
  moved.area_.x += east;
  moved.area_.y += south;
  return moved;
}

bool Raster::empty() const {
  bool has_cells = false;
  for_each_piece(
      *rows_,
      [&](std::int64_t /*y*/, std::int64_t /*first_word*/, auto words) {
        has_cells = has_cells || count_bits(words) != 0;
      },
      has_cells);
  return !has_cells;
}

Integer Raster::population() const {
  std::uint64_t count = 0;
  for_each_piece(*rows_, [&](std::int64_t /*y*/, std::int64_t /*first_word*/, auto words) {
    count += count_bits(words);
  });
  return count;
}

std::optional<Bounds> Raster::bounds() const {
  Cell least{rows_->width(), rows_->height()};
  Cell most{-1, -1};
  const auto is_live = [](std::uint64_t word) { return word != 0; };
  for_each_piece(*rows_, [&](std::int64_t y, std::int64_t first_word, auto words) {
    const auto west = std::find_if(words.begin(), words.end(), is_live);
    if (west != words.end()) {
      const auto east = std::find_if(words.rbegin(), words.rend(), is_live);
      const std::int64_t west_x = 64 * (first_word + (west - words.begin()));
      const std::int64_t past_east_x = 64 * (first_word + (words.rend() - east));
      least = {std::min(least.x, west_x + std::countr_zero(*west)), std::min(least.y, y)};
      most = {std::max(most.x, past_east_x - 1 - std::countl_zero(*east)), y};
    }
  });
  if (most.y < 0) {
    return std::nullopt;
  }
  return Bounds{area_.x + least.x, area_.y + least.y, most.x - least.x + 1, most.y - least.y + 1};
}

}  // namespace vivace::detail::inline pattern
