#include "board/sheet.hpp"

#include <algorithm>
#include <utility>

#include "pattern/bit_grid.hpp"

namespace vivace::detail::board {
namespace {

// The kernel works down columns. This many rows of a wide board stay cached for the next column.
constexpr std::int64_t rows_in_sweep = 4 * kernel::sweep_rows;

}  // namespace

std::int64_t Sheet::Shape::row_words() const {
  const std::int64_t last_board = std::max(pitch(), 8 * ceil_divide(columns, 64));
  const std::int64_t lanes = kernel::kernels().lanes;
  return lanes * ceil_divide(leading_bytes + (boards - 1) * pitch() + last_board, 8 * lanes);
}

std::int64_t Sheet::Shape::words() const {
  return (mask_rows + 2 * (rows + 2)) * row_words() + 3 * spare_words;
}

Sheet::Sheet(const Shape& shape, bool wrap, std::uint64_t* memory)
    : kernels_(kernel::kernels()),
      shape_(shape),
      wrap_(wrap),
      row_words_(shape.row_words()),
      masks_(memory),
      present_(masks_ + mask_rows * row_words_ + spare_words),
      former_(present_ + (shape.rows + 2) * row_words_ + spare_words) {
  draw_masks();
}

void Sheet::draw_masks() {
  std::fill_n(masks_, mask_rows * row_words_, 0);
  for (std::int64_t board = 0; board < shape_.boards; ++board) {
    std::uint8_t* const own = cells_in(masks_, 0, board).first;
    std::fill_n(own, shape_.columns / 8, 0xff);
    own[shape_.columns / 8] = static_cast<std::uint8_t>(low_bits(shape_.columns % 8));
    const std::int64_t first = 8 * (leading_bytes + board * shape_.pitch());
    set_bit(masks_ + row_words_, first - 1, wrap_);
    set_bit(masks_ + 2 * row_words_, first + shape_.columns, wrap_);
  }
}

void Sheet::step_rows(const kernel::Circuit& circuit, std::int64_t count, std::int64_t output_row) {
  kernels_.fill_gaps({present_, count + 2, row_words_, masks_, shape_.columns});
  const kernel::RowLayout layout{row_words_ / kernels_.lanes, false, row_words_};
  for (std::int64_t row = 0; row < count; row += rows_in_sweep) {
    kernels_.step_rows(circuit, {.input = present_ + row * row_words_,
                                 .output = former_ + (output_row + row) * row_words_,
                                 .rows = std::min(rows_in_sweep, count - row),
                                 .layout = layout,
                                 .walls = nullptr});
  }
  std::swap(present_, former_);
}

void Sheet::step(const kernel::Circuit& circuit) {
  const std::int64_t last = shape_.rows;
  for (const auto& [beyond, opposite] :
       {std::pair<std::int64_t, std::int64_t>{0, last}, {last + 1, 1}}) {
    if (wrap_) {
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

}  // namespace vivace::detail::board
