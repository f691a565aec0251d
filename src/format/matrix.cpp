#include "format/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "format/file_rule.hpp"
#include "pattern/states.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// 65,536 x 65,536 cells, which are 8 GiB of JSON.
constexpr std::int64_t max_written_cells = std::int64_t{1} << 32;

/// The cells that the writer unpacks at a time: 1 MiB of them.
constexpr std::int64_t band_cells = std::int64_t{1} << 23;

void require_writable(const Bounds& frame) {
  if (frame.width > Topology::max_side || frame.height > Topology::max_side ||
      frame.width * frame.height > max_written_cells) {
    throw LimitError(
        fmt::format("a matrix of {} x {} cells is too large to write (the limit is 2^32 cells, and "
                    "{} on a side); save the pattern as .mc",
                    describe_count(frame.width), describe_count(frame.height), Topology::max_side));
  }
}

std::int64_t band_rows(const Bounds& frame) {
  const std::int64_t padded_width =
      to_int64(frame.width) + std::int64_t{2} * BitGrid::spare_columns;
  return at_most(frame.height, std::max<std::int64_t>(leaf_side, band_cells / padded_width));
}

// Spells a state in the same style as the dialect's 1: with its quotes or decimals, or as a byte.
std::string spelled_state(int state, const Dialect& dialect) {
  const std::string& one = dialect.alive;
  if (state < 2) {
    return state == 0 ? dialect.dead : one;
  }
  if (one == "\1") {
    return {static_cast<char>(state)};
  }
  const std::size_t digit = one.find('1');
  return digit == npos ? std::to_string(state)
                       : std::string(one).replace(digit, 1, std::to_string(state));
}

void write_states(const Pattern& pattern, const Dialect& dialect, Output& output,
                  const Context& context) {
  const Bounds frame = pattern.frame();
  const std::int64_t most_rows = std::max<std::int64_t>(band_rows(frame) / 8, leaf_side);
  require_memory(approximate(frame.width * most_rows), context.limit_bytes, "writing the rows");
  std::vector<std::string> spellings(pattern.rule().states());
  for (int state = 0; state < std::ssize(spellings); ++state) {
    spellings[state] = spelled_state(state, dialect);
  }
  const bool would_run_together = dialect.separator.empty() && spellings.back().size() > 1;
  const std::string_view separator = would_run_together ? " " : std::string_view(dialect.separator);
  output.put(dialect.start);
  for (std::int64_t top = 0; top < frame.height; top += most_rows) {
    const Matrix<std::uint8_t> band =
        states_in(cells_of(pattern),
                  {frame.x, frame.y + top, frame.width, at_most(frame.height - top, most_rows)});
    for (std::size_t row = 0; row < band.rows(); ++row) {
      output.put(top + row > 0 ? dialect.between_rows : "");
      output.put(dialect.row_start);
      for (std::size_t column = 0; column < band.columns(); ++column) {
        output.put(column > 0 ? separator : "");
        output.put(spellings[band[row][column]]);
      }
      output.put(dialect.row_end);
    }
  }
  output.put(dialect.end);
}

}  // namespace

void MatrixBuilder::store_word() {
  if (column_ > Topology::max_side) {
    throw LimitError(fmt::format("a matrix has at most {} columns", Topology::max_side));
  }
  if (2 * (words_.bytes() + states_.bytes()) > limit_bytes_) {  // `finish` makes a copy.
    throw_out_of_memory(limit_bytes_);
  }
  population_ += std::popcount(word_);
  words_.push_back(std::exchange(word_, 0));
}

void MatrixBuilder::add_symbols(std::string_view symbols, std::size_t stride, char dead) {
  for (std::size_t place = 0; place < symbols.size();) {
    std::uint64_t word = 0;
    unsigned bit = 0;
    for (; bit < 64 && place < symbols.size(); ++bit, place += stride) {
      word |= static_cast<std::uint64_t>(symbols[place] != dead) << bit;
    }
    word_ = word;
    column_ += bit;
    if (bit == 64) {
      store_word();
    }
  }
}

void MatrixBuilder::end_row() {
  if (row_ == 0) {
    width_ = column_;
  } else if (column_ != width_) {
    throw InputError(
        fmt::format("row {}, column {}: the row has length {}, but row 0 has length {}", row_,
                    std::min(column_, width_), column_, width_));
  }
  if (column_ % 64 != 0) {
    store_word();
  }
  column_ = 0;
  ++row_;
  if (sink_) {
    sink_(words_.span(), width_);
    words_.set_size(0);
  } else if (row_ > Topology::max_side) {
    throw LimitError(fmt::format("a matrix has at most {} rows", Topology::max_side));
  }
}

