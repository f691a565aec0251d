// Steps rows whose cells are in their natural order, by one generation. It serves a Sheet
// (board/sheet.hpp), and the cells in state 1 of a Generations rule.
//
// It goes down one column of vectors at a time. Each row's sum of three cells is made once, and
// stays in registers for the rows below.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/rows.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

// The bit that crosses from one word to the next comes from loads one word to either side.
// AVX-512's funnel shifts measure no faster.
HWY_INLINE Row load_row(const std::uint64_t* words) {
  const Words center = load(words);
  // Adding a word to itself is a shift that more of the processor's units can do.
  const Words west = (center + center) | hn::ShiftRight<63>(hn::LoadU(WordTag(), words - 1));
  const Words east = hn::ShiftRight<1>(center) | hn::ShiftLeft<63>(hn::LoadU(WordTag(), words + 1));
  return make_row(west, center, east);
}

}  // namespace

void step_rows(const Circuit& circuit, const RowsJob& job) {
  const std::int64_t stride = job.row_words;
  const std::int64_t rows = job.rows;
  for (std::int64_t word = 0; word < stride; word += lanes) {
    const std::uint64_t* input = job.input + word;
    std::uint64_t* output = job.output + word;
    if (!circuit.is_life()) {
      circuit.run(compiler::NeighborLayout::plain, {input, stride, output, stride, rows});
      continue;
    }
    sweep(
        rows, load_row(input), load_row(input + stride),
        [=](std::int64_t index) HWY_ATTR { return load_row(input + (index + 2) * stride); },
        [=](std::int64_t index, Words next) HWY_ATTR { store(next, output + index * stride); });
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
