#include "board/sheet.hpp"

#include <algorithm>
#include <utility>

#include "support/integer.hpp"

namespace vivace::detail::board {
namespace {

// The kernel works down columns. This many rows of a wide board stay cached for the next column.
constexpr std::int64_t rows_in_sweep = 4 * kernel::sweep_rows;

}  // namespace

// The cells are written as whole words, and there must be a column after them.
std::int64_t Sheet::Shape::row_words() const {
  const std::int64_t lanes = kernel::kernels().lanes;
  return lanes * ceil_divide(ceil_divide(columns, 64) + 1, lanes);
}

std::int64_t Sheet::Shape::words() const {
  return 2 * (rows + entry_row) * row_words() + 3 * spare_words;
}

Sheet::Sheet(const Shape& shape, bool wraps, std::uint64_t* memory)
    : kernels_(kernel::kernels()),
      shape_(shape),
      wraps_(wraps),
      row_words_(shape.row_words()),
      present_(memory + spare_words),
      former_(present_ + (shape.rows + entry_row) * row_words_ + spare_words) {}

void Sheet::fill_sides(std::int64_t rows) const {
  const std::int64_t end = shape_.columns;
  const unsigned wrap = wraps_ ? 1 : 0;
  for (auto [row, stride] = cells(0); rows > 0; --rows, row += stride) {
    row[-1] = (row[(end - 1) / 8] >> (end - 1) % 8 & wrap) << 7U;
    row[end / 8] = (row[end / 8] & low_bits(end % 8)) | (row[0] & wrap) << end % 8;
  }
}

void Sheet::clear_beside_cells() const {
  const std::int64_t end = shape_.columns;
  for (std::int64_t y = 1; y <= shape_.rows; ++y) {
    const auto [row, stride] = cells(y);
    row[-1] = 0;
    row[end / 8] &= low_bits(end % 8);
    std::fill(row + end / 8 + 1, row + stride - 1, 0);
  }
}

void Sheet::step(const kernel::Circuit& circuit) {
  const std::int64_t last = shape_.rows;
  for (const auto& [beyond, opposite] :
       {std::pair<std::int64_t, std::int64_t>{0, last}, {last + 1, 1}}) {
    if (wraps_) {
      std::ranges::copy(rows(opposite, 1), rows(beyond, 1).begin());
    } else {
      std::ranges::fill(rows(beyond, 1), 0);
    }
  }
  step_rows(circuit, last, 1);
}

void Sheet::slide(const kernel::Circuit& circuit, std::int64_t count, std::uint64_t* carry) {
  std::copy_n(carry, entry_row * row_words_, present_);
  std::ranges::copy(rows(count, entry_row), carry);
  step_rows(circuit, count, entry_row);
}

void Sheet::step_rows(const kernel::Circuit& circuit, std::int64_t count, std::int64_t output_row) {
  fill_sides(count + 2);
  for (std::int64_t row = 0; row < count; row += rows_in_sweep) {
    kernels_.step_rows(circuit, {.input = present_ + row * row_words_,
                                 .output = former_ + (output_row + row) * row_words_,
                                 .rows = std::min(rows_in_sweep, count - row),
                                 .row_words = row_words_});
  }
  std::swap(present_, former_);
}

}  // namespace vivace::detail::board
