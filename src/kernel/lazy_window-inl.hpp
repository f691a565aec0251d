// A 64 x 64 window for circuits that cost far more than finding out where they are needed.
//
// The rows lie in memory in their natural order, in two buffers that take turns. A buffer holds the
// generation before last, so a row is computed only if a row beside it differs from what it was two
// generations ago, and only if it can still affect the middle of the window.
#if defined(VIVACE_LAZY_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_LAZY_WINDOW_INL
#undef VIVACE_LAZY_WINDOW_INL
#else
#define VIVACE_LAZY_WINDOW_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "kernel/circuits-inl.hpp"
#include "support/integer.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

class LazyWindow {
 public:
  /// Afterwards only the cells at least `margin` from the window's edges are right.
  void advance(const CompiledRule& rule, int parity, int generations, int margin,
               std::uint64_t* window) {
    // The past is taken to be empty, which the other buffer agrees with, but this one does not.
    std::uint64_t live = 0;
    for (int y = 0; y < window_side; y += lanes) {
      store(load(window + y), rows() + y);
      live |= nonzero_lanes(load(window + y)) << y;
    }
    std::uint64_t changed = live;
    for (int generation = 0; generation < generations; ++generation) {
      const int border = margin - (generations - 1 - generation);
      const std::uint64_t cone = low_bits(window_side - border) & ~low_bits(border);
      const std::uint64_t needed = changed | changed << 1U | changed >> 1U;
      changed = step(rule.circuit(parity + generation).diagram,
                     (generation == 1 ? needed | live : needed) & cone, cone);
      current_ ^= 1;
    }
    for (int y = margin; y < window_side - margin; y += lanes) {
      store(load(rows() + y), window + y);
    }
  }

 private:
  [[nodiscard]] std::uint64_t* rows() { return &buffers_[current_][line_words]; }

  // Computes the rows in `needed`, and returns those that changed within `columns`.
  std::uint64_t step(const Diagram& diagram, std::uint64_t needed, std::uint64_t columns) {
    std::array<int, window_side / lanes> tops;
    int count = 0;
    while (needed != 0) {
      tops[count] = std::countr_zero(needed);
      needed &= ~low_bits(tops[count++] + lanes);
    }
    std::uint64_t changed = 0;
    int done = 0;
    for (; done + 4 <= count; done += 4) {
      changed |= step_batch<4>(diagram, &tops[done], columns);
    }
    switch (count - done) {
      case 3:
        return changed | step_batch<3>(diagram, &tops[done], columns);
      case 2:
        return changed | step_batch<2>(diagram, &tops[done], columns);
      case 1:
        return changed | step_batch<1>(diagram, &tops[done], columns);
      default:
        return changed;
    }
  }

  template <int batch>
  HWY_NOINLINE std::uint64_t step_batch(const Diagram& diagram, const int* tops,
                                        std::uint64_t columns) {
    std::array<std::array<Words, batch>, 9> cells;
    for (int index = 0; index < batch; ++index) {
      for (int y = 0; y < 3; ++y) {
        const Words row = hn::LoadU(WordTag(), rows() + tops[index] + y - 1);
        cells[3 * y][index] = row + row;
        cells[3 * y + 1][index] = row;
        cells[3 * y + 2][index] = hn::ShiftRight<1>(row);
      }
    }
    std::uint64_t changed = 0;
    evaluate<batch>(
        diagram, [&](int index, int cell) HWY_ATTR { return cells[cell][index]; },
        [&](int index, Words next) HWY_ATTR {
          std::uint64_t* const after = &buffers_[current_ ^ 1][line_words + tops[index]];
          const Words difference = (next ^ hn::LoadU(WordTag(), after)) & broadcast(columns);
          changed |= nonzero_lanes(difference) << tops[index];
          hn::StoreU(next, WordTag(), after);
        });
    return changed;
  }

  // With a spare line above, and room below for a vector that begins in the last row.
  alignas(64) std::array<std::array<std::uint64_t, window_side + 2 * line_words>, 2> buffers_{};
  int current_ = 0;
};

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
