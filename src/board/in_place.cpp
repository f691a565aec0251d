// Steps a board in place, a few rows at a time. The rows are checked and packed into a Sheet on the
// stack, stepped as bits, and unpacked over their old cells while those are still in the cache.
//
// A bad cell may be found after the rows above it have changed, and those rows must then be
// restored. A row's old state takes far less room as bits than as cells. So it is kept in the
// memory of the row's first few cells, called the head, along with the head's own new bits:
//
//   a row's memory:   | old bits of the row | new bits of the head | ... | the other new cells ...
//                     |<--------------------- the head ------------------>|
//
// At the end, the heads are unpacked. After an error, the old bits restore the whole rows instead.
#include "board/in_place.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "board/sheet.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "vivace/life.hpp"

namespace vivace::detail::board {
namespace {

// 32 KiB fits in any first-level cache, and is modest for a thread's stack.
constexpr std::int64_t stack_words = 4096;

// The most bytes of the caller's cells in a block of rows, which should stay in the second-level
// cache until they are overwritten. Halving this, or prefetching the next block, measured no
// faster.
constexpr std::int64_t block_bytes = std::int64_t{128} << 10U;

// Rows stored outside the sheet: the two carried between blocks, and the row below the board.
constexpr std::int64_t kept_rows = 3;

std::int64_t bytes_for_bits(std::int64_t cells) { return 8 * ceil_divide(cells, 64); }

// How many rows of the board fit on the stack at a time. It is 0 or less if the board is too wide.
std::int64_t block_rows(const ErasedBoard& board) {
  const Sheet::Shape bare{static_cast<std::int64_t>(board.columns)};
  const std::int64_t room = (stack_words - bare.words()) / bare.row_words() - kept_rows;
  const auto row_bytes = static_cast<std::int64_t>(board.columns * board.cell_bytes);
  return std::min({room / 2, std::max<std::int64_t>(2, block_bytes / row_bytes),
                   static_cast<std::int64_t>(board.rows) + 1});
}

class SlidingStep {
 public:
  SlidingStep(const ErasedBoard& board, bool wrap, std::int64_t block, std::uint64_t* memory)
      : board_(board),
        rows_(static_cast<std::int64_t>(board.rows)),
        wrap_(wrap),
        sheet_({static_cast<std::int64_t>(board.columns), block}, wrap, memory),
        carry_(memory + sheet_.shape().words()),
        beyond_(carry_ + Sheet::entry_row * sheet_.row_words()),
        row_bytes_(bytes_for_bits(sheet_.shape().columns)),
        head_(board) {
    // Each cell of the head needs one bit for its own new state. Its other bits hold old bits.
    head_.columns = 8 * bytes_for_bits(ceil_divide(8 * row_bytes_, 8 * board.cell_bytes - 1));
    // If the heads would be over a quarter of the board, it is cheaper to check the board first.
    keeps_old_bits_ =
        rows_ > block && board.column_stride == 1 && 4 * head_.columns <= board.columns;
  }

  // Returns false, with the board as it was, if it has a bad cell.
  bool run() {
    const bool is_one_block = rows_ <= sheet_.shape().rows;
    if (!is_one_block && !keeps_old_bits_ && !kernel::kernels().pack_rows(board_, 0, rows_, {})) {
      return false;
    }
    if (!begin()) {
      return false;
    }
    for (std::int64_t done = 0; done < rows_; done += sheet_.shape().rows) {
      if (!step_block(done, std::min(sheet_.shape().rows, rows_ - done))) {
        unpack_heads(keeps_old_bits_ ? done : 0, board_, 0);
        return false;
      }
    }
    unpack_heads(keeps_old_bits_ ? rows_ : 0, head_, row_bytes_);
    return true;
  }

 private:
  // Puts the row above the board and the first row in `carry_`, and the row below it in `beyond_`.
  bool begin() {
    const bool is_valid =
        kernel::kernels().pack_rows(board_, 0, 1, sheet_.cells(1)) &&
        (!wrap_ || kernel::kernels().pack_rows(board_, rows_ - 1, 1, sheet_.cells(0)));
    if (!wrap_) {
      std::ranges::fill(sheet_.rows(0, 1), 0);
    }
    std::ranges::copy(sheet_.rows(0, Sheet::entry_row), carry_);
    std::ranges::copy(sheet_.rows(wrap_ ? 1 : 0, 1), beyond_);
    return is_valid;
  }

