#include "engine/dense/band.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace vivace::detail::engine::dense {
namespace {

constexpr std::int64_t line_bytes = kernel::line_words * 8;

// Wider strips lose less to margins, but leave room for fewer rows in a batch. On a grid of side
// 4096, 75% of the time goes to the rule's circuit, and 9% to the narrow last strip.
constexpr std::int64_t max_strip_words =
    (kernel::most_planes + kernel::guard_vectors) * kernel::line_words;

// Interleaving a row (see kernel/rows-inl.hpp) and undoing it costs as much as it saves in about
// this many generations.
constexpr int least_interleaved_generations = 5;

// Two buffers of 15 KiB fit a 32 KiB first-level cache. Larger batches measured no faster.
constexpr std::int64_t batch_words = 15 * 1024 / 8;

// Each batch lies further down the buffer than the last. At the buffer's end, the rows that are
// still needed are copied back to its start. With this many spare words for each generation, that
// copying costs under 1%.
constexpr std::int64_t sliding_words = 256;

// The kernel needs a spare vector before and after a buffer. The two buffers are offset by half a
// page. Otherwise the processor would mistake a load from one buffer for a recent store to the
// other, and stall.
std::int64_t buffer_words(int depth) {
  constexpr std::int64_t page_words = 512;
  const std::int64_t used = 2 * batch_words + depth * (max_strip_words + sliding_words);
  return ceil_divide(used, page_words) * page_words + page_words / 2;
}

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
  // If the torus is narrower than the spare columns, its row is repeated to fill them.
  for (std::int64_t filled = known; filled < BitGrid::spare_columns; filled *= 2) {
    east |= east << filled;
    west |= west >> filled;
  }
  write_spare_columns(row, width, west, east);
}

// A row that fits in one strip needs only a byte of margin, however many generations the pass has.
// Beside a dead edge, a column of walls stays dead. Beside a wrapped edge, the margin is copied
// again from the row's other end after this many generations.
constexpr int generations_per_byte = 8;

// Renews both margins of a row that has one byte of margin. The row's first cell is its ninth bit.
void wrap_margins(std::uint64_t* row, std::int64_t width) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(row);
  std::uint8_t* const last = bytes + (width >> 3);
  const unsigned shift = width & 7;
  const unsigned east = bytes[1];
  bytes[0] = (last[0] | last[1] << 8U) >> shift;
  last[1] = (last[1] & low_bits(shift)) | east << shift;
  if (shift != 0) {
    last[2] = east >> (8 - shift);
  }
}

std::int64_t vectors_for(std::int64_t bytes, std::int64_t margin_bytes) {
  return ceil_divide(bytes + 2 * margin_bytes, 8 * kernel::kernels().lanes);
}

// The width of a strip's margin. It is one byte if that is allowed and makes the row a vector
// shorter. Otherwise it has a column for each generation.
std::int64_t margin_bytes_for(std::int64_t width, int generations) {
  const std::int64_t bytes = ceil_divide(width, 8);
  const std::int64_t full = ceil_divide(generations, generations_per_byte);
  const std::int64_t vectors = vectors_for(bytes, 1);
  return width >= 8 && vectors <= kernel::most_planes && vectors < vectors_for(bytes, full) ? 1
                                                                                            : full;
}

// The layout of the next strip, where `vectors` would hold all that is left of a row.
kernel::RowLayout layout_for(std::int64_t vectors, int generations, std::int64_t lanes) {
  // An interleaved row is faster than a plain one that is a vector shorter.
  if (generations >= least_interleaved_generations &&
      (vectors == kernel::least_planes || vectors >= kernel::most_planes - 1)) {
    const std::int64_t planes =
        vectors == kernel::least_planes ? kernel::least_planes : kernel::most_planes;
    return {planes, true, (planes + kernel::guard_vectors) * lanes};
  }
  const std::int64_t words = std::min(vectors * lanes, max_strip_words);
  return {words / lanes, false, words};
}

}  // namespace

struct Band::Pass {
  BitGrid& grid;
  const kernel::CompiledRule& rule;
  const kernel::Kernels& kernels;
  int parity;
  int generations;
  std::int64_t margin_bytes = margin_bytes_for(grid.width(), generations);
};

