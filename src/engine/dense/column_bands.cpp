#include "engine/dense/column_bands.hpp"

#include <algorithm>
#include <cstring>

#include "support/integer.hpp"

namespace vivace::detail::engine::dense {
namespace {

// A wider margin costs more to step, and with a narrower one the threads meet more often. It is a
// whole number of bytes.
constexpr int margin = 32;

// Such a band loses a fifth of its work to its margins.
constexpr std::int64_t least_band_columns = 256;

// A taller grid would have to be stepped in narrow strips, unless it is small. A wider one would
// take much memory.
constexpr std::int64_t most_rows = 8192;
constexpr std::int64_t most_columns = 65'536;

// With fewer rows, a wide grid fills the bits better as several blocks side by side.
constexpr std::int64_t least_rows = 256;
constexpr std::int64_t most_columns_of_few_rows = 4096;

const char* bytes_of(const std::uint64_t* words) { return reinterpret_cast<const char*>(words); }
char* bytes_of(std::uint64_t* words) { return reinterpret_cast<char*>(words); }

}  // namespace

std::int64_t ColumnBands::most_for(std::int64_t width, std::int64_t height) {
  const bool is_small = std::max<std::int64_t>(width, 64) * height <= 2 * Slices::cached_cells();
  const bool suits = (height <= most_rows || is_small) &&
                     width <= (height < least_rows ? most_columns_of_few_rows : most_columns);
  return suits ? std::max<std::int64_t>(width / least_band_columns, 1) : 0;
}

double ColumnBands::bytes_for(std::int64_t width, std::int64_t height, std::int64_t count) {
  // The copies of a band's sides take as much as four margins.
  const double columns = static_cast<double>(width) / static_cast<double>(count) + 6 * margin;
  return static_cast<double>(count) * Slices::bytes_for(columns * static_cast<double>(height));
}

ColumnBands::ColumnBands(std::int64_t width, std::int64_t height, bool wraps, std::int64_t count)
    : bands_(count) {
  const auto edge = [&](std::int64_t index) {
    return std::min(64 * (ceil_divide(width, 64) * index / count), width);
  };
  const bool has_seam = wraps && count > 1;
  for (std::int64_t index = 0; index < count; ++index) {
    Columns& band = bands_[index];
    band.first = edge(index);
    band.count = edge(index + 1) - band.first;
    band.west = has_seam || index > 0 ? margin : 0;
    band.east = has_seam || index + 1 < count ? margin : 0;
    band.board = {band.west + band.count + band.east, height, wraps && !has_seam, wraps};
    band.slices.arrange(band.board, 1);
    band.slices.stop_growing();
    band.row.resize(ceil_divide(band.board.width, 64) + Slices::most_extra_words);
    for (auto& [west, east] : band.sides) {
      west.resize(band.west * band.slices.column_words());
      east.resize(band.east * band.slices.column_words());
    }
  }
}

void ColumnBands::load(const BitGrid& grid, std::int64_t generations, Workers& workers) {
  worn_ = 0;
  workers.run(static_cast<int>(bands_.size()), [&](int index) {
    Columns& band = bands_[index];
    band.board.generations = generations;
    band.slices.arrange(band.board, 1);
    const std::int64_t words = ceil_divide(band.count, 64);
    band.slices.load(1, [&](std::int64_t /*board*/, std::int64_t y) {
      const std::uint64_t* const cells = grid.row(y) + band.first / 64;
      prefetch_words(y + 1 < grid.height() ? cells + grid.stride() : cells, words);
      std::memcpy(bytes_of(band.row.data()) + band.west / 8, cells, 8 * words);
      return band.row.data();
    });
    copy_sides(band, pair_);
  });
}

void ColumnBands::store(BitGrid& grid, Workers& workers) {
  workers.run(static_cast<int>(bands_.size()), [&](int index) {
    Columns& band = bands_[index];
    band.slices.store(0, 1, [&](std::int64_t /*board*/, std::int64_t y, const std::uint64_t* row) {
      std::uint64_t* const cells = grid.row(y) + band.first / 64;
      std::memcpy(cells, bytes_of(row) + band.west / 8, ceil_divide(band.count, 8));
      prefetch_words(y + 1 < grid.height() ? cells + grid.stride() : cells,
                     ceil_divide(band.count, 64));
    });
  });
}

int ColumnBands::advance(const kernel::CompiledRule& rule, int parity, int most, Workers& workers) {
  const bool has_margins = bands_.size() > 1;
  const int generations = has_margins ? std::min(most, margin - worn_) : most;
  const int worn = has_margins ? (worn_ + generations) % margin : 0;
  workers.run(static_cast<int>(bands_.size()), [&](int index) {
    if (worn_ == 0) {
      fill_margins(index);
    }
    bands_[index].slices.advance({.circuit = &rule.circuit(parity)},
                                 {.circuit = &rule.circuit(parity + 1)}, generations);
    if (worn == 0) {
      copy_sides(bands_[index], pair_ ^ 1);
    }
  });
  worn_ = worn;
  pair_ ^= worn == 0 ? 1 : 0;
  return generations;
}

void ColumnBands::copy_sides(Columns& band, int pair) {
  auto& [west, east] = band.sides[pair];
  band.slices.get_columns(band.west, band.west, west.data());
  band.slices.get_columns(band.west + band.count - band.east, band.east, east.data());
}

void ColumnBands::fill_margins(int index) {
  const std::size_t count = bands_.size();
  Columns& band = bands_[index];
  band.slices.set_columns(0, band.west, bands_[(index + count - 1) % count].sides[pair_][1].data());
  band.slices.set_columns(band.west + band.count, band.east,
                          bands_[(index + 1) % count].sides[pair_][0].data());
}

}  // namespace vivace::detail::engine::dense
