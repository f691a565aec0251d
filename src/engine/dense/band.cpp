#include "engine/dense/band.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace vivace::detail {
namespace {

constexpr std::int64_t max_margin_bytes = BitGrid::spare_columns / 8;
constexpr std::int64_t line_bytes = line_words * 8;

// Wider strips lose less to margins but leave shorter batches. Nine lines also take a side of 4096,
// with its margins, in one piece.
constexpr std::int64_t max_strip_words = 9 * line_words;

// Two buffers of 15 KiB fit a 32 KiB first-level cache.
constexpr std::int64_t batch_words = 15 * 1024 / 8;

// The kernel reads a word before and after a buffer.
constexpr std::int64_t buffer_words = batch_words + line_words;

char* bytes_of(std::uint64_t* row) { return reinterpret_cast<char*>(row); }

// Columns x to x + 31 of a row.
std::uint32_t read_columns(std::uint64_t* row, std::int64_t x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes_of(row) + (x >> 3), sizeof(bits));
  return static_cast<std::uint32_t>(bits >> (x & 7));
}

void write_spare_columns(std::uint64_t* row, std::int64_t width, std::uint64_t west,
                         std::uint64_t east) {
  const std::int64_t shift = width & 63;
  std::uint64_t* last = row + (width >> 6);
  row[-1] = west << BitGrid::spare_columns;
  last[0] = (last[0] & low_bits(shift)) | (east << shift);
  if (shift > BitGrid::spare_columns) {
    last[1] = east >> (64 - shift);
  }
}

void wrap_row(std::uint64_t* row, std::int64_t width) {
  const std::int64_t known = std::min<std::int64_t>(width, BitGrid::spare_columns);
  auto east = static_cast<std::uint32_t>(row[0] & low_bits(known));
  auto west = static_cast<std::uint32_t>(read_columns(row, width - BitGrid::spare_columns) &
                                         ~low_bits(BitGrid::spare_columns - known));
  // A narrow torus shows itself several times over.
  for (std::int64_t filled = known; filled < BitGrid::spare_columns; filled *= 2) {
    east |= east << filled;
    west |= west >> filled;
  }
  write_spare_columns(row, width, west, east);
}

}  // namespace

struct Band::Pass {
  BitGrid& grid;
  const Program& program;
  const Kernels& kernels;
  int parity;
  int generations;
  std::int64_t margin_bytes = ceil_divide(generations, 8);
};

struct Band::Strip {
  Strip(std::int64_t first, std::int64_t count, const Pass& pass, Sides sides)
      : first_byte(first),
        bytes(count),
        row_words(ceil_divide(count + 2 * pass.margin_bytes, 8 * pass.kernels.lanes) *
                  pass.kernels.lanes) {
    const std::int64_t west = 8 * (first_byte - pass.margin_bytes);
    const std::int64_t width = pass.grid.width();
    for (std::int64_t word = 0; word < row_words; ++word) {
      const std::int64_t x = west + 64 * word;
      columns[word] = sides == Sides::dead ? low_bits(width - x) & ~low_bits(-x) : low_bits(64);
    }
  }

  alignas(line_bytes) std::array<std::uint64_t, max_strip_words> columns{};
  std::int64_t first_byte;
  std::int64_t bytes;
  std::int64_t row_words;
};

Band::Band(std::int64_t width, std::int64_t top, std::int64_t rows, int depth, Sides sides)
    : top_(top),
      rows_(rows),
      depth_(depth),
      sides_(sides),
      halo_(width, 2 * depth),
      seam_(width > 8 * (8 * max_strip_words - 2 * max_margin_bytes) ? rows : 0),
      buffers_(line_words + 2 * buffer_words),
      memories_(2 * max_strip_words * depth) {}

double Band::bytes_for(std::int64_t width, std::int64_t rows, int depth) {
  return BitGrid::bytes_for(width, 2 * depth) +
         static_cast<double>(4 * rows + 16 * (buffer_words + max_strip_words * depth));
}

int Band::best_depth(std::int64_t width, int deepest) {
  const auto vectors = [width](int depth) {
    return ceil_divide(ceil_divide(width, 8) + 2 * ceil_divide(depth, 8), 8 * kernels().lanes);
  };
  // A pass costs a row about six vector steps of copying, on top of its generations.
  const auto cost = [&](int depth) { return static_cast<double>(vectors(depth)) + 6.0 / depth; };
  int best = deepest;
  for (int depth = 8; depth < deepest; depth += 8) {
    best = cost(depth) < cost(best) ? depth : best;
  }
  return best;
}

void Band::copy_to_halo(std::int64_t offset, const BitGrid& grid, std::int64_t y) {
  std::copy_n(grid.row(y) - 1, grid.stride(), halo_row(offset) - 1);
}

void Band::set_live_rows(std::int64_t first, std::int64_t end) {
  first_live_row_ = first - top_;
  end_live_row_ = end - top_;
}

void Band::advance(BitGrid& grid, const Program& program, int parity, int generations) {
  const Pass pass{grid, program, kernels(), parity, generations};
  fill_sides(pass);
  // The strips are whole cache lines, and as even as can be.
  const std::int64_t row_bytes = ceil_divide(grid.width(), 8);
  const std::int64_t margin_bytes = pass.margin_bytes;
  std::int64_t strips = ceil_divide(row_bytes, 8 * max_strip_words - 2 * margin_bytes);
  for (std::int64_t first = 0; first < row_bytes; --strips) {
    const std::int64_t share = ceil_divide(row_bytes - first, strips) + 2 * margin_bytes;
    const std::int64_t room = ceil_divide(share, line_bytes) * line_bytes - 2 * margin_bytes;
    const Strip strip(first, std::min(room, row_bytes - first), pass, sides_);
    advance_strip(pass, strip);
    first += strip.bytes;
  }
}

