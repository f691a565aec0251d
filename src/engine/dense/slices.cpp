#include "engine/dense/slices.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <tuple>

#include "pattern/bit_grid.hpp"
#include "support/integer.hpp"

namespace vivace::detail::engine::dense {
namespace {

using kernel::RowCut;
using kernel::SliceAxis;

// After this many rounds the cells are copied back to where they began, which costs under 1%.
constexpr std::int64_t most_rounds_from_home = 128;

// Rounds of 8 and of 32 generations measured the same, so memory is no longer what limits them.
constexpr std::int64_t longest_round = 16;

// The squares of a larger flat board would not stay in a cache between being filled and transposed.
constexpr std::int64_t most_flat_cells = 4096;

/// Cuts into at most `parts` parts. If there are several, each has a multiple of `unit` cells.
SliceAxis axis_for(std::int64_t cells, std::int64_t parts, std::int64_t unit, bool wraps) {
  const std::int64_t size = std::min(cells, unit * ceil_divide(cells, parts * unit));
  parts = ceil_divide(cells, size);
  return {size, cells - (parts - 1) * size, static_cast<int>(parts), wraps};
}

/// Copies `count` words, which lie `from_step` and `to_step` bytes apart.
inline void copy_words(const void* from, std::int64_t from_step, void* to, std::int64_t to_step,
                       std::int64_t count) {
  const auto copy = [=](std::int64_t words) {
    for (std::int64_t word = 0; word < words; ++word) {
      std::memcpy(static_cast<char*>(to) + word * to_step,
                  static_cast<const char*>(from) + word * from_step, sizeof(std::uint64_t));
    }
  };
  // The loops for whole vectors are unrolled.
  count == 8 ? copy(8) : (count == 4 ? copy(4) : copy(count));
}

/// As `Kernels::join_row`, for parts of any size and number.
inline void join_by_words(const std::uint64_t* words, const SliceAxis& across, const RowCut& cut,
                          std::uint64_t* row) {
  const auto [part_bytes, squares, apart] = cut;
  if (across.parts == 1) {
    copy_words(words, 8 * apart, row, 8, squares);
  } else if (across.size % 8 == 0) {
    // The last square of a part may run on into the next part, so it is written first.
    for (std::int64_t square = squares; square-- > 0;) {
      copy_words(words + square * apart, 8, row + square, part_bytes, across.parts);
    }
  } else {
    for (std::int64_t index = 0; index < across.parts * squares; ++index) {
      const std::int64_t part = index / squares;
      const std::int64_t square = index % squares;
      write_columns(row + square, part * across.size, words[square * apart + part]);
    }
  }
}

/// As `Kernels::cut_row`, for parts of any size and number.
inline void cut_by_words(const std::uint64_t* row, const SliceAxis& across, const RowCut& cut,
                         std::uint64_t* words) {
  const auto [part_bytes, squares, apart] = cut;
  if (across.parts == 1) {
    copy_words(row, 8, words, 8 * apart, squares);
    return;
  }
  for (std::int64_t square = 0; square < squares; ++square) {
    if (across.size % 8 == 0) {
      copy_words(row + square, part_bytes, words + square * apart, 8, across.parts);
      continue;
    }
    for (int part = 0; part < across.parts; ++part) {
      words[square * apart + part] = columns_from(row + square, part * across.size);
    }
  }
}

}  // namespace

// AVX-512 outruns the third-level cache, so its cells must fit in a second-level cache of 1 MiB.
// Narrower vectors lose less to the third level than smaller blocks would lose to their margins.
std::int64_t Slices::cached_cells() {
  constexpr std::int64_t cells_in_kibibyte = 8192;
  return (kernel::kernels().lanes == kernel::line_words ? 720 : 2048) * cells_in_kibibyte;
}

double Slices::bytes_for(double cells) {
  // The halo, the room to move and the squares add up to a half, or more for a thin board.
  return cells / 4 + 64 * 1024;
}

void Slices::arrange(const Board& board, std::int64_t count, bool is_contiguous) {
  kernels_ = &kernel::kernels();
  lanes_ = kernels_->lanes;
  board_ = board;
  // In the time of stepping one vector: the ends of a line cost about five, and the outer lines one
  // for each column.
  auto least = std::tuple(std::numeric_limits<std::int64_t>::max(), 0.0);
  for (std::int64_t columns = count == 1 ? lanes_ : 1; columns <= lanes_; columns *= 2) {
    const SliceAxis across =
        axis_for(board.width, columns, board.generations >= least_unaligned_generations ? 1 : 8,
                 board.wraps_across);
    for (std::int64_t rows = count == 1 ? 64 : 1; rows <= 64; rows *= 2) {
      const SliceAxis down = axis_for(board.height, rows, 1, board.wraps_down);
      const std::int64_t turns = ceil_divide(count, lanes_ / across.parts * (64 / down.parts));
      const std::tuple cost(std::max(64 * lanes_ * across.size * down.size, cached_cells()),
                            static_cast<double>(turns) * static_cast<double>(across.size + 5) *
                                static_cast<double>(down.size + 1));
      const bool fits =
          can_grow_ || (words_for(across, down) <= memory_.words() &&
                        scratch_words(ceil_divide(across.size, 64)) <= squares_memory_.words());
      if (cost < least && fits) {
        std::tie(least, across_, down_) = std::tie(cost, across, down);
      }
    }
  }
  reach_ = reach_for(across_, down_);
  boards_across_ = lanes_ / across_.parts;
  boards_down_ = 64 / down_.parts;
  is_flat_ = is_contiguous && across_.parts * down_.parts == 1 && vectors() <= most_flat_cells;
  squares_ = ceil_divide(is_flat_ ? vectors() : across_.size, 64);
  is_cut_by_vectors_ = across_.parts == lanes_ && across_.size % 8 == 0 && squares_ >= 2;
  row_words_ = ceil_divide((across_.parts - 1) * across_.size, 64) +
               (is_cut_by_vectors_ ? lanes_ * ceil_divide(squares_, lanes_) : squares_);
  squares_memory_.reserve(scratch_words(squares_));
  memory_.reserve(words_for(across_, down_));
  draw_halo_masks();
}

// After the squares comes room for the rows that they give.
std::int64_t Slices::scratch_words(std::int64_t squares) const {
  return (2 * squares + 1) * square_words();
}

std::int64_t Slices::words_for(const SliceAxis& across, const SliceAxis& down) const {
  const std::int64_t reach = reach_for(across, down);
  return ((most_rounds_from_home + 2) * reach + (down.size + 3) * (across.size + 2 * reach)) *
         lanes_;
}

// A thick halo must be stepped too, so it is kept to a small share of the line.
std::int64_t Slices::reach_for(const SliceAxis& across, const SliceAxis& down) const {
  const bool is_cached = lanes_ * across.size * down.size <= strip_words_ * 5 / 4;
  return is_cached ? 1 : std::clamp<std::int64_t>(across.size / 32, 1, longest_round);
}

void Slices::draw_halo_masks() {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  std::uint64_t first_bits = 0;
  for (std::int64_t board = 0; board < boards_down_; ++board) {
    first_bits |= std::uint64_t{1} << (board * down_.parts);
  }
  halo_ = {};
  halo_.first_bits.fill(first_bits);
  halo_.last_bits.fill(first_bits << (down_.parts - 1));
  const int parts = across_.parts;
  for (int lane = 0; lane < boards_across_ * parts; ++lane) {
    const int part = lane % parts;
    halo_.west_lanes[lane] = part == 0 ? lane + parts - 1 : lane - 1;
    halo_.east_lanes[lane] = part == parts - 1 ? lane - part : lane + 1;
    halo_.has_west[lane] = across_.wraps || part != 0 ? all : 0;
    halo_.has_east[lane] = across_.wraps || part != parts - 1 ? all : 0;
    halo_.last_lanes[lane] = part == parts - 1 ? all : 0;
  }
}

// With the extra vector, the squares do not all compete for the same places in the cache.
std::int64_t Slices::square_words() const { return 65 * lanes_; }

std::uint64_t* Slices::home() {
  return memory_.data() + (most_rounds_from_home + 1) * reach_ * lanes_ + stride();
}

/// Calls `visit(board, y, word)` for each row that lies in this line. `word` is the place of the
/// row's first part in the first square.
void Slices::for_each_row(std::int64_t first, std::int64_t end, std::int64_t line,
                          const auto& visit) {
  const std::int64_t parts = down_.parts - (line < down_.last_size ? 0 : 1);
  const std::int64_t board_row_words = down_.parts * lanes_;
  std::uint64_t* words = squares_memory_.data() + first / boards_across_ * board_row_words;
  for (std::int64_t board = first, column = first % boards_across_; board < end; ++board) {
    for (std::int64_t part = 0; part < parts; ++part) {
      visit(board, part * down_.size + line, words + part * lanes_ + column * across_.parts);
    }
    if (++column == boards_across_) {
      column = 0;
      words += board_row_words;
    }
  }
}

/// Calls `copy(cells, offset, words)` for each run of a square's vectors that lies in one line.
void Slices::for_each_run(std::int64_t line, std::int64_t square, const auto& copy) {
  const std::int64_t end = std::min(64 * square + 64, is_flat_ ? vectors() : across_.size);
  for (std::int64_t cell = 64 * square; cell < end;) {
    const std::int64_t x = cell % across_.size;
    const std::int64_t count = std::min(end - cell, across_.size - x);
    copy(cells_ + (line + cell / across_.size) * stride() + x * lanes_, cell % 64 * lanes_,
         count * lanes_);
    cell += count;
  }
}

void Slices::load(std::int64_t count,
                  absl::FunctionRef<const std::uint64_t*(std::int64_t, std::int64_t)> row_of) {
  cells_ = home();
  steps_from_home_ = 0;
  const std::int64_t apart = square_words();
  const std::int64_t squares = squares_;
  const SliceAxis across = across_;
  const RowCut cut{across.size / 8, squares, apart};
  for (std::int64_t line = 0; line < (is_flat_ ? 1 : down_.size); ++line) {
    for_each_row(0, count, line, [&](std::int64_t board, std::int64_t y, std::uint64_t* words) {
      const std::uint64_t* const row = row_of(board, y);
      is_cut_by_vectors_ ? kernels_->cut_row(row, cut, words)
                         : cut_by_words(row, across, cut, words);
    });
    for (std::int64_t square = 0; square < squares; ++square) {
      std::uint64_t* const bits = squares_memory_.data() + square * apart;
      for_each_run(line, square,
                   [&](std::uint64_t* cells, std::int64_t offset, std::int64_t words) {
                     const bool is_whole = words == 64 * lanes_;
                     if (offset == 0) {
                       kernels_->transpose_squares(bits, is_whole ? cells : bits);
                     }
                     std::copy_n(bits + offset, is_whole ? 0 : words, cells);
                   });
    }
  }
}

void Slices::store(std::int64_t first, std::int64_t end,
                   absl::FunctionRef<void(std::int64_t, std::int64_t, const std::uint64_t*)> take) {
  const std::int64_t apart = square_words();
  const std::int64_t squares = squares_;
  const SliceAxis across = across_;
  const RowCut cut{across.size / 8, squares, apart};
  const std::int64_t last_cell = (is_flat_ ? vectors() : board_.width) - 1;
  std::uint64_t* const rows = squares_memory_.data() + squares * apart;
  for (std::int64_t line = 0; line < (is_flat_ ? 1 : down_.size); ++line) {
    for (std::int64_t square = 0; square < squares; ++square) {
      std::uint64_t* const bits = squares_memory_.data() + square * apart;
      const std::uint64_t* from = bits;
      for_each_run(line, square,
                   [&](std::uint64_t* cells, std::int64_t offset, std::int64_t words) {
                     const bool is_whole = words == 64 * lanes_;
                     from = is_whole ? cells : bits;
                     std::copy_n(cells, is_whole ? 0 : words, bits + offset);
                   });
      kernels_->transpose_squares(from, bits);
    }
    // A row that was read as soon as it had been written, a word at a time, would stall the reader.
    std::uint64_t* row = rows;
    for_each_row(first, end, line, [&](auto /*board*/, auto /*y*/, const std::uint64_t* words) {
      is_cut_by_vectors_ ? kernels_->join_row(words, cut, row)
                         : join_by_words(words, across, cut, row);
      row[last_cell / 64] &= low_bits(last_cell % 64 + 1);
      row += row_words_;
    });
    row = rows;
    for_each_row(first, end, line, [&](std::int64_t board, std::int64_t y, auto /*words*/) {
      take(board, y, row);
      row += row_words_;
    });
  }
}

void Slices::for_each_column_word(std::int64_t first, std::int64_t count, const auto& visit) const {
  const std::int64_t lanes = lanes_;
  const std::int64_t lines = down_.size;
  const std::int64_t line_words = stride();
  for (std::int64_t x = first; x < first + count;) {
    const std::int64_t run = std::min(first + count - x, across_.size - x % across_.size);
    std::uint64_t* cells = cells_ + x % across_.size * lanes + x / across_.size;
    for (std::int64_t line = 0; line < lines; ++line, cells += line_words) {
      for (std::int64_t column = 0; column < run; ++column) {
        visit(cells[column * lanes], line * count + x - first + column);
      }
    }
    x += run;
  }
}

void Slices::get_columns(std::int64_t first, std::int64_t count, std::uint64_t* words) const {
  for_each_column_word(first, count,
                       [=](std::uint64_t cells, std::int64_t index) { words[index] = cells; });
}

void Slices::set_columns(std::int64_t first, std::int64_t count, const std::uint64_t* words) {
  for_each_column_word(first, count,
                       [=](std::uint64_t& cells, std::int64_t index) { cells = words[index]; });
}

const std::uint64_t* Slices::masks(
    std::int64_t count, std::int64_t words,
    absl::FunctionRef<std::uint64_t(std::int64_t, std::int64_t)> word_of) {
  masks_.reserve(words * 64 * lanes_);
  for (std::int64_t word = 0; word < words; ++word) {
    for_each_row(0, count, 0, [&](std::int64_t board, std::int64_t /*y*/, std::uint64_t* parts) {
      std::fill_n(parts, across_.parts, word_of(board, word));
    });
    kernels_->transpose_squares(squares_memory_.data(), masks_.data() + word * 64 * lanes_);
  }
  return masks_.data();
}

void Slices::advance(const kernel::SliceRule& even, const kernel::SliceRule& odd, int generations) {
  std::array rules{&even, &odd};
  while (generations > 0) {
    const auto round =
        static_cast<int>(std::min<std::int64_t>({generations, reach_, across_.last_size}));
    advance_round(rules, round);
    generations -= round;
    if (round % 2 != 0) {
      std::swap(rules[0], rules[1]);
    }
  }
}

void Slices::advance_round(const std::array<const kernel::SliceRule*, 2>& rules, int generations) {
  const std::int64_t line = stride();
  if (steps_from_home_ + generations > most_rounds_from_home * reach_) {
    std::uint64_t* const first = home() + steps_from_home_ % 2 * line;
    std::memmove(first, cells_, sizeof(std::uint64_t) * down_.size * line);
    cells_ = first;
    steps_from_home_ %= 2;
  }
  kernels_->fill_line_ends({cells_, line, across_, down_, &halo_}, generations);
  const std::int64_t end = across_.size + generations - 1;
  const std::int64_t width =
      generations == 1 ? across_.size
                       : even_share(end + generations - 1,
                                    std::max(strip_words_ / (lanes_ * down_.size), 2 * reach_));
  std::uint64_t* cells = cells_;
  for (std::int64_t first = 1 - generations; first < end; first += width) {
    cells = cells_;
    for (int done = 0; done < generations; ++done) {
      // Going down and up in turn also begins each step with the lines that were used last.
      const bool moves_down = (steps_from_home_ + done) % 2 == 0;
      const kernel::SlicesJob job{{cells, line, across_, down_, &halo_},
                                  moves_down,
                                  std::max<std::int64_t>(first - done, done + 1 - generations),
                                  std::min(first + width, end) - done,
                                  done != 0};
      kernels_->step_slices(*rules[done % 2], job);
      cells += (moves_down ? line : -line) - lanes_;
    }
  }
  cells_ = cells;
  steps_from_home_ += generations;
}

}  // namespace vivace::detail::engine::dense
