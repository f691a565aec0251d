// The kernel of `engine/tiles/block_plane.hpp`. It steps blocks of 16 x 16 cells, with each row of
// a block in one 16-bit lane. A block fills only half of an AVX-512 vector, so that target gains
// less here than in the other kernels.
#include <bit>
#include <cstring>

#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/blocks.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

using RowTag = hn::CappedTag<std::uint16_t, block_side>;
using Rows = hn::Vec<RowTag>;

constexpr int rows_in_vector = hn::MaxLanes(RowTag());

// A compiled circuit takes this many blocks at a time, whose nine inputs fill 9 KiB.
constexpr std::size_t batch_blocks = 32;

// One generation. It goes forwards when it reads buffer 0, and backwards when it reads buffer 1.
template <bool forwards>
struct BlockKernel {
  // Some rows of a block, then the rows one further on, and the rows two further on. Further on is
  // south when going forwards, and north when going backwards.
  struct Column {
    Rows first;
    Rows second;
    Rows third;
  };

  static constexpr std::uint16_t last_columns = forwards ? 0xc000 : 0x0003;

  // For each value of a block's `sleepers`, the cells whose change would reach a sleeping
  // neighbour.
  static constexpr auto border_masks = [] {
    std::array<Block, 8> masks{};
    for (unsigned sleepers = 0; sleepers < masks.size(); ++sleepers) {
      for (int row = 0; row < block_side; ++row) {
        const unsigned links =
            (forwards ? row >= block_side - 2 : row < 2) ? sleepers : sleepers & 1U;
        masks[sleepers].rows[row] = (links & 2U) != 0 ? 0xffff : (links != 0 ? last_columns : 0);
      }
    }
    return masks;
  }();

  explicit BlockKernel(const BlocksJob& job)
      : present(job.buffers[forwards ? 0 : 1]),
        next(job.buffers[forwards ? 1 : 0].cells),
        ids(job.ids),
        wakeups(job.wakeups) {}

  const BlocksJob::Buffer present;
  Block* const next;
  const std::span<const std::uint32_t> ids;
  std::uint32_t* wakeups;

  // The rows from `top` on. If `top` is outside the block `own`, they are taken from the block
  // `beyond`.
  HWY_INLINE static const std::uint16_t* rows_at(const Block& own, const Block& beyond, int top) {
    return &(top >= 0 && top < block_side ? own : beyond).rows[top & (block_side - 1)];
  }

  template <class Tag>
  HWY_INLINE static Column column(Tag tag, const Block& own, const Block& beyond, int top) {
    const auto here = hn::Load(tag, &own.rows[top]);
    constexpr int way = forwards ? 1 : -1;
#if HWY_TARGET == HWY_SCALAR
    return {here, hn::Load(tag, rows_at(own, beyond, top + way)),
            hn::Load(tag, rows_at(own, beyond, top + 2 * way))};
#else
    // Bytes move only within each 128 bits, which hold 8 rows.
    const hn::CappedTag<std::uint16_t, 8> eight;
    const auto first = hn::Load(eight, rows_at(own, beyond, top + 8 * way));
    hn::Vec<Tag> more;
    if constexpr (hn::MaxLanes(Tag()) == 8) {
      more = first;
    } else {
      more = Combine(tag, hn::Load(eight, rows_at(own, beyond, top + 8 * way + 8)), first);
    }
    const Rows later = forwards ? more : here;
    const Rows earlier = forwards ? here : more;
    return {here, hn::CombineShiftRightBytes<forwards ? 2 : 14>(tag, later, earlier),
            hn::CombineShiftRightBytes<forwards ? 4 : 12>(tag, later, earlier)};
#endif
  }

  // The cells that are `count` columns further on: east when going forwards, and west when going
  // backwards.
  template <int count>
  HWY_INLINE static Rows along(Rows own, Rows beside) {
    if constexpr (forwards) {
      return hn::ShiftRight<count>(own) | hn::ShiftLeft<block_side - count>(beside);
    } else {
      return (count == 1 ? own + own : hn::ShiftLeft<count>(own)) |
             hn::ShiftRight<block_side - count>(beside);
    }
  }

