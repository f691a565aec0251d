// The dense engine's kernel: one generation of a block of rows, a column of vectors at a time.
// Going down a column, each row's sum is made once and stays in registers.
#if defined(VIVACE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_ROWS_INL
#undef VIVACE_ROWS_INL
#else
#define VIVACE_ROWS_INL
#endif

#include "kernel/circuits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

// The bit that crosses from one word to the next comes from loads one word to either side.
HWY_INLINE Row load_row(const std::uint64_t* words) {
  const Words center = load(words);
  // Adding a word to itself is a shift that more of the processor's units can do.
  const Words west = (center + center) | hn::ShiftRight<63>(hn::LoadU(WordTag(), words - 1));
  const Words east = hn::ShiftRight<1>(center) | hn::ShiftLeft<63>(hn::LoadU(WordTag(), words + 1));
  return make_row(west, center, east);
}

struct RowsKernel {
  template <class Logic>
  static void run(const Circuit& circuit, const RowsJob& job) {
    const Logic logic(circuit);
    for (std::int64_t word = 0; word < job.row_words; word += lanes) {
      if (any(hn::Not(load(job.columns + word)))) {
        step_column<true>(logic, job, word);
      } else {
        step_column<false>(logic, job, word);
      }
    }
  }

  template <bool masked, class Logic>
  HWY_INLINE static void step_column(const Logic& logic, const RowsJob job, std::int64_t word) {
    const Words columns = load(job.columns + word);
    const std::uint64_t* input = job.input + word;
    std::uint64_t* output = job.output + word;
    const std::int64_t stride = job.row_words;
    sweep(
        logic, job.rows, load_row(input), load_row(input + stride),
        [=](std::int64_t index) HWY_ATTR { return load_row(input + (index + 2) * stride); },
        [=](std::int64_t index, Words next)
            HWY_ATTR { store(masked ? next & columns : next, output + index * stride); });
  }
};

inline void step_rows(const Circuit& circuit, const RowsJob& job) {
  run_kernel<RowsKernel>(circuit.kind, circuit, job);
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
