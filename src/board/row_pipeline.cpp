#include "board/row_pipeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "support/memory.hpp"

namespace vivace::detail::board {
namespace {

// Each stage copies two rows per block. A block is tall enough to make that cheap, but still fits
// in a first-level cache.
Sheet::Shape block_for(std::int64_t columns) {
  constexpr std::int64_t block_words = 1536;
  return {columns,
          std::clamp<std::int64_t>(block_words / Sheet::Shape{columns}.row_words(), 4, 64)};
}

// The words needed for the sheet and for each stage's two rows.
std::size_t words_for(const Sheet::Shape& block, std::int64_t stages, std::size_t memory_bytes) {
  const double words = static_cast<double>(block.words()) +
                       static_cast<double>(stages) * Sheet::entry_row * block.row_words();
  require_memory(8 * words, memory_limit(memory_bytes), "a stream of so many generations");
  return static_cast<std::size_t>(words);
}

}  // namespace

RowPipeline::RowPipeline(std::int64_t columns, std::int64_t generations, kernel::CompiledRule rule,
                         std::size_t memory_bytes, Sink sink)
    : rule_(std::move(rule)),
      stages_(generations),
      sink_(std::move(sink)),
      memory_(words_for(block_for(columns), generations, memory_bytes)),
      sheet_(block_for(columns), false, memory_.data()) {}

void RowPipeline::take_row() {
  if (++waiting_ == sheet_.shape().rows) {
    drain();
  }
}

void RowPipeline::drain() {
  if (waiting_ != 0) {
    pass(std::exchange(waiting_, 0), std::numeric_limits<std::int64_t>::max() / 2);
  }
}

void RowPipeline::finish() {
  drain();
  for (const std::int64_t height = passed_; passed_ < height + stages_;) {
    const std::int64_t count = std::min(sheet_.shape().rows, height + stages_ - passed_);
    std::ranges::fill(sheet_.rows(Sheet::entry_row, count), 0);
    pass(count, height);
  }
}

void RowPipeline::pass(std::int64_t count, std::int64_t height) {
  std::uint64_t* const carries = memory_.data() + sheet_.shape().words();
  // Earlier stages have already seen the dead row below the board.
  std::int64_t stage = std::max<std::int64_t>(0, passed_ - height);
  // The board's row that is first in the block.
  std::int64_t top = passed_ - stage;
  const auto above_board = [&] { return std::clamp<std::int64_t>(-top, 0, count); };
  const auto to_its_end = [&] { return std::clamp<std::int64_t>(height - top, 0, count); };
  for (; stage < stages_ && above_board() < count; ++stage) {
    sheet_.slide(rule_.circuit(static_cast<int>(stage % 2)), count,
                 carries + stage * Sheet::entry_row * sheet_.row_words());
    --top;
    std::ranges::fill(sheet_.rows(Sheet::entry_row, above_board()), 0);
    std::ranges::fill(sheet_.rows(Sheet::entry_row + to_its_end(), count - to_its_end()), 0);
  }
  passed_ += count;
  sink_(sheet_.cells(Sheet::entry_row + above_board()), to_its_end() - above_board());
}

}  // namespace vivace::detail::board