std::uint64_t* Band::source_row(BitGrid& grid, std::int64_t index) {
  if (index < 0) {
    return halo_row(index);
  }
  return index < rows_ ? grid.row(top_ + index) : halo_row(index - rows_);
}

// Each buffer has two remembered rows, then a batch.
std::uint64_t* Band::buffer(int stage) {
  return buffers_.data() + line_words + (stage % 2) * buffer_words;
}

void Band::fill_sides(const Pass& pass) {
  for (std::int64_t index = -pass.generations; index < rows_ + pass.generations; ++index) {
    if (sides_ == Sides::dead) {
      write_spare_columns(source_row(pass.grid, index), pass.grid.width(), 0, 0);
    } else if (sides_ == Sides::wrapped) {
      wrap_row(source_row(pass.grid, index), pass.grid.width());
    }
  }
}

void Band::advance_strip(const Pass& pass, const Strip& strip) {
  const std::int64_t batch_rows = (batch_words / strip.row_words - 2) / sweep_rows * sweep_rows;
  const std::int64_t end = rows_ + pass.generations;
  for (std::int64_t first = -pass.generations; first < end; first += batch_rows) {
    const std::int64_t count = std::min(batch_rows, end - first);
    gather(pass, strip, first, count, buffer(0) + 2 * strip.row_words);
    for (int stage = 0; stage < pass.generations; ++stage) {
      run_stage(pass, strip, stage, first - stage, count);
      prefetch(pass, strip, first + count + count * stage / pass.generations,
               first + count + count * (stage + 1) / pass.generations);
    }
    const std::int64_t finished = first - pass.generations;
    for (std::int64_t row = std::max<std::int64_t>(-finished, 0); row < count; ++row) {
      std::memcpy(
          bytes_of(pass.grid.row(top_ + finished + row)) + strip.first_byte,
          bytes_of(buffer(pass.generations) + (2 + row) * strip.row_words) + pass.margin_bytes,
          strip.bytes);
    }
  }
}

void Band::gather(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t count,
                  std::uint64_t* batch) {
  const std::int64_t margin_bytes = pass.margin_bytes;
  const std::int64_t start = strip.first_byte - margin_bytes;
  const std::int64_t bytes = strip.bytes + 2 * margin_bytes;
  for (std::int64_t index = first; index < first + count; ++index, batch += strip.row_words) {
    if (index < first_live_row_ || index >= end_live_row_) {
      std::fill_n(batch, strip.row_words, 0);
      continue;
    }
    const char* source = bytes_of(source_row(pass.grid, index)) + start;
    std::memcpy(batch, source, bytes);
    if (seam_.empty() || index < 0 || index >= rows_) {
      continue;
    }
    if (strip.first_byte != 0) {
      std::memcpy(batch, &seam_[index], margin_bytes);
    }
    std::memcpy(&seam_[index], source + strip.bytes, margin_bytes);
  }
}

// A strip's rows lie too far apart for the processor to foresee the next batch. Asking for a few
// after each stage keeps the memory busy without stalling on a full queue.
void Band::prefetch(const Pass& pass, const Strip& strip, std::int64_t first,
                    std::int64_t end) const {
  for (std::int64_t row = std::max<std::int64_t>(first, 0);
       row < std::min(end, rows_) && !seam_.empty(); ++row) {
    const char* cells = bytes_of(pass.grid.row(top_ + row)) + strip.first_byte;
    for (std::int64_t byte = 0; byte < strip.bytes + line_bytes; byte += line_bytes) {
      __builtin_prefetch(cells + std::min(byte, strip.bytes), 0, 2);
    }
  }
}

// The stage is given `count` rows from row `first` on, and gives as many from row `first - 1` on.
void Band::run_stage(const Pass& pass, const Strip& strip, int stage, std::int64_t first,
                     std::int64_t count) {
  const std::int64_t words = strip.row_words;
  std::uint64_t* input = buffer(stage);
  std::uint64_t* output = buffer(stage + 1) + 2 * words;
  std::uint64_t* memory = memories_.data() + 2 * words * stage;
  std::copy_n(memory, 2 * words, input);
  std::copy_n(input + count * words, 2 * words, memory);

  // Rows further above the band than the generations still to come can no longer reach it.
  const auto within_batch = [&](std::int64_t row) {
    return std::clamp<std::int64_t>(row - (first - 1), 0, count);
  };
  const std::int64_t needed = within_batch(stage + 1 - pass.generations);
  const std::int64_t begin = std::max(needed, within_batch(first_live_row_));
  const std::int64_t end = std::max(begin, within_batch(end_live_row_));
  std::fill(output + needed * words, output + begin * words, 0);
  std::fill(output + end * words, output + count * words, 0);
  if (begin < end) {
    pass.kernels.step_rows(
        pass.program.circuit(pass.parity + stage),
        {input + begin * words, output + begin * words, end - begin, words, strip.columns.data()});
  }
}

}  // namespace vivace::detail