struct Band::Strip {
  Strip(std::int64_t first, const Pass& pass, Sides sides) : first_byte(first) {
    const std::int64_t width = pass.grid.width();
    const std::int64_t bytes_left = ceil_divide(width, 8) - first;
    layout = layout_for(vectors_for(bytes_left, pass.margin_bytes), pass.generations,
                        pass.kernels.lanes);
    const std::int64_t columns = 64 * layout.vectors * pass.kernels.lanes;
    bytes = std::min(bytes_left, columns / 8 - 2 * pass.margin_bytes);
    is_alone = first == 0 && bytes == bytes_left;
    // A wall is a column that stays dead, so nothing in the margin beyond it can reach the grid.
    const std::int64_t west = 8 * (first - pass.margin_bytes);
    for (const std::int64_t x : {-1 - west, width - west}) {
      if (sides == Sides::dead && x >= 0 && x < columns) {
        set_bit(walls.data(), x, true);
        has_walls = true;
      }
    }
    pass.kernels.transpose_rows(layout, walls.data(), 1);
  }

  alignas(line_bytes) std::array<std::uint64_t, max_strip_words> walls{};
  kernel::RowLayout layout{};
  std::int64_t first_byte;
  std::int64_t bytes = 0;
  bool has_walls = false;
  bool is_alone = false;
};

Band::Band(std::int64_t width, std::int64_t top, std::int64_t rows, int depth, Sides sides)
    : top_(top),
      rows_(rows),
      depth_(depth),
      sides_(sides),
      halo_(width, 2 * depth),
      seam_(rows),
      buffers_(kernel::line_words + 2 * buffer_words(depth)) {}

double Band::bytes_for(std::int64_t width, std::int64_t rows, int depth) {
  return BitGrid::bytes_for(width, 2 * depth) +
         static_cast<double>(4 * rows + 16 * buffer_words(depth));
}

