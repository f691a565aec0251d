// The dense engine's kernel, for each instruction set. slices_job.hpp describes its layout.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/slices.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <algorithm>

#include "kernel/life-inl.hpp"
#include "rule/rule_table.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

// Each line is read more than once. Four lines this long stay in the first-level cache meanwhile.
constexpr std::int64_t longest_sweep = 8192 / (8 * lanes);

template <class Vector>
HWY_INLINE Vector lanes_from(Vector value, Vector sources) {
  if constexpr (lanes == 1) {
    return value;
  } else {
    return TableLookupLanes(value, hn::IndicesFromVec(WordTag(), sources));
  }
}

/// Kills what has been born just beyond the dead edges, if the job reads it.
void clear_dead_ends(const SlicesJob& job) {
  const SlicedCells cells = job.cells;
  const auto clear = [&](std::int64_t column, const HaloMasks::Vector& kept) HWY_ATTR {
    if (column < job.first_column - 1 || column > job.end_column) {
      return;
    }
    std::uint64_t* words = cells.first + column * lanes;
    for (std::int64_t left = cells.down.size; left > 0; --left, words += cells.stride) {
      store(load(words) & load(kept.data()), words);
    }
  };
  clear(-1, cells.halo->has_west);
  clear(cells.across.last_size, cells.halo->has_east);
}

template <bool has_short_part, bool wraps>
void fill_outer_lines(const SlicesJob& job) {
  const Words first = load(job.cells.halo->first_bits.data());
  const Words last = load(job.cells.halo->last_bits.data());
  const std::int64_t stride = job.cells.stride;
  const std::int64_t words = (job.end_column - job.first_column + 2) * lanes;
  const int turn = job.cells.down.parts - 1;
  std::uint64_t* const top = job.cells.first + (job.first_column - 1) * lanes;
  std::uint64_t* const end = top + job.cells.down.size * stride;
  std::uint64_t* const short_end = top + job.cells.down.last_size * stride;
  for (std::int64_t word = 0; word < words; word += lanes) {
    const Words bottom = load(end - stride + word);
    const Words cells = load(top + word);
    Words north = hn::AndNot(first, bottom + bottom);
    Words south = hn::AndNot(last, hn::ShiftRight<1>(cells));
    if constexpr (wraps) {
      const Words final_cells = has_short_part ? load(short_end - stride + word) : bottom;
      north = choose(first, hn::ShiftRightSame(final_cells, turn), bottom + bottom);
      south = choose(last, hn::ShiftLeftSame(cells, turn), hn::ShiftRight<1>(cells));
    }
    store(north, top - stride + word);
    store(south, end + word);
    if constexpr (has_short_part) {
      store(choose(last, south, load(short_end + word)), short_end + word);
    }
  }
}

/// `sweep_life` for two lines at once, whose sums share two gates of two inputs.
HWY_INLINE void sweep_life_pair(const compiler::Sweep job) {
  const std::int64_t stride = job.input_stride;
  const auto columns = [=](std::int64_t index) HWY_ATTR {
    const std::uint64_t* const cells = job.input + index * lanes;
    const std::array four{load(cells), load(cells + stride), load(cells + 2 * stride),
                          load(cells + 3 * stride)};
    return TwoRows<Row>{{four[0], four[1], four[2], add(four[1], four[2], four[0]), {}},
                        {four[1], four[2], four[3], add(four[1], four[2], four[3]), {}}};
  };
  TwoRows<Row> before = columns(0);
  TwoRows<Row> own = columns(1);
  const auto step = [&](std::int64_t index, bool both) HWY_ATTR __attribute__((always_inline)) {
    const TwoRows<Row> next = columns(index + 2);
    const TwoRows<Row> after = both ? columns(index + 3) : next;
    const auto put = [&](const TwoRows<Words>& cells, std::uint64_t* words) HWY_ATTR {
      store(cells.upper, words);
      if (both) {
        store(cells.lower, words + lanes);
      }
    };
    // Each result is stored before the next is begun, or AVX2 runs out of registers.
    std::uint64_t* const output = job.output + index * lanes;
    put(step_life(before.upper, own.upper, next.upper, after.upper), output);
    put(step_life(before.lower, own.lower, next.lower, after.lower), output + stride);
    before = next;
    own = after;
  };
  std::int64_t index = 0;
  for (; index + 4 <= job.rows; index += 4) {
    step(index, true);
    step(index + 2, true);
  }
  for (; index < job.rows; index += 2) {
    step(index, index + 1 < job.rows);
  }
}

/// The one of `leaf(first)` to `leaf(first + 2^levels - 1)` that the bits number, lowest first.
template <int levels>
HWY_INLINE Words select_by(const Words* bits, const auto& leaf, int first = 0) {
  if constexpr (levels == 0) {
    return leaf(first);
  } else {
    return choose(bits[levels - 1], select_by<levels - 1>(bits, leaf, first + (1 << levels) / 2),
                  select_by<levels - 1>(bits, leaf, first));
  }
}

HWY_INLINE void sweep_counts(const compiler::Sweep job, const std::uint64_t* masks) {
  Row before = column_at(job.input, job.input_stride);
  Row own = column_at(job.input + lanes, job.input_stride);
  for (std::int64_t index = 0; index < job.rows; ++index) {
    const Row after = column_at(job.input + (index + 2) * lanes, job.input_stride);
    const Sum ones = add(own.west ^ own.east, before.sum.low, after.sum.low);
    const Sum twos = add(own.west & own.east, before.sum.high, after.sum.high);
    const Words carry = twos.low & ones.high;
    const std::array count{ones.low, twos.low ^ ones.high, twos.high ^ carry};
    const auto outcome = [&](int neighbors) HWY_ATTR {
      return choose(own.center, load(masks + (survival_shift + neighbors) * lanes),
                    load(masks + neighbors * lanes));
    };
    store(choose(twos.high & carry, outcome(8), select_by<3>(count.data(), outcome)),
          job.output + index * lanes);
    before = own;
    own = after;
  }
}

