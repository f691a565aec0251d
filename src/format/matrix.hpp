// What the formats that spell out every cell of a rectangle have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "format/codec.hpp"
#include "pattern/bit_grid.hpp"
#include "support/page_array.hpp"

namespace vivace::detail::format {

/// Gathers a matrix in reading order, at a bit per cell. Messages count rows and columns from 0,
/// as those of board.hpp do.
class MatrixBuilder {
 public:
  /// Takes a row's words, and its width.
  using RowSink = std::function<void(std::span<const std::uint64_t> words, std::int64_t width)>;

  /// With a `sink`, each row is passed to it when the row ends, and no rows are kept.
  explicit MatrixBuilder(const Context& context, RowSink sink = {})
      : limit_bytes_(context.limit_bytes), state_count_(context.states), sink_(std::move(sink)) {}

  void add_cell(int state) {
    if (state_count_ > 2) {
      states_.push_back(static_cast<std::uint8_t>(state));
    }
    word_ |= static_cast<std::uint64_t>(state != 0) << (column_ % 64);
    if (++column_ % 64 == 0) {
      store_word();
    }
  }

  /// Adds a whole row of a two-state board. Every `stride`-th byte of `symbols` is a cell. Call
  /// `end_row` afterwards.
  void add_symbols(std::string_view symbols, std::size_t stride, char dead);

  /// Throws InputError if the row is not as long as the first.
  void end_row();

  [[nodiscard]] std::int64_t row() const { return row_; }
  [[nodiscard]] std::int64_t column() const { return column_; }
  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t population() const { return population_; }

  /// The matrix at (0, 0) on the infinite plane, with its rectangle.
  [[nodiscard]] PatternData finish() const;

 private:
  void store_word();

  std::size_t limit_bytes_;
  int state_count_;
  RowSink sink_;
  PageArray<std::uint8_t> states_;  // Only if there are more than two states.
  PageArray<std::uint64_t> words_;  // Each row begins a new word.
  std::uint64_t word_ = 0;
  std::int64_t width_ = 0;
  std::int64_t row_ = 0;
  std::int64_t column_ = 0;
  std::int64_t population_ = 0;
};

/// An all-dead grid for a board whose size is known. Throws LimitError if it is too large.
std::shared_ptr<BitGrid> empty_board(std::int64_t width, std::int64_t height,
                                     const Context& context);

/// The board at (0, 0) on the infinite plane, with its rectangle.
PatternData board_of(const std::shared_ptr<BitGrid>& grid);

PatternData board_of(const BoardView<const std::uint8_t>& states, int state_count,
                     std::size_t limit_bytes);

/// Visits `frame` in bands of whole rows, from the north.
void for_each_band(const CellSet& cells, const Bounds& frame,
                   absl::FunctionRef<void(const BitGrid& band)> visit);

/// Throws LimitError if one of those bands would exceed the memory limit.
void require_band_memory(const Bounds& frame, const Context& context);

/// Spells out rows of bits, eight cells at a time.
class RowWriter {
 public:
  explicit RowWriter(const Dialect& dialect);

  void write(const std::uint8_t* bits, std::int64_t width, Output& output) const;

 private:
  Dialect dialect_;
  /// For each byte, its cells, each with a separator after it.
  std::vector<std::string> spellings_;
};

/// Writes the cells of `pattern.frame()`. If it is too large, throws LimitError before any output.
void write_matrix(const Pattern& pattern, const Dialect& dialect, Output& output,
                  const Context& context);

}  // namespace vivace::detail::format
