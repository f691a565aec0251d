// Life's circuit, which is smaller than the rule compiler can find, and is inlined in each kernel.
// It takes four rows and gives the next state of the middle two.
#if defined(VIVACE_LIFE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_LIFE_INL
#undef VIVACE_LIFE_INL
#else
#define VIVACE_LIFE_INL
#endif

#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

/// A row of cells. The same bit of `west`, `center` and `east` holds a cell's western neighbour,
/// the cell, and its eastern neighbour. Their sum is made once, and serves three rows of output.
template <class Bits>
struct BasicRow {
  Bits west;
  Bits center;
  Bits east;
  Sum<Bits> sum;
  /// `west ^ east`.
  Bits sides;
};

using Row = BasicRow<Words>;

template <class Bits>
HWY_INLINE BasicRow<Bits> make_row(Bits west, Bits center, Bits east) {
  return {west, center, east, add(west, east, center), west ^ east};
}

template <class Bits>
struct TwoRows {
  Bits upper;
  Bits lower;
};

/// With its sum, a row takes 17 two-input gates. A search by simulated annealing found the circuit.
template <class Bits>
HWY_INLINE TwoRows<Bits> step_life(const BasicRow<Bits>& above, const BasicRow<Bits>& upper,
                                   const BasicRow<Bits>& lower, const BasicRow<Bits>& below) {
  // The total of the two middle rows: its two low bits, and whether it is from 2 to 5.
  const Bits carry = upper.sum.low & lower.sum.low;
  const Bits upper_twos = upper.sum.high ^ carry;
  const Bits odd = upper.sum.low ^ lower.sum.low;
  const Bits two = upper_twos ^ lower.sum.high;
  const Bits middling = upper_twos | (lower.sum.high ^ carry);
  // A cell is alive next if the total of all nine is 3, or is 4 and counts the cell itself.
  const auto next_of = [&](Bits center, const Sum<Bits>& three) HWY_ATTR
      __attribute__((always_inline)) {
        const Bits rounds_up = three.low | odd;
        // Half of the total, rounded up, must be 2: even, and neither 0 nor 4.
        const Bits half_is_odd = three.high ^ rounds_up ^ two;
        const Bits in_range = middling ^ hn::AndNot(two, rounds_up);
        return hn::AndNot(half_is_odd, in_range & (center | (three.low ^ odd)));
      };
  return {next_of(upper.center, above.sum), next_of(lower.center, below.sum)};
}

#if VIVACE_THREE_INPUT_GATES

// The fewest known gates for a row and its sum are 8 of three inputs, in the wiring that Binary
// Banter published. Here the two sums share `west ^ east`, which makes 6 of three inputs and 3 of
// two. Zen 5 can read the registers for only two gates of three inputs in a cycle, but for a gate
// of two inputs beside them, so this is a third faster there. Each gate overwrites a dead input.
HWY_INLINE Row make_row(Words west, Words center, Words east) {
  const Words sides = west ^ east;
  return {west, center, east, {sides ^ center, gate<0xb8>(east, sides, center)}, sides};
}

HWY_INLINE Words step_life(const Row& above, const Row& row, const Row& below) {
  const Sum<Words> ones{row.sides ^ above.sum.low, gate<0xb8>(row.west, row.sides, above.sum.low)};
  const Words first = gate<0x3e>(ones.low, below.sum.low, row.center);
  const Words second = gate<0x3d>(ones.high, first, row.center);
  const Words third = gate<0x49>(above.sum.high, second, below.sum.high);
  return gate<0xd0>(third, first, second);
}

HWY_INLINE TwoRows<Words> step_life(const Row& above, const Row& upper, const Row& lower,
                                    const Row& below) {
  return {step_life(above, upper, lower), step_life(upper, lower, below)};
}

#endif

/// Steps a column of `count` vectors. `row` is the first of them, and `above` is the row over it.
/// `row_below(i)` gives the row under row i, and `put(i, cells)` receives row i's next state.
template <int unrolled = sweep_rows, class RowBelow, class Put>
HWY_INLINE void sweep(std::int64_t count, Row above, Row row, RowBelow row_below, Put put) {
  const auto step_two = [&](std::int64_t index) HWY_ATTR __attribute__((always_inline)) {
    const Row lower = row_below(index);
    const Row below = row_below(index + 1);
    const TwoRows next = step_life(above, row, lower, below);
    put(index, next.upper);
    put(index + 1, next.lower);
    above = lower;
    row = below;
  };
  // Unrolled by hand, since the compiler's own unrolling still copies registers from row to row.
  std::int64_t index = 0;
  for (; index + unrolled <= count; index += unrolled) {
#pragma GCC unroll 4
    for (int offset = 0; offset < unrolled; offset += 2) {
      step_two(index + offset);
    }
  }
  for (; index + 2 <= count; index += 2) {
    step_two(index);
  }
  if (index < count) {
    put(index, step_life(above, row, row_below(index), row).upper);
  }
}

// Life and every rule by counts are the same with rows and columns swapped. So here a Row is a
// column of three cells.
HWY_INLINE Row column_at(const std::uint64_t* cells, std::int64_t stride) {
  return make_row(load(cells), load(cells + stride), load(cells + 2 * stride));
}

/// Steps one line in the layout `sliced`.
HWY_INLINE void sweep_life(const compiler::Sweep job) {
  const auto column = [=](std::int64_t index) HWY_ATTR {
    return column_at(job.input + index * lanes, job.input_stride);
  };
  sweep<6>(
      job.rows, column(0), column(1),
      [=](std::int64_t index) HWY_ATTR { return column(index + 2); },
      [=](std::int64_t index, Words next) HWY_ATTR { store(next, job.output + index * lanes); });
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
