// The kernels that work at a byte for each cell, for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/states.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

// Runs a RangeJob. Its scratch memory holds, in order: a row of zeros, which stands for every row
// above the first; a row of counts; and for each direction, a ring buffer of the latest rows of
// running sums.
template <class Count>
class RangeKernel {
 public:
  explicit RangeKernel(const RangeJob& job) : job_(job), pitch_(job.scratch_pitch()) {
    zeros_ = static_cast<Count*>(job.scratch) + byte_row_unit;
    counts_ = zeros_ + pitch_;
    std::fill(zeros_ - 1, counts_ + job.window.stride, 0);
    Count* ring = counts_ + pitch_;
    for (int along = 0; along < along_count; ++along) {
      if ((job.sums >> along & 1U) != 0) {
        rings_[along] = std::exchange(ring, ring + job.ring_rows() * pitch_);
      }
    }
  }

  void run() {
    const int rows = job_.window.rows + 2 * job_.window.reach;
    add_row_to_sums(0);
    for (row_ = 0; row_ < rows; ++row_) {
      // The sums are made one row ahead, since a load that straddles several recent stores would
      // stall.
      if (row_ + 1 < rows) {
        add_row_to_sums(1);
      }
      for (std::size_t index = 0; index < job_.taps.size(); ++index) {
        const Tap& tap = job_.taps[index];
        job_.tapped[index] = sums(tap.along, tap.north) + tap.east;
      }
      count_row();
      slot_ = slot_ + 1 == job_.ring_rows() ? 0 : slot_ + 1;
    }
  }

 private:
  using Tag = hn::CappedTag<Count, byte_row_unit>;
  using NarrowTag = hn::Rebind<std::uint8_t, Tag>;
  using Vector = hn::Vec<Tag>;
  static constexpr int width = hn::MaxLanes(Tag());

  HWY_INLINE static Vector widened(const std::uint8_t* bytes) {
    return hn::PromoteTo(Tag(), hn::LoadU(NarrowTag(), bytes));
  }
  HWY_INLINE static Vector all(std::int32_t value) {
    return hn::Set(Tag(), static_cast<Count>(value));
  }

  [[nodiscard]] HWY_INLINE Count* sums(Along along, int north) const {
    int slot = slot_ - north;
    slot += slot < 0 ? job_.ring_rows() : (slot == job_.ring_rows() ? -slot : 0);
    return north > row_ ? zeros_ : rings_[static_cast<int>(along)] + slot * pitch_;
  }

  HWY_INLINE void add_row_to_sums(int ahead) {
    const std::uint8_t* const weights = job_.window.weights + (row_ + ahead) * job_.window.stride;
    const auto add_to = [&](Along along, const Count* before) HWY_ATTR {
      Count* const row = sums(along, -ahead);
      for (std::ptrdiff_t x = 0, end = job_.window.stride; x < end; x += width) {
        hn::StoreU(widened(weights + x) + hn::LoadU(Tag(), before + x), Tag(), row + x);
      }
    };
    const auto needs = [&](Along along) { return rings_[static_cast<int>(along)] != nullptr; };
    if (needs(Along::nothing)) {
      add_to(Along::nothing, zeros_);
    }
    if (needs(Along::east)) {
      sum_eastwards(weights, sums(Along::east, -ahead));
    }
    if (needs(Along::south_east)) {
      add_to(Along::south_east, sums(Along::south_east, 1 - ahead) - 1);
    }
    if (needs(Along::south_west)) {
      add_to(Along::south_west, sums(Along::south_west, 1 - ahead) + 1);
    }
  }

