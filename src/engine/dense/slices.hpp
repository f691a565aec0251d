// Boards of one size, held in the layout of kernel/slices_job.hpp while they are stepped.
//
// The cells go in and out as plain rows of bits. The same 64 columns are taken from one row of
// every part, which makes a square of 64 x 64 bits in each lane. Transposing those squares gives 64
// vectors of a line.
//
// Cells that do not fit in a cache are stepped in rounds of several generations. A round takes one
// strip of columns through all its generations before it begins the next. The strip moves a column
// to the west in each generation, so it needs nothing from the strips to its east. The halo at the
// ends of the lines is as thick as the round is long, and wears away by a column in each
// generation.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "kernel/kernels.hpp"
#include "kernel/vector_buffer.hpp"
#include "support/integer.hpp"

namespace vivace::detail::engine::dense {

/// The size of the fewest equal pieces that have at most `most` each.
constexpr std::int64_t even_share(std::int64_t whole, std::int64_t most) {
  return ceil_divide(whole, ceil_divide(whole, most));
}

/// For the callers of `load` and `store`. The next line has the next row, which is too far on for
/// the processor to foresee. Unless this is inlined, GCC sees no effect in it, and drops the call.
[[gnu::always_inline]] inline void prefetch_words(const std::uint64_t* cells, std::int64_t length) {
  for (std::int64_t word = 0; word < length + 7; word += 8) {
    __builtin_prefetch(cells + std::min(word, length - 1), 0, 3);
  }
}

class Slices {
 public:
  struct Board {
    std::int64_t width;
    std::int64_t height;
    bool wraps_across;
    bool wraps_down;
    /// About how many steps there will be between taking the cells in and out.
    std::int64_t generations = 1;
  };

  /// A strip of this size fits in a second-level cache of 1 MiB. A smaller one has shorter lines,
  /// whose ends cost more.
  static constexpr std::int64_t usual_strip_words = 720 * 1024 / 8;

  /// Parts that begin at any bit waste fewer cells than those that begin at a byte, but are slower
  /// to take in and out. That pays in a run of this length.
  static constexpr std::int64_t least_unaligned_generations = 256;

  /// The parts may reach a word past a row, and the last is read as a whole vector.
  static constexpr std::int64_t most_extra_words = 2 + kernel::line_words;

  explicit Slices(std::int64_t strip_words = usual_strip_words) : strip_words_(strip_words) {}

  /// The most cells that stay in a cache while they go in, are stepped and come out.
  [[nodiscard]] static std::int64_t cached_cells();

  /// About the memory for that many cells.
  [[nodiscard]] static double bytes_for(double cells);

  /// Cuts boards in the way that is fastest for stepping `count` of them, in as many turns as that
  /// takes. The cells must then be loaded. If `is_contiguous`, the caller can also take `is_flat`
  /// rows.
  void arrange(const Board& board, std::int64_t count, bool is_contiguous = false);

  /// From now on `arrange` allocates nothing, and picks only cuts that fit. A single board always
  /// fits, if one that is no smaller has been arranged alone.
  void stop_growing() { can_grow_ = false; }

  /// How many boards are held at once.
  [[nodiscard]] std::int64_t capacity() const { return boards_across_ * boards_down_; }

  /// Whether each board goes in and out as a single row, which holds all its cells in reading
  /// order. That wastes no part of a word on a narrow board.
  [[nodiscard]] bool is_flat() const { return is_flat_; }

  /// The words of a row, which are at most `most_extra_words` more than its cells need. Past the
  /// board's width they may hold anything going in, and the last word with cells is filled up with
  /// zeros coming out.
  [[nodiscard]] std::int64_t row_words() const { return row_words_; }

  /// The vectors that one generation steps.
  [[nodiscard]] std::int64_t vectors() const { return across_.size * down_.size; }

  /// Reads the first `count` boards. Within each row, the boards are asked for in order.
  void load(std::int64_t count,
            absl::FunctionRef<const std::uint64_t*(std::int64_t board, std::int64_t y)> row_of);

  /// Passes each row of the boards from `first` up to `end` to `take`.
  void store(
      std::int64_t first, std::int64_t end,
      absl::FunctionRef<void(std::int64_t board, std::int64_t y, const std::uint64_t*)> take);

  /// Copies `count` columns of a single board, from column `first` on. Each is `column_words` long,
  /// in a form that suits any board of the same height.
  void get_columns(std::int64_t first, std::int64_t count, std::uint64_t* words) const;
  void set_columns(std::int64_t first, std::int64_t count, const std::uint64_t* words);
  [[nodiscard]] std::int64_t column_words() const { return down_.size; }

  /// Slices some words of each of `count` boards, such as their rules. Vector i of the result has
  /// bit i of each board's words, in every part of that board.
  [[nodiscard]] const std::uint64_t* masks(
      std::int64_t count, std::int64_t words,
      absl::FunctionRef<std::uint64_t(std::int64_t board, std::int64_t word)> word_of);

  /// Advances by `generations`, under `even` and `odd` in turn.
  void advance(const kernel::SliceRule& even, const kernel::SliceRule& odd, int generations);

 private:
  void draw_halo_masks();
  [[nodiscard]] std::int64_t reach_for(const kernel::SliceAxis& across,
                                       const kernel::SliceAxis& down) const;
  void advance_round(const std::array<const kernel::SliceRule*, 2>& rules, int generations);
  [[nodiscard]] std::int64_t words_for(const kernel::SliceAxis& across,
                                       const kernel::SliceAxis& down) const;
  [[nodiscard]] std::int64_t stride() const { return (across_.size + 2 * reach_) * lanes_; }
  [[nodiscard]] std::int64_t square_words() const;
  [[nodiscard]] std::int64_t scratch_words(std::int64_t squares) const;
  [[nodiscard]] std::uint64_t* home();
  void for_each_row(std::int64_t first, std::int64_t end, std::int64_t line, const auto& visit);
  void for_each_column_word(std::int64_t first, std::int64_t count, const auto& visit) const;
  void for_each_run(std::int64_t line, std::int64_t square, const auto& copy);

  kernel::HaloMasks halo_{};
  const kernel::Kernels* kernels_ = nullptr;
  std::int64_t lanes_ = 0;
  std::int64_t strip_words_;
  Board board_{};
  kernel::SliceAxis across_{};
  kernel::SliceAxis down_{};
  std::int64_t boards_across_ = 0;
  std::int64_t boards_down_ = 0;
  /// The columns of halo at each end of a line, and so the most generations in a round.
  std::int64_t reach_ = 1;
  bool is_flat_ = false;
  bool is_cut_by_vectors_ = false;
  /// The squares that make up a line, or all the lines if `is_flat_`.
  std::int64_t squares_ = 0;
  std::int64_t row_words_ = 0;

  bool can_grow_ = true;
  kernel::VectorBuffer memory_;
  kernel::VectorBuffer squares_memory_;
  kernel::VectorBuffer masks_;
  /// Each step moves the cells a vector to the west, and a line down and up in turn.
  std::uint64_t* cells_ = nullptr;
  std::int64_t steps_from_home_ = 0;
};

}  // namespace vivace::detail::engine::dense
