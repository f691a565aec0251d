// Interprets a compiled rule, on systems where it cannot be run as machine code.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/interpreter.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

// An instruction is applied to this many rows at once. That shares the cost of reading it, and
// gives the processor other work while a result is stored and loaded again.
constexpr int batch_rows = lanes == line_words ? 8 : 16;

// The vectors that one operand names, one for each row of a batch.
struct Column {
  const std::uint64_t* first;
  std::ptrdiff_t stride;

  HWY_INLINE Words operator[](std::ptrdiff_t row) const {
    return hn::LoadU(WordTag(), first + row * stride);
  }
};

template <int rows>
HWY_INLINE void run_instruction(const compiler::Instruction& instruction, Column first,
                                Column second, std::uint64_t* result, std::ptrdiff_t stride) {
  const auto each = [&](auto make) HWY_ATTR {
#pragma GCC unroll 16
    for (int row = 0; row < rows; ++row) {
      store(make(row), result + row * stride);
    }
  };
  const int bits = instruction.number;
  switch (instruction.op) {
    case compiler::Op::shift_left:
      return each([&](int row) HWY_ATTR { return hn::ShiftLeftSame(first[row], bits); });
    case compiler::Op::shift_right:
      return each([&](int row) HWY_ATTR { return hn::ShiftRightSame(first[row], bits); });
    case compiler::Op::bit_and:
      return each([&](int row) HWY_ATTR { return first[row] & second[row]; });
    case compiler::Op::bit_or:
      return each([&](int row) HWY_ATTR { return first[row] | second[row]; });
    case compiler::Op::bit_xor:
      return each([&](int row) HWY_ATTR { return first[row] ^ second[row]; });
    case compiler::Op::and_not:
      return each([&](int row) HWY_ATTR { return hn::AndNot(second[row], first[row]); });
    default:
      return each([&](int row) HWY_ATTR { return first[row]; });
  }
}

// Steps `rows` rows at a time from row `top`, for as long as it can, and returns the next row.
template <int rows>
std::int64_t run_batches(const compiler::Program& program, compiler::NeighborLayout layout,
                         const compiler::Sweep sweep, std::int64_t top, std::uint64_t* registers) {
  alignas(64) std::array<std::uint64_t, lanes> ones;
  ones.fill(~std::uint64_t{0});
  const compiler::RoutineShape one_row{layout, lanes, 1, false};
  const std::ptrdiff_t next_row =
      one_row.advance_rows() * sweep.input_stride + one_row.advance_words();
  const auto column = [&](const compiler::Place& place) -> Column {
    if (place.kind == compiler::Place::Kind::input_row) {
      return {sweep.input + top * next_row + place.index * sweep.input_stride + place.words,
              next_row};
    }
    return place.is_register() ? Column{registers + place.index * rows * lanes, lanes}
                               : Column{ones.data(), 0};
  };
  for (; top + rows <= sweep.rows; top += rows) {
    for (const compiler::Instruction& instruction : program.instructions) {
      const auto& [op, number, result, inputs] = instruction;
      const bool is_output = !result.is_register();
      run_instruction<rows>(instruction, column(inputs[0]), column(inputs[1]),
                            is_output ? sweep.output + top * sweep.output_stride
                                      : registers + result.index * rows * lanes,
                            is_output ? sweep.output_stride : lanes);
    }
  }
  return top;
}

}  // namespace

void interpret(const compiler::Program& program, compiler::NeighborLayout layout,
               const compiler::Sweep& sweep) {
  // The registers are on the stack, since stepping must not throw. The largest circuits use about a
  // hundred.
  auto* const registers = static_cast<std::uint64_t*>(
      __builtin_alloca_with_align(sizeof(Words) * batch_rows * program.registers, 8 * 64));
  std::int64_t top = run_batches<batch_rows>(program, layout, sweep, 0, registers);
  top = run_batches<4>(program, layout, sweep, top, registers);
  run_batches<1>(program, layout, sweep, top, registers);
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