PatternData MatrixBuilder::finish() const {
  const Bounds rectangle{.x = 0, .y = 0, .width = width_, .height = row_};
  if (width_ == 0) {
    return {.rectangle = rectangle, .is_board = true};
  }
  if (state_count_ > 2) {
    return board_of(BoardView(states_.data(), row_, width_), state_count_,
                    limit_bytes_ - states_.bytes());
  }
  require_memory(BitGrid::bytes_for(width_, row_) + static_cast<double>(words_.bytes()),
                 limit_bytes_, "the matrix");
  auto grid = std::make_shared<BitGrid>(width_, row_);
  const std::int64_t row_words = grid->row_words();
  for (std::int64_t row = 0; row < row_; ++row) {
    std::copy_n(words_.data() + row * row_words, row_words, grid->row(row));
  }
  return board_of(grid);
}

std::shared_ptr<BitGrid> empty_board(std::int64_t width, std::int64_t height,
                                     const Context& context) {
  if (std::max(width, height) > Topology::max_side) {
    throw LimitError(fmt::format("a side is over the limit of {} cells", Topology::max_side));
  }
  require_memory(BitGrid::bytes_for(width, height), context.limit_bytes, "the board");
  return std::make_shared<BitGrid>(width, height);
}

PatternData board_of(const std::shared_ptr<BitGrid>& grid) {
  const bool is_empty = grid->width() == 0 || grid->height() == 0;
  return {.cells = is_empty ? CellSet() : CellSet(Raster(grid, 0, 0)),
          .rectangle = Bounds{0, 0, grid->width(), grid->height()},
          .is_board = true};
}

PatternData board_of(const BoardView<const std::uint8_t>& states, int state_count,
                     std::size_t limit_bytes) {
  return {.cells = cells_of_board(states, state_count, limit_bytes),
          .rule = stand_in_with(state_count),
          .rectangle = Bounds{0, 0, states.columns, states.rows},
          .is_board = true};
}

void for_each_band(const CellSet& cells, const Bounds& frame,
                   absl::FunctionRef<void(const BitGrid& band)> visit) {
  const std::int64_t height = to_int64(frame.height);
  const std::int64_t most_rows = band_rows(frame);
  for (std::int64_t top = 0; top < height; top += most_rows) {
    const std::int64_t rows = std::min(most_rows, height - top);
    visit(frame.width == 0 ? BitGrid(0, rows)
                           : grid_of(cells, {frame.x, frame.y + top, frame.width, rows}));
  }
}

void require_band_memory(const Bounds& frame, const Context& context) {
  require_memory(BitGrid::bytes_for(to_int64(frame.width), band_rows(frame)), context.limit_bytes,
                 "writing the rows");
}

RowWriter::RowWriter(const Dialect& dialect) : dialect_(dialect), spellings_(256) {
  for (std::size_t byte = 0; byte < spellings_.size(); ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      spellings_[byte].append((byte >> bit & 1U) != 0 ? dialect.alive : dialect.dead);
      spellings_[byte].append(dialect.separator);
    }
  }
}

void RowWriter::write(const std::uint8_t* bits, std::int64_t width, Output& output) const {
  for (; width > 8; width -= 8) {
    output.put_block(spellings_[*bits++]);
  }
  if (width > 0) {
    // The last byte is spelled as eight cells. The extra dead cells and the final separator are
    // then cut off.
    const std::string_view last = spellings_[*bits & low_bits(width)];
    const std::size_t dead = dialect_.dead.size() + dialect_.separator.size();
    output.put_block(last.substr(0, last.size() - (8 - width) * dead - dialect_.separator.size()));
  }
}

void write_matrix(const Pattern& pattern, const Dialect& dialect, Output& output,
                  const Context& context) {
  const Bounds frame = pattern.frame();
  require_writable(frame);
  require_band_memory(frame, context);
  if (pattern.rule().states() > 2) {
    write_states(pattern, dialect, output, context);
    return;
  }
  output.put(dialect.start);
  const RowWriter writer(dialect);
  std::string_view before_row;
  for_each_band(cells_of(pattern), frame, [&](const BitGrid& band) {
    for (std::int64_t row = 0; row < band.height(); ++row) {
      output.put(std::exchange(before_row, dialect.between_rows));
      output.put(dialect.row_start);
      writer.write(reinterpret_cast<const std::uint8_t*>(band.row(row)), band.width(), output);
      output.put(dialect.row_end);
    }
  });
  output.put(dialect.end);
}

}  // namespace vivace::detail::format
