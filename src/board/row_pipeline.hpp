// Many generations of a board that arrives a row at a time.
//
// Each generation is a stage, which remembers its last two rows. A block of new rows passes through
// the stages in turn, in one Sheet. Each stage's output is one row higher on the board than its
// input. Rows above the board's first or below its last are cleared, since they are always dead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "board/sheet.hpp"
#include "support/page_array.hpp"

namespace vivace::detail::board {

class RowPipeline {
 public:
  /// Receives the rows of the result, in order. It is called once for each block, even with no
  /// rows.
  using Sink = std::function<void(kernel::ConstBitRows rows, std::int64_t count)>;

  /// Throws LimitError if the stages would exceed `memory_bytes`. 0 means the default limit.
  RowPipeline(std::int64_t columns, std::int64_t generations, kernel::CompiledRule rule,
              std::size_t memory_bytes, Sink sink);

  [[nodiscard]] std::int64_t columns() const { return sheet_.shape().columns; }
  [[nodiscard]] std::int64_t rows_taken() const { return passed_ + waiting_; }

  /// Where to put the next row, as whole words. `take_row` then takes it.
  [[nodiscard]] kernel::BitRows next_row() const {
    return sheet_.cells(Sheet::entry_row + waiting_);
  }
  void take_row();

  /// Gives the sink every row that is known.
  void drain();

  /// The same, now that the board has ended.
  void finish();

 private:
  void pass(std::int64_t count, std::int64_t height);

  kernel::CompiledRule rule_;
  std::int64_t stages_;
  Sink sink_;
  PageArray<std::uint64_t> memory_;
  Sheet sheet_;
  std::int64_t passed_ = 0;
  std::int64_t waiting_ = 0;
};

}  // namespace vivace::detail::board