HWY_INLINE void sweep_table(const compiler::Sweep job, const std::uint64_t* masks) {
  for (std::int64_t index = 0; index < job.rows; ++index) {
    std::array<Words, 9> cells;
    for (int cell = 0; cell < 9; ++cell) {
      cells[8 - cell] = load(job.input + cell / 3 * job.input_stride + (index + cell % 3) * lanes);
    }
    // In two stages, since the whole tree of choices would be a great deal of code.
    std::array<Words, 16> outcomes;
#pragma GCC unroll 1
    for (int group = 0; group < 16; ++group) {
      outcomes[group] = select_by<5>(cells.data(), [&](int leaf) HWY_ATTR {
        return load(masks + (32 * group + leaf) * lanes);
      });
    }
    store(select_by<4>(&cells[5], [&](int group) HWY_ATTR { return outcomes[group]; }),
          job.output + index * lanes);
  }
}

/// Calls `run` for each line, or for a part of each. If there is a `run_pair`, that gets two lines
/// where it can.
template <class RunPair = std::nullptr_t>
HWY_INLINE void for_each_sweep(const SlicesJob job, const auto& run, const RunPair& run_pair = {}) {
  const std::int64_t stride = job.cells.stride;
  const std::int64_t height = job.cells.down.size;
  const std::int64_t size = job.end_column - job.first_column;
  const std::int64_t length =
      size <= longest_sweep ? size : (size / (size / longest_sweep + 1) + 12) / 12 * 12;
  for (std::int64_t first = job.first_column; first < job.end_column; first += length) {
    const auto sweep_at = [&](std::int64_t done, int lines) {
      const std::int64_t top = job.moves_down ? height - done - lines : done;
      std::uint64_t* const input = job.cells.first + (top - 1) * stride + (first - 1) * lanes;
      return compiler::Sweep{input, stride, input + (job.moves_down ? 2 * stride : 0), lanes,
                             std::min(length, job.end_column - first)};
    };
    std::int64_t done = 0;
    if constexpr (!std::is_null_pointer_v<RunPair>) {
      for (; done + 2 <= height; done += 2) {
        run_pair(sweep_at(done, 2));
      }
    }
    for (; done < height; ++done) {
      run(sweep_at(done, 1));
    }
  }
}

}  // namespace

// If the last part is short, its halo begins just past its own end, and not past the line's.
void fill_line_ends(const SlicedCells& cells, std::int64_t reach) {
  const Words last = load(cells.halo->last_lanes.data());
  const Words west_lanes = load(cells.halo->west_lanes.data());
  const Words east_lanes = load(cells.halo->east_lanes.data());
  const Words has_west = load(cells.halo->has_west.data());
  const Words has_east = load(cells.halo->has_east.data());
  const std::int64_t end = cells.across.size * lanes;
  const std::int64_t short_end = cells.across.last_size * lanes;
  const std::int64_t stride = cells.stride;
  const auto fill = [&](std::uint64_t* line, std::int64_t word) HWY_ATTR {
    std::uint64_t* const west = line - word - lanes;
    const Words final_cells = choose(last, load(west + short_end), load(west + end));
    const Words east = lanes_from(load(line + word), east_lanes) & has_east;
    store(lanes_from(final_cells, west_lanes) & has_west, west);
    store(choose(last, east, load(line + short_end + word)), line + short_end + word);
    store(east, line + end + word);
  };
  std::uint64_t* line = cells.first;
  for (std::int64_t left = cells.down.size; left > 0; --left, line += stride) {
    fill(line, 0);
    for (std::int64_t column = 1; column < reach; ++column) {
      fill(line, column * lanes);
    }
  }
}

void step_slices(const SliceRule& rule, const SlicesJob& job) {
  if (job.has_stepped_ends && !job.cells.across.wraps) {
    clear_dead_ends(job);
  }
  if (const SliceAxis& down = job.cells.down; down.last_size == down.size) {
    (down.wraps ? fill_outer_lines<false, true> : fill_outer_lines<false, false>)(job);
  } else {
    (down.wraps ? fill_outer_lines<true, true> : fill_outer_lines<true, false>)(job);
  }
  using compiler::Sweep;
  if (rule.kind == SliceRule::Kind::counts) {
    for_each_sweep(job, [&](const Sweep& line) HWY_ATTR { sweep_counts(line, rule.masks); });
  } else if (rule.kind == SliceRule::Kind::table) {
    for_each_sweep(job, [&](const Sweep& line) HWY_ATTR { sweep_table(line, rule.masks); });
  } else if (rule.circuit->is_life()) {
    const auto one = [](const Sweep& line) HWY_ATTR { sweep_life(line); };
    // With gates of three inputs a pair saves nothing, and GCC's code for it is a quarter slower.
    if constexpr (VIVACE_THREE_INPUT_GATES) {
      for_each_sweep(job, one);
    } else {
      for_each_sweep(job, one, [](const Sweep& lines) HWY_ATTR { sweep_life_pair(lines); });
    }
  } else {
    for_each_sweep(job, [&](const Sweep& line) HWY_ATTR {
      rule.circuit->run(compiler::NeighborLayout::sliced, line);
    });
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