int Band::best_depth(std::int64_t width, int deepest) {
  const auto vectors = [width](int depth) {
    return vectors_for(ceil_divide(width, 8), margin_bytes_for(width, depth));
  };
  // Copying a row in and out costs a pass about as much as stepping six vectors.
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

void Band::advance(BitGrid& grid, const kernel::CompiledRule& rule, int parity, int generations) {
  const Pass pass{grid, rule, kernel::kernels(), parity, generations};
  fill_sides(pass);
  for (std::int64_t first = 0; 8 * first < grid.width();) {
    const Strip strip(first, pass, sides_);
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

std::uint64_t* Band::buffer_row(const Strip& strip, int stage, std::int64_t index) {
  return buffers_.data() + kernel::line_words +
         (stage % 2) * (buffers_.size() - kernel::line_words) / 2 +
         (index - buffer_top_) * strip.layout.row_words;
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
  const std::int64_t batch_rows =
      (batch_words / strip.layout.row_words - 2) / kernel::sweep_rows * kernel::sweep_rows;
  const std::int64_t buffer_rows =
      (buffer_words(depth_) - kernel::line_words) / strip.layout.row_words;
  const std::int64_t kept_rows = pass.generations + 1;
  buffer_top_ = -pass.generations - kept_rows;
  const std::int64_t end = rows_ + pass.generations;
  for (std::int64_t first = -pass.generations; first < end; first += batch_rows) {
    const std::int64_t count = std::min(batch_rows, end - first);
    if (first + count > buffer_top_ + buffer_rows) {
      for (const int stage : {0, 1}) {
        std::copy(buffer_row(strip, stage, first - kept_rows), buffer_row(strip, stage, first),
                  buffer_row(strip, stage, buffer_top_));
      }
      buffer_top_ = first - kept_rows;
    }
    gather(pass, strip, first, count);
    for (int stage = 0; stage < pass.generations; ++stage) {
      run_stage(pass, strip, stage, first - stage, count);
      prefetch(pass, strip, first + count + count * stage / pass.generations,
               first + count + count * (stage + 1) / pass.generations);
    }
    scatter(pass, strip, first - pass.generations, count);
  }
}

void Band::scatter(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t count) {
  std::uint64_t* const batch = buffer_row(strip, pass.generations, first);
  pass.kernels.transpose_rows(strip.layout, batch, count);
  for (std::int64_t row = std::max<std::int64_t>(-first, 0); row < count; ++row) {
    std::memcpy(bytes_of(pass.grid.row(top_ + first + row)) + strip.first_byte,
                bytes_of(batch + row * strip.layout.row_words) + pass.margin_bytes, strip.bytes);
  }
}

void Band::gather(const Pass& pass, const Strip& strip, std::int64_t first, std::int64_t count) {
  std::uint64_t* const batch = buffer_row(strip, 0, first);
  const std::int64_t margin_bytes = pass.margin_bytes;
  const std::int64_t start = strip.first_byte - margin_bytes;
  const std::int64_t bytes = strip.bytes + 2 * margin_bytes;
  for (std::int64_t index = first; index < first + count; ++index) {
    std::uint64_t* const row = batch + (index - first) * strip.layout.row_words;
    if (index < first_live_row_ || index >= end_live_row_) {
      std::fill_n(row, strip.layout.row_words, 0);
      continue;
    }
    const char* source = bytes_of(source_row(pass.grid, index)) + start;
    std::memcpy(row, source, bytes);
    if (strip.is_alone || index < 0 || index >= rows_) {
      continue;
    }
    if (strip.first_byte != 0) {
      row[0] ^= (row[0] ^ seam_[index]) & low_bits(8 * margin_bytes);
    }
    std::memcpy(&seam_[index], source + strip.bytes, sizeof(seam_[index]));
  }
  pass.kernels.transpose_rows(strip.layout, batch, count);
}

// A strip's rows lie too far apart for the processor to prefetch the next batch by itself. Asking
// for a few rows after each stage keeps the memory busy, and does not stall on a full queue.
void Band::prefetch(const Pass& pass, const Strip& strip, std::int64_t first,
                    std::int64_t end) const {
  for (std::int64_t row = std::max<std::int64_t>(first, 0);
       row < std::min(end, rows_) && !strip.is_alone; ++row) {
    const char* cells = bytes_of(pass.grid.row(top_ + row)) + strip.first_byte - pass.margin_bytes;
    const std::int64_t last = strip.bytes + 2 * pass.margin_bytes - 1;
    for (std::int64_t byte = 0; byte < last + line_bytes; byte += line_bytes) {
      __builtin_prefetch(cells + std::min(byte, last), 0, 2);
    }
  }
}

// The stage is given `count` rows from row `first` on, and gives as many from row `first - 1` on.
void Band::run_stage(const Pass& pass, const Strip& strip, int stage, std::int64_t first,
                     std::int64_t count) {
  const std::int64_t words = strip.layout.row_words;
  std::uint64_t* input = buffer_row(strip, stage, first - 2);
  std::uint64_t* output = buffer_row(strip, stage + 1, first - 1);

  // A halo row is skipped once it is too far above the band to affect it in the generations left.
  const auto within_batch = [&](std::int64_t row) {
    return std::clamp<std::int64_t>(row - (first - 1), 0, count);
  };
  const std::int64_t needed = within_batch(stage + 1 - pass.generations);
  const std::int64_t begin = std::max(needed, within_batch(first_live_row_));
  const std::int64_t end = std::max(begin, within_batch(end_live_row_));
  std::fill(output + needed * words, output + begin * words, 0);
  std::fill(output + end * words, output + count * words, 0);
  if (begin < end) {
    pass.kernels.step_rows(pass.rule.circuit(pass.parity + stage),
                           {input + begin * words, output + begin * words, end - begin,
                            strip.layout, strip.has_walls ? strip.walls.data() : nullptr});
  }
  const int done = stage + 1;
  if (sides_ == Sides::wrapped && done < pass.generations &&
      done % (generations_per_byte * pass.margin_bytes) == 0) {
    pass.kernels.transpose_rows(strip.layout, output + begin * words, end - begin);
    for (std::int64_t row = begin; row < end; ++row) {
      wrap_margins(output + row * words, pass.grid.width());
    }
    pass.kernels.transpose_rows(strip.layout, output + begin * words, end - begin);
  }
}

}  // namespace vivace::detail::engine::dense