  bool step_block(std::int64_t first, std::int64_t count) {
    static const kernel::Circuit life;
    const std::int64_t below = std::min(count, rows_ - first - 1);
    if (!kernel::kernels().pack_rows(board_, first + 1, below, sheet_.cells(Sheet::entry_row))) {
      return false;
    }
    if (below < count) {
      std::copy_n(beyond_, sheet_.row_words(), sheet_.rows(Sheet::entry_row + below, 1).begin());
    }
    sheet_.slide(life, count, carry_);
    kernel::kernels().unpack_rows(board_, first, count, sheet_.cells(Sheet::entry_row));
    for (std::int64_t row = 0; keeps_old_bits_ && row < count; ++row) {
      std::uint8_t* const head = memory_of(first + row);
      std::memcpy(head, sheet_.former_cells(1 + row).first, row_bytes_);
      std::memcpy(head + row_bytes_, sheet_.cells(Sheet::entry_row + row).first, head_.columns / 8);
    }
    return true;
  }

  // For each of the first `rows` rows, unpacks the bits at `offset` in its head into `part`, which
  // is either the whole board or the heads.
  void unpack_heads(std::int64_t rows, const ErasedBoard& part, std::int64_t offset) {
    const kernel::BitRows bits = sheet_.cells(0);
    for (std::int64_t row = 0; row < rows; ++row) {
      std::memcpy(bits.first, memory_of(row) + offset,
                  bytes_for_bits(static_cast<std::int64_t>(part.columns)));
      kernel::kernels().unpack_rows(part, row, 1, bits);
    }
  }

  [[nodiscard]] std::uint8_t* memory_of(std::int64_t row) const {
    return kernel::visit_typed(
        board_, [&](auto typed) { return reinterpret_cast<std::uint8_t*>(typed.row(row)); });
  }

  const ErasedBoard& board_;
  std::int64_t rows_;
  bool wrap_;
  Sheet sheet_;
  std::uint64_t* carry_;
  std::uint64_t* beyond_;
  std::int64_t row_bytes_;
  ErasedBoard head_;
  bool keeps_old_bits_;
};

// Gives a strided board just enough of the interface of nested containers for `life.hpp`.
template <class Word>
struct StridedRows {
  struct Row {
    using value_type = Word;
    using difference_type = std::ptrdiff_t;
    using pointer = Word*;
    using reference = Word&;
    using iterator_category = std::forward_iterator_tag;

    // It is its own iterator.
    [[nodiscard]] Row begin() const { return *this; }
    [[nodiscard]] std::size_t size() const { return columns; }
    Word& operator[](std::ptrdiff_t offset) const { return cells[(column + offset) * stride]; }
    Word& operator*() const { return (*this)[0]; }
    Row operator+(std::ptrdiff_t offset) const { return {cells, stride, columns, column + offset}; }
    Row& operator++() { return *this = *this + 1; }

    Word* cells;
    std::ptrdiff_t stride;
    std::ptrdiff_t columns;
    std::ptrdiff_t column = 0;
  };

  Row operator[](std::size_t row) const {
    return {board.row(static_cast<std::ptrdiff_t>(row)), board.column_stride(), board.columns()};
  }
  [[nodiscard]] std::size_t size() const { return board.rows(); }

  kernel::TypedBoard<Word> board;
};

// The same, in a form that the compiler can vectorise.
template <class Word>
struct PlainRows : StridedRows<Word> {
  std::span<Word> operator[](std::size_t row) const {
    return {this->board.row(static_cast<std::ptrdiff_t>(row)),
            static_cast<std::size_t>(this->board.columns())};
  }
};

}  // namespace

void step_in_place(const ErasedBoard& board, bool wrap) {
  // Life is the same turned or mirrored, so the order of the cells does not matter.
  const ErasedBoard ordered = kernel::in_memory_order(board);
  if (const std::int64_t block = block_rows(ordered); block > 0) {
    alignas(8 * kernel::line_words) std::array<std::uint64_t, stack_words> memory;
    if (!SlidingStep(ordered, wrap, block, memory.data()).run()) {
      throw_at_first_bad_cell(board);
    }
    return;
  }
  // The board is over about 20,000 columns wide. `life.hpp` steps it in strips of columns.
  check_cells(board);
  kernel::visit_typed(ordered, [&]<class Word>(const kernel::TypedBoard<Word>& typed) {
    const auto step = [&](auto rows) {
      life::detail::step_strips(rows, wrap ? life::Edges::wrap : life::Edges::dead);
    };
    typed.column_stride() == 1 ? step(PlainRows<Word>{{typed}}) : step(StridedRows<Word>{typed});
  });
}

}  // namespace vivace::detail::board
