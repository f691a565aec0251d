// The rules as bit-sliced circuits. Each takes four rows and gives the next state of the middle
// two. Every engine runs these same circuits.
#if defined(VIVACE_CIRCUITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_CIRCUITS_INL
#undef VIVACE_CIRCUITS_INL
#else
#define VIVACE_CIRCUITS_INL
#endif

#include <array>

#include "kernel/circuit.hpp"
#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

/// A row of cells, lined up with their neighbours on either side. The sum of the three is made
/// once and serves three rows of output. The compiler drops what a circuit does not read.
struct Row {
  Words west;
  Words center;
  Words east;
  Sum sum;
};

HWY_INLINE Row make_row(Words west, Words center, Words east) {
  return {west, center, east, add(west, east, center)};
}

struct TwoRows {
  Words upper;
  Words lower;
};

/// B3/S23. With its sum, a row takes 8 three-input gates or 17 two-input gates.
class LifeCircuit {
 public:
  explicit LifeCircuit(const Circuit& /*circuit*/) {}

#if VIVACE_THREE_INPUT_GATES
  HWY_INLINE static TwoRows next(const Row& above, const Row& upper, const Row& lower,
                                 const Row& below) {
    return {next_of(above, upper, lower), next_of(upper, lower, below)};
  }

 private:
  // The wiring is the one that Binary Banter published. An exhaustive search gave the tables.
  HWY_INLINE static Words next_of(const Row& above, const Row& row, const Row& below) {
    const Sum ones = add(row.west, row.east, above.sum.low);
    const Words first = gate<0x3e>(ones.low, below.sum.low, row.center);
    const Words second = gate<0x3d>(ones.high, first, row.center);
    const Words third = gate<0x49>(above.sum.high, second, below.sum.high);
    return gate<0xa2>(first, second, third);
  }
#else
  // A search by simulated annealing found this circuit. The two rows share six gates.
  HWY_INLINE static TwoRows next(const Row& above, const Row& upper, const Row& lower,
                                 const Row& below) {
    const Words carry = upper.sum.low & lower.sum.low;
    const Words upper_twos = upper.sum.high ^ carry;
    const Six six{.odd = upper.sum.low ^ lower.sum.low,
                  .two = upper_twos ^ lower.sum.high,
                  .middling = upper_twos | (lower.sum.high ^ carry)};
    return {next_of(upper.center, six, above.sum), next_of(lower.center, six, below.sum)};
  }

 private:
  /// The total of the two middle rows: its two low bits, and whether it is from 2 to 5.
  struct Six {
    Words odd;
    Words two;
    Words middling;
  };

  // A cell is alive next if the total of all nine is 3, or is 4 and counts the cell itself.
  HWY_INLINE static Words next_of(Words center, const Six& six, const Sum& three) {
    const Words rounds_up = three.low | six.odd;
    // Half of the total, rounded up, must be 2: even, and neither 0 nor 4.
    const Words half_is_odd = three.high ^ rounds_up ^ six.two;
    const Words in_range = six.middling ^ hn::AndNot(six.two, rounds_up);
    return hn::AndNot(half_is_odd, in_range & (center | (three.low ^ six.odd)));
  }
#endif
};

/// Any B/S rule: the total of all nine cells picks among constant words.
class TotalisticCircuit {
 public:
  HWY_INLINE explicit TotalisticCircuit(const Circuit& circuit) {
    for (unsigned count = 0; count < birth_.size(); ++count) {
      birth_[count] = broadcast(-std::uint64_t{(circuit.birth >> count) & 1U});
      survival_[count] = broadcast(-std::uint64_t{(circuit.survival >> count) & 1U});
    }
  }

  [[nodiscard]] HWY_INLINE TwoRows next(const Row& above, const Row& upper, const Row& lower,
                                        const Row& below) const {
    return {next_of(above, upper, lower), next_of(upper, lower, below)};
  }

 private:
  [[nodiscard]] HWY_INLINE Words next_of(const Row& above, const Row& row, const Row& below) const {
    // The total is ones.low + 2 * (ones.high + twos.low) + 4 * twos.high.
    const Sum ones = add(above.sum.low, row.sum.low, below.sum.low);
    const Sum twos = add(above.sum.high, row.sum.high, below.sum.high);
    const Words one_two = ones.high ^ twos.low;
    const Words from_four = at_pair<4>(ones.low, row.center);
    const Words low = choose(one_two, at_pair<2>(ones.low, row.center),
                             choose(twos.low, from_four, at_pair<0>(ones.low, row.center)));
    const Words high = choose(one_two, at_pair<6>(ones.low, row.center),
                              choose(twos.low, at_pair<8>(ones.low, row.center), from_four));
    return choose(twos.high, high, low);
  }

