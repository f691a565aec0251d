#include "cuda/boards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "cuda/arrays.hpp"
#include "support/integer.hpp"

namespace vivace::detail::cuda {
namespace {

// A window spends one word on its margins. The narrow one suits boards that would leave the wide
// one half empty, and jobs too small to give every scheduler a warp of wide ones.
constexpr int narrow_window = 2;
constexpr int wide_window = 4;
constexpr Index most_narrow_columns = 64;
constexpr Index most_narrow_cells = Index{1} << 24U;

// A band also steps about `pass_generations` rows that are not its own. The shortest band doubles
// its work in that way, and beyond the tallest there is nothing left to gain.
constexpr Index least_band_rows = 16;
constexpr Index most_band_rows = 1024;

int window_for(const Shape& shape) {
  return shape.columns <= most_narrow_columns ||
                 shape.boards * shape.rows * shape.columns <= most_narrow_cells
             ? narrow_window
             : wide_window;
}

// Makes the threads fill the GPU a whole number of times, so that few are left running at the end.
Division divide(const Shape& shape, Index strip_columns, const Kernel& kernel) {
  const Index strips = ceil_divide(shape.columns, strip_columns);
  const Index across = strips * shape.boards;
  const Index waves = ceil_divide(across * shape.rows, kernel.resident_threads * most_band_rows);
  const Index bands = std::max<Index>(1, waves * kernel.resident_threads / across);
  return {shape, strips, std::max<Index>(ceil_divide(shape.rows, bands), least_band_rows)};
}

Index threads_of(const Division& division) {
  return division.strips * division.shape.boards *
         ceil_divide(division.shape.rows, division.band_rows);
}

}  // namespace

Boards::Boards(const Stream& stream, Shape shape, bool wraps, Rules rules, std::string_view what,
               Index row_words)
    : stream_(stream),
      shape_(shape),
      rules_(std::move(rules)),
      window_words_(window_for(shape)),
      advance_(rules_.kernel(stream, window_words_, wraps)) {
  row_words = std::max<Index>(row_words, ceil_divide(shape.columns, word_bits));
  // The number comes first. Each copy has spare words before it and after it.
  const Index number_words = sizeof *number_ / sizeof(Word);
  const Index copy_words = shape.boards * shape.rows * row_words + 2 * Bits::spare_words;
  memory_ =
      stream.allocate(static_cast<std::size_t>(number_words + 2 * copy_words) * sizeof(Word), what);
  number_ = static_cast<unsigned long long*>(memory_.get());
  cells_ = {static_cast<Word*>(memory_.get()) + number_words + Bits::spare_words,
            row_words * word_bits, shape.boards * row_words * word_bits};
  spare_ = cells_;
  spare_.words += copy_words;
}

std::optional<std::int64_t> Boards::pack(const board::DeviceArray& array) {
  const Packing job{array_of(array), cells_.words, number_};
  stream_.fill(number_, UCHAR_MAX, sizeof *number_);
  stream_.launch(pack_kernel(stream_, array.type), ceil_divide(job.from.size, thread_cells), &job);
  cells_.board_bits = shape_.rows * shape_.columns;
  cells_.row_bits = shape_.columns;
  std::int64_t first_bad = 0;
  stream_.download(std::as_writable_bytes(std::span(&first_bad, 1)), number_);
  return first_bad < 0 ? std::nullopt : std::optional(first_bad);
}

void Boards::unpack(const board::DeviceArray& array) const {
  const Unpacking job{shape_, cells_, array_of(array)};
  stream_.launch(unpack_kernel(stream_, array.type), ceil_divide(job.to.size, thread_cells) + 1,
                 &job);
}

void Boards::upload(std::span<const std::byte> rows) { stream_.upload(cells_.words, rows); }

void Boards::download(std::span<std::byte> rows) const { stream_.download(rows, cells_.words); }

void Boards::set_last_generations(std::span<const std::int64_t> generations) {
  last_generations_ = stream_.copy_of(generations, "the list of generations");
}

int Boards::advance(std::int64_t first, std::int64_t generations) {
  const Pass pass{divide(shape_, (window_words_ - 1) * word_bits, advance_),
                  cells_,
                  spare_,
                  first,
                  static_cast<int>(std::min<std::int64_t>(generations, pass_generations)),
                  reinterpret_cast<const Index*>(last_generations_.get()),
                  rules_.words()};
  stream_.launch(advance_, threads_of(pass.division), &pass);
  cells_ = pass.to;
  spare_.words = pass.from.words;
  return pass.generations;
}

void Boards::count(void* counts, int bits) const {
  sum(bits == word_bits ? "unsigned" : "unsigned long long", false, counts);
}

std::uint64_t Boards::population() const { return total(false); }

std::uint64_t Boards::digest() const { return total(true); }

void Boards::sum(std::string_view type, bool hashes, void* sums) const {
  const Kernel kernel =
      stream_.kernel(R"(#include "counting.hpp")", fmt::format("Count<{}, {}>", type, hashes));
  const Counting job{divide(shape_, word_bits, kernel), cells_, sums};
  stream_.launch(kernel, threads_of(job.division), &job);
}

std::uint64_t Boards::total(bool hashes) const {
  stream_.fill(number_, 0, sizeof *number_);
  sum("unsigned long long", hashes, number_);
  std::uint64_t result = 0;
  stream_.download(std::as_writable_bytes(std::span(&result, 1)), number_);
  return result;
}

}  // namespace vivace::detail::cuda