  [[nodiscard]] HWY_INLINE Column own_column(std::size_t id, int top) const {
    return column(RowTag(), present.cells[id], present.cells[present.links[id][2]], top);
  }

  [[nodiscard]] HWY_INLINE Column column_beside(std::size_t id, int top) const {
    const BlockLinks& links = present.links[id];
    return column(RowTag(), present.cells[links[1]], present.cells[links[3]], top);
  }

  // Life is the same with rows and columns swapped. So this sums each column of three cells first,
  // which leaves fewer vectors to shift sideways.
  HWY_INLINE Rows next_life(std::size_t id, int top) const {
    const Column own = own_column(id, top);
    const Column beside = column_beside(id, top);
    const BasicRow<Rows> first = make_row(own.first, own.second, own.third);
    const Sum other = add(beside.first, beside.third, beside.second);
    BasicRow<Rows> second = first;
    BasicRow<Rows> third = first;
    second.center = along<1>(own.second, beside.second);
    second.sum = {along<1>(first.sum.low, other.low), along<1>(first.sum.high, other.high)};
    third.sum = {along<2>(first.sum.low, other.low), along<2>(first.sum.high, other.high)};
    return step_life(third, second, first, first).upper;
  }

  // Two bits for each row that is not zero.
  HWY_INLINE static std::uint32_t used_rows(Rows rows) {
#if HWY_TARGET == HWY_SCALAR
    return hn::GetLane(rows) != 0 ? 3 : 0;
#else
    const hn::Repartition<std::uint8_t, RowTag> bytes;
    const auto unused = hn::BitCast(bytes, hn::VecFromMask(RowTag(), rows == hn::Zero(RowTag())));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(bytes, hn::MaskFromVec(unused), bits.data());
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits) ^
                                      ((std::uint64_t{1} << 2 * rows_in_vector) - 1));
