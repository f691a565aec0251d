// Larger than Life on a square neighbourhood, for each instruction set. range_job.hpp describes it.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/square_range.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <algorithm>
#include <cstring>

#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

using WideByteTag = hn::CappedTag<std::uint8_t, byte_slack>;
constexpr std::ptrdiff_t wide_bytes = hn::MaxLanes(WideByteTag());

/// Sets each of `count` bytes to the sum of the bytes at the same place in the `sources`.
template <std::size_t terms>
HWY_INLINE void add_bytes(const std::uint8_t* const* sources, std::ptrdiff_t count,
                          std::uint8_t* sums) {
  const WideByteTag tag;
  std::array<const std::uint8_t*, terms> from;
  std::copy_n(sources, terms, from.begin());
  for (std::ptrdiff_t index = 0; index < count; index += wide_bytes) {
    auto sum = hn::LoadU(tag, from[0] + index);
#pragma GCC unroll 12
    for (std::size_t term = 1; term < terms; ++term) {
      sum += hn::LoadU(tag, from[term] + index);
    }
    hn::StoreU(sum, tag, sums + index);
  }
}

template <std::size_t most_terms>
HWY_INLINE void add_bytes(std::span<const std::uint8_t* const> sources, std::ptrdiff_t count,
                          std::uint8_t* sums) {
  if constexpr (most_terms > 2) {
    if (sources.size() < most_terms) {
      return add_bytes<most_terms - 1>(sources, count, sums);
    }
  }
  add_bytes<most_terms>(sources.data(), count, sums);
}

/// Sums each run of `length` bytes, which is odd and from 3 to 255. It first sums runs of 4, 16 and
/// 64, and then takes as many of each as the digits of `length` in base 4 say.
void sum_runs(const std::uint8_t* bytes, std::ptrdiff_t count, int length, std::uint8_t* scratch,
              std::uint8_t* sums) {
  std::array<const std::uint8_t*, 12> terms{};
  std::size_t used = 0;
  for (int run = 1, done = 0; done < length; run *= 4) {
    for (int digit = length / run % 4; digit > 0; --digit, done += run) {
      terms[used++] = bytes + done;
    }
    if (done < length) {
      const std::array four{bytes, bytes + run, bytes + 2 * run, bytes + 3 * run};
      add_bytes<4>(four.data(), count + length - 4 * run, scratch);
      bytes = std::exchange(scratch, scratch + SquareRangeJob::scratch_pitch);
    }
  }
  add_bytes<12>(std::span(terms).first(used), count, sums);
}

template <class Count>
void sum_columns(const SquareRangeJob job) {
  using Tag = hn::CappedTag<Count, byte_slack>;
  const hn::Rebind<std::uint8_t, Tag> narrow;
  constexpr std::ptrdiff_t width = hn::MaxLanes(Tag());
  const auto all = [](std::int32_t value)
                       HWY_ATTR { return hn::Set(Tag(), static_cast<Count>(value)); };
  const auto at = [=](const std::uint8_t* bytes) HWY_ATTR {
    if constexpr (sizeof(Count) == 1) {
      return hn::LoadU(narrow, bytes);
    } else {
      return hn::PromoteTo(Tag(), hn::LoadU(narrow, bytes));
    }
  };
  const std::ptrdiff_t center = job.window.reach * (job.window.stride + 1);
  const std::ptrdiff_t last_row = 2 * job.window.reach * job.window.stride;
  // A row's last vector may run on into the next row, so the columns are taken from east to west.
  for (std::ptrdiff_t x = (job.window.columns - 1) / width * width; x >= 0; x -= width) {
    auto counts = all(0);
    for (std::ptrdiff_t above = x; above < x + last_row; above += job.window.stride) {
      counts += at(job.sums + above);
    }
    for (std::ptrdiff_t top = x; top < x + job.window.rows * job.window.stride;
         top += job.window.stride) {
      counts += at(job.sums + top + last_row);
      const auto is_alive = hn::Eq(at(job.window.cells + center + top), all(1));
      const auto excess =
          counts - hn::IfThenElse(is_alive, all(job.survival.least), all(job.birth.least));
      const auto most = hn::IfThenElse(is_alive, all(job.survival.most - job.survival.least),
                                       all(job.birth.most - job.birth.least));
      const auto lives = hn::IfThenElseZero(hn::Eq(hn::Min(excess, most), excess), all(1));
      if constexpr (sizeof(Count) == 1) {
        hn::StoreU(lives, narrow, job.window.lives + center + top);
      } else {
        hn::StoreU(hn::TruncateTo(narrow, lives), narrow, job.window.lives + center + top);
      }
      counts -= at(job.sums + top);
    }
  }
}

}  // namespace

void count_square_range(const SquareRangeJob& job) {
  const int side = 2 * job.window.reach + 1;
  // The rows are summed as if they were one long row. The sums that span two rows are never used.
  const std::ptrdiff_t size = (job.window.rows + 2 * job.window.reach) * job.window.stride;
  const std::ptrdiff_t first = job.first_live_row * job.window.stride;
  const std::ptrdiff_t end = std::min(job.end_live_row * job.window.stride, size - side + 1);
  for (std::ptrdiff_t done = first; done < end; done += SquareRangeJob::piece) {
    sum_runs(job.window.weights + done, std::min(SquareRangeJob::piece, end - done), side,
             job.scratch, job.sums + done);
  }
  std::fill(job.sums, job.sums + first, 0);
  std::fill(job.sums + end, job.sums + size, 0);
  side* side <= UINT8_MAX ? sum_columns<std::uint8_t>(job) : sum_columns<std::uint16_t>(job);
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