  // One multiplication sums eight weights, each of which is under 16.
  HWY_INLINE void sum_eastwards(const std::uint8_t* weights, Count* row) const {
    using EightTag = hn::CappedTag<Count, 8>;
    const hn::Rebind<std::uint8_t, EightTag> bytes;
    Count total = row[-1] = 0;
    for (std::ptrdiff_t x = 0, end = job_.window.columns + 2 * job_.window.reach; x < end; x += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, weights + x, sizeof word);
      word *= 0x0101010101010101;
      for (std::size_t part = 0; part < 8; part += hn::MaxLanes(EightTag())) {
        const auto* partial = reinterpret_cast<const std::uint8_t*>(&word) + part;
        hn::StoreU(
            hn::PromoteTo(EightTag(), hn::LoadU(bytes, partial)) + hn::Set(EightTag(), total),
            EightTag(), row + x + part);
      }
      total += word >> 56U;
    }
  }

  HWY_INLINE static auto is_among(Vector counts, std::span<const CountInterval> intervals) {
    auto found = hn::FirstN(Tag(), 0);
    for (const auto& [least, most] : intervals) {
      found = hn::Or(found, hn::Lt(counts - all(least), all(most - least + 1)));
    }
    return found;
  }

  HWY_INLINE void count_row() {
    const RangeJob job = job_;
    Count* const totals = counts_;
    const bool is_inside = row_ >= 2 * job.window.reach;
    const std::ptrdiff_t center = (row_ - job.window.reach) * job.window.stride + job.window.reach;
    for (int x = 0; x < job.window.columns; x += width) {
      Vector counts = hn::LoadU(Tag(), totals + x);
      for (std::size_t index = 0; index < job.taps.size(); ++index) {
        counts += hn::LoadU(Tag(), static_cast<const Count*>(job.tapped[index]) + x) *
                  all(job.taps[index].weight);
      }
      hn::StoreU(counts, Tag(), totals + x);
      if (is_inside) {
        const auto is_alive = hn::Eq(widened(job.window.cells + center + x), all(1));
        const auto lives = hn::Or(hn::And(is_alive, is_among(counts, job.survival)),
                                  hn::AndNot(is_alive, is_among(counts, job.birth)));
        hn::StoreU(hn::TruncateTo(NarrowTag(), hn::IfThenElseZero(lives, all(1))), NarrowTag(),
                   job.window.lives + center + x);
      }
    }
  }

  const RangeJob job_;
  std::ptrdiff_t pitch_;
  Count* zeros_;
  Count* counts_;
  std::array<Count*, along_count> rings_{};
  int row_ = 0;
  int slot_ = 0;
};

using ByteTag = hn::CappedTag<std::uint8_t, byte_row_unit>;
using ByteVector = hn::Vec<ByteTag>;
constexpr std::int64_t byte_lanes = hn::MaxLanes(ByteTag());

// `live` is 1 where the cell would live under two states, and elsewhere 0.
HWY_INLINE ByteVector decayed(ByteVector now, ByteVector live, ByteVector last_state) {
  const auto one = hn::Set(ByteTag(), 1);
  const auto older = hn::IfThenZeroElse(hn::Eq(now, last_state), now + one);
  const auto is_settled = hn::Or(hn::Eq(now, hn::Zero(ByteTag())), hn::Eq(now, live));
  return hn::IfThenElse(is_settled, live, older);
}

// A bit for each lane that is not 0.
HWY_INLINE std::uint64_t bits_of(ByteVector bytes) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(ByteTag(), hn::Ne(bytes, hn::Zero(ByteTag())),
                    reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// Where Highway has no vectors, a "vector" is a single byte, and so less than a byte of bits.
HWY_INLINE auto mask_at(const std::uint8_t* bits, std::int64_t x) {
  if constexpr (byte_lanes == 1) {
    return hn::FirstN(ByteTag(), bits[x >> 3] >> (x & 7) & 1);
  } else {
    return hn::LoadMaskBits(ByteTag(), bits + (x >> 3));
  }
}

HWY_INLINE void store_selected(ByteVector states, const StateFilter& filter, std::uint8_t* bits,
                               std::int64_t x) {
#if HWY_TARGET == HWY_SCALAR
  bits[x >> 3] = ((x & 7) == 0 ? 0 : bits[x >> 3]) | filter[hn::GetLane(states)] << (x & 7);
#else
  const auto table = hn::LoadDup128(ByteTag(), filter.data());
  const std::uint64_t wanted = bits_of(hn::TableLookupBytes(table, states));
  std::memcpy(bits + (x >> 3), &wanted, byte_lanes / 8);
#endif
}

}  // namespace

void count_range(const RangeJob& job) {
  job.is_wide ? RangeKernel<std::uint32_t>(job).run() : RangeKernel<std::uint16_t>(job).run();
}