#endif
  }

  using Changes = std::array<Rows, block_side / rows_in_vector>;

  // Records a wake-up for each link that the changes reach. It has no branch.
  HWY_INLINE void add_wakeups(std::uint32_t id, const Changes& changes) {
    constexpr std::uint32_t last_rows = forwards ? 0xf0000000 : 0x0000000f;
    std::uint32_t changed = 0;
    std::uint32_t changed_at_side = 0;
    for (int top = 0; top < block_side; top += rows_in_vector) {
      const Rows rows = changes[top / rows_in_vector];
      changed |= used_rows(rows) << 2 * top;
      changed_at_side |= used_rows(rows & hn::Set(RowTag(), last_columns)) << 2 * top;
    }
    const std::array raised{changed, changed_at_side, changed & last_rows,
                            changed_at_side & last_rows};
#pragma GCC unroll 4
    for (std::uint32_t link = 0; link < raised.size(); ++link) {
      *wakeups = 4 * id + link;
      wakeups += raised[link] != 0 ? 1 : 0;
    }
  }

  template <bool reports_all, class Next>
  HWY_INLINE void finish(std::uint32_t id, Next next_at) {
    const Block& mask = border_masks[present.sleepers[id]];
    Changes changes;
    Rows seen = hn::Zero(RowTag());
    for (int top = 0; top < block_side; top += rows_in_vector) {
      const Rows rows = next_at(top);
      changes[top / rows_in_vector] = rows ^ hn::Load(RowTag(), &next[id].rows[top]);
      hn::Store(rows, RowTag(), &next[id].rows[top]);
      seen |= changes[top / rows_in_vector] & hn::Load(RowTag(), &mask.rows[top]);
    }
    if (reports_all || HWY_UNLIKELY(used_rows(seen) != 0)) {
      add_wakeups(id, changes);
    }
  }

  // Writes the nine inputs of the batch's block `index` in the layout `NeighborLayout::gathered`.
  HWY_INLINE void gather(std::size_t id, std::size_t index, std::uint16_t* inputs) const {
    constexpr std::size_t in_words = 4 * lanes;
    for (int top = 0; top < block_side; top += rows_in_vector) {
      const Column own = own_column(id, top);
      const Column beside = column_beside(id, top);
      const std::size_t row = index * block_side + top;
      std::uint16_t* const first = inputs + row / in_words * 9 * in_words + row % in_words;
      const auto put = [&](int y, Rows cells, Rows more) HWY_ATTR {
        const auto place = [&](int x) {
          return first + (forwards ? 3 * y + x : 8 - 3 * y - x) * in_words;
        };
        hn::Store(cells, RowTag(), place(0));
        hn::Store(along<1>(cells, more), RowTag(), place(1));
        hn::Store(along<2>(cells, more), RowTag(), place(2));
      };
      put(0, own.first, beside.first);
      put(1, own.second, beside.second);
      put(2, own.third, beside.third);
    }
  }

  template <bool reports_all>
  HWY_INLINE void run_compiled(const Circuit& circuit) {
    alignas(64) std::array<std::uint16_t, 9 * batch_blocks * block_side> inputs;
    alignas(64) std::array<std::uint16_t, batch_blocks * block_side> outputs;
    for (std::size_t first = 0; first < ids.size(); first += batch_blocks) {
      const auto batch = ids.subspan(first, std::min(batch_blocks, ids.size() - first));
      for (std::size_t index = 0; index < batch.size(); ++index) {
        gather(batch[index], index, inputs.data());
      }
      circuit.run(compiler::NeighborLayout::gathered,
                  {reinterpret_cast<std::uint64_t*>(inputs.data()) + lanes, 3 * lanes,
                   reinterpret_cast<std::uint64_t*>(outputs.data()), lanes,
                   (4 * std::ssize(batch) + lanes - 1) / lanes});
      for (std::size_t index = 0; index < batch.size(); ++index) {
        finish<reports_all>(batch[index], [&](int top) HWY_ATTR {
          return hn::Load(RowTag(), &outputs[index * block_side + top]);
        });
      }
    }
  }

  // Returns the end of the list of wake-ups.
  template <bool is_life, bool reports_all>
  HWY_INLINE std::uint32_t* run(const Circuit& circuit) {
    if constexpr (is_life) {
      for (const std::uint32_t id : ids) {
        finish<reports_all>(id, [&](int top) HWY_ATTR { return next_life(id, top); });
      }
    } else {
      run_compiled<reports_all>(circuit);
    }
    return wakeups;
  }
};

template <bool is_life>
HWY_NOINLINE BlocksDone run_blocks(const CompiledRule& rule, int parity, const BlocksJob job) {
  int done = 0;
  std::uint32_t* end = job.wakeups;
  for (; done < job.generations && end == job.wakeups; ++done) {
    const Circuit& circuit = rule.circuit(parity + done);
    if ((job.first_buffer + done) % 2 == 0) {
      end = BlockKernel<true>(job).run<is_life, false>(circuit);
    } else if (job.reports_all && done + 1 == job.generations) {
      end = BlockKernel<false>(job).run<is_life, true>(circuit);
    } else {
      end = BlockKernel<false>(job).run<is_life, false>(circuit);
    }
  }
  return {done, static_cast<std::size_t>(end - job.wakeups)};
}

}  // namespace

BlocksDone step_blocks(const CompiledRule& rule, int parity, const BlocksJob& job) {
  return (rule.circuit(0).is_life() ? run_blocks<true> : run_blocks<false>)(rule, parity, job);
}

std::uint64_t count_cells(std::span<const Block> blocks) {
  const hn::CappedTag<std::uint64_t, 4> tag;
  auto counts = hn::Zero(tag);
  for (const Block& block : blocks) {
    for (std::size_t row = 0; row < block_side; row += 4 * hn::MaxLanes(tag)) {
      auto words = hn::Zero(tag);
      std::memcpy(&words.raw, &block.rows[row], sizeof(words));
      counts += hn::PopulationCount(words);
    }
  }
  return hn::GetLane(hn::SumOfLanes(tag, counts));
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