  template <int total>
  [[nodiscard]] HWY_INLINE Words at_total(Words center) const {
    if constexpr (total == 0) {
      return birth_[0];
    } else if constexpr (total == 9) {
      return survival_[8];
    } else {
      return choose(center, survival_[total - 1], birth_[total]);
    }
  }

  template <int even_total>
  [[nodiscard]] HWY_INLINE Words at_pair(Words odd, Words center) const {
    return choose(odd, at_total<even_total + 1>(center), at_total<even_total>(center));
  }

  std::array<Words, 9> birth_;
  std::array<Words, 9> survival_;
};

/// Any other rule: its Diagram, a gate at a time.
struct DiagramCircuit {
  explicit DiagramCircuit(const Circuit& circuit) : diagram(circuit.diagram) {}

  const Diagram& diagram;
};

/// Goes down a column of `count` rows, which begins with `row` and has `above` over it.
/// `row_below(i)` gives the row under row i, and `put(i, cells)` then takes row i's next state.
template <class Logic, class RowBelow, class Put>
HWY_INLINE void sweep(const Logic& logic, std::int64_t count, Row above, Row row,
                      RowBelow row_below, Put put) {
  const auto step_two = [&](std::int64_t index) HWY_ATTR __attribute__((always_inline)) {
    const Row lower = row_below(index);
    const Row below = row_below(index + 1);
    const TwoRows next = logic.next(above, row, lower, below);
    put(index, next.upper);
    put(index + 1, next.lower);
    above = lower;
    row = below;
  };
  // Unrolled by hand, since the compiler's own unrolling keeps the moves from row to row.
  std::int64_t index = 0;
  for (; index + sweep_rows <= count; index += sweep_rows) {
#pragma GCC unroll 4
    for (int offset = 0; offset < sweep_rows; offset += 2) {
      step_two(index + offset);
    }
  }
  for (; index + 2 <= count; index += 2) {
    step_two(index);
  }
  if (index < count) {
    put(index, logic.next(above, row, row_below(index), row).upper);
  }
}

/// Runs a diagram on `batch` vectors at once. Its signals live in memory, so that shares the cost
/// of reading each gate, and gives the processor other work while a signal is stored and loaded.
/// `cell_of(i, cell)` gives one of the nine cells, in reading order, for vector i, and
/// `put(i, cells)` takes its next state.
template <int batch, class CellOf, class Put>
HWY_INLINE void evaluate(const Diagram& diagram, CellOf cell_of, Put put) {
  using Signal = std::array<Words, batch>;
  std::array<Signal, Diagram::max_signals> signals;
  for (int index = 0; index < batch; ++index) {
    signals[0][index] = broadcast(0);
    signals[1][index] = broadcast(~std::uint64_t{0});
  }
  Signal* made = &signals[Diagram::constants];
  for (const Diagram::Layer& layer : diagram.layers) {
    Signal asked;
    for (int index = 0; index < batch; ++index) {
      asked[index] = cell_of(index, layer.cell);
    }
    for (const Diagram::Gate gate : layer.gates) {
      for (int index = 0; index < batch; ++index) {
        (*made)[index] =
            choose(asked[index], signals[gate.if_alive][index], signals[gate.if_dead][index]);
      }
      ++made;
    }
  }
  for (int index = 0; index < batch; ++index) {
    put(index, signals[diagram.output][index]);
  }
}

template <class RowBelow, class Put>
HWY_INLINE void sweep(const DiagramCircuit& logic, std::int64_t count, Row above, Row row,
                      RowBelow row_below, Put put) {
  constexpr int batch = 4;  // Eight would overflow a 32 KiB cache with the larger diagrams.
  std::array<Words, 3 * (batch + 2)> cells;
  const auto keep = [&](int place, const Row& kept) HWY_ATTR {
    cells[3 * place] = kept.west;
    cells[3 * place + 1] = kept.center;
    cells[3 * place + 2] = kept.east;
  };
  for (std::int64_t first = 0; first < count; first += batch) {
    keep(0, above);
    keep(1, row);
    for (int index = 0; index < batch; ++index) {
      above = row;
      row = first + index < count ? row_below(first + index) : row;
      keep(index + 2, row);
    }
    evaluate<batch>(
        logic.diagram, [&](int index, int cell) HWY_ATTR { return cells[3 * index + cell]; },
        [&](int index, Words next) HWY_ATTR {
          if (first + index < count) {
            put(first + index, next);
          }
        });
  }
}

/// Calls `Kernel::run<Logic>(arguments...)` with the class above that runs circuits of `kind`.
template <class Kernel, class... Arguments>
HWY_INLINE auto run_kernel(Circuit::Kind kind, Arguments&&... arguments) {
  if (kind == Circuit::Kind::life) {
    return Kernel::template run<LifeCircuit>(arguments...);
  }
  if (kind == Circuit::Kind::totalistic) {
    return Kernel::template run<TotalisticCircuit>(arguments...);
  }
  return Kernel::template run<DiagramCircuit>(arguments...);
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