void select_ones(const std::uint8_t* cells, std::size_t count, std::uint8_t* ones) {
  const ByteTag tag;
  const auto one = hn::Set(tag, 1);
  for (std::size_t index = 0; index < count; index += hn::MaxLanes(tag)) {
    hn::StoreU(hn::IfThenElseZero(hn::Eq(hn::LoadU(tag, cells + index), one), one), tag,
               ones + index);
  }
}

void decay(const std::uint8_t* cells, std::size_t count, int states, std::uint8_t* lives) {
  const ByteTag tag;
  const auto last = hn::Set(tag, static_cast<std::uint8_t>(states - 1));
  for (std::size_t index = 0; index < count; index += byte_lanes) {
    hn::StoreU(decayed(hn::LoadU(tag, cells + index), hn::LoadU(tag, lives + index), last), tag,
               lives + index);
  }
}

void decay_rows(const ByteRows& cells, int states, ConstBitRows lives, std::uint8_t* next) {
  const ByteTag tag;
  const auto last = hn::Set(tag, static_cast<std::uint8_t>(states - 1));
  const auto [first, stride, columns, rows] = cells;
  for (std::int64_t y = 0; y < rows; ++y) {
    for (std::int64_t x = 0; x < columns; x += byte_lanes) {
      const auto is_live = mask_at(lives.first + y * lives.stride, x);
      const auto live = hn::IfThenElseZero(is_live, hn::Set(tag, 1));
      hn::StoreU(decayed(hn::LoadU(tag, first + y * stride + x), live, last), tag,
                 next + y * stride + x);
    }
  }
}

void select_states(const ByteRows& cells, const StateFilter& filter, BitRows bits) {
  const ByteTag tag;
  const StateFilter wanted = filter;  // A copy, which the stores cannot alias.
  const auto highest = hn::Set(tag, std::tuple_size_v<StateFilter> - 1);
  const auto [first, stride, columns, rows] = cells;
  for (std::int64_t y = 0; y < rows; ++y) {
    for (std::int64_t x = 0; x < columns; x += byte_lanes) {
      const auto states = hn::Min(hn::LoadU(tag, first + y * stride + x), highest);
      store_selected(states, wanted, bits.first + y * bits.stride, x);
    }
  }
}

// Scans one column of vectors at a time. It looks for the first and last changed row only in a
// column that has changes.
Changes find_changes(const ByteRows& before, const std::uint8_t* after, bool counts_live) {
  const ByteTag tag;
  Changes found{before.columns, before.rows, 0, 0};
  const auto shared = hn::Set(tag, counts_live ? 0xff : 0);
  for (std::int64_t x = 0; x < before.columns; x += byte_lanes) {
    const std::uint64_t inside = (std::uint64_t{1} << std::min(before.columns - x, byte_lanes)) - 1;
    const auto differences = [&](std::int64_t y) HWY_ATTR {
      const auto now = hn::LoadU(tag, before.first + y * before.stride + x);
      return hn::OrAnd(hn::Xor(now, hn::LoadU(tag, after + y * before.stride + x)), now, shared);
    };
    auto all = hn::Zero(tag);
    for (std::int64_t y = 0; y < before.rows; ++y) {
      all = hn::Or(all, differences(y));
    }
    if (const std::uint64_t columns = bits_of(all) & inside; columns != 0) {
      std::int64_t north = 0;
      while (north < found.north && (bits_of(differences(north)) & inside) == 0) {
        ++north;
      }
      std::int64_t south = before.rows;
      while (south > found.south && (bits_of(differences(south - 1)) & inside) == 0) {
        --south;
      }
      found = {std::min<std::int64_t>(found.west, x + std::countr_zero(columns)), north,
               x + 64 - std::countl_zero(columns), south};
    }
  }
  return found;
}

void copy_changes(const std::uint8_t* from, std::size_t count, std::uint8_t* to,
                  std::uint8_t* changed) {
  const ByteTag tag;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t word = 0;
    for (std::size_t x = 0; x < 64; x += byte_lanes) {
      const auto states = hn::LoadU(tag, from + first + x);
      word |= bits_of(hn::Xor(states, hn::LoadU(tag, to + first + x))) << x;
      hn::StoreU(states, tag, to + first + x);
    }
    std::memcpy(changed + first / 8, &word, sizeof word);
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
