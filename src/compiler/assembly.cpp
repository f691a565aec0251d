// Writes programs as x86-64 or AArch64 instructions. The code keeps a pointer to each input row, or
// on x86 to every other row. Signals that do not fit in registers go to spill slots on the stack.
#include "compiler/assembly.hpp"

#include <asmjit/arm.h>
#include <asmjit/arm/a64assembler.h>
#include <asmjit/x86.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "compiler/program.hpp"

namespace vivace::detail::compiler {
namespace {

namespace a64 = asmjit::a64;
namespace x86 = asmjit::x86;
namespace x86_ids = x86::Inst;
using ArmIds = a64::Inst;

constexpr int word_bytes = sizeof(std::uint64_t);
constexpr int line_bytes = 64;
// Half a page, so that no step can pass over one, even after the stack has been aligned.
constexpr int probe_bytes = 2048;

// All that differs from one instruction set to another.
struct Instructions {
  Machine machine;
  int vector_bytes;
  // The instruction for each Op. `Op::ones` needs none, so its entry holds the addition.
  std::array<asmjit::InstId, op_count> ids;

  asmjit::InstId operator[](Op op) const { return ids[static_cast<std::size_t>(op)]; }
};

// More of a processor's units can add a word to itself than can shift it.
constexpr Op add = Op::ones;

// clang-format off
constexpr Instructions avx512{{32, true}, 64, {
    x86_ids::kIdVmovdqu64, x86_ids::kIdVpaddq, x86_ids::kIdNone, x86_ids::kIdVpsllq, x86_ids::kIdVpsrlq,
    x86_ids::kIdVpandq, x86_ids::kIdVporq, x86_ids::kIdVpxorq, x86_ids::kIdVpandnq, x86_ids::kIdVpternlogq}};
constexpr Instructions avx2{{16, true}, 32, {
    x86_ids::kIdVmovdqu, x86_ids::kIdVpaddq, x86_ids::kIdNone, x86_ids::kIdVpsllq, x86_ids::kIdVpsrlq,
    x86_ids::kIdVpand, x86_ids::kIdVpor, x86_ids::kIdVpxor, x86_ids::kIdVpandn}};
// SSE overwrites an instruction's first operand. The last register is kept free to save an input
// that would be lost.
constexpr Instructions sse4{{15, false}, 16, {
    x86_ids::kIdMovdqu, x86_ids::kIdPaddq, x86_ids::kIdNone, x86_ids::kIdPsllq, x86_ids::kIdPsrlq,
    x86_ids::kIdPand, x86_ids::kIdPor, x86_ids::kIdPxor, x86_ids::kIdPandn}};
// A function would have to save v8 to v15, so those are left out.
constexpr Instructions neon{{24, false}, 16, {
    ArmIds::kIdNone, ArmIds::kIdAdd_v, ArmIds::kIdNone, ArmIds::kIdShl_v, ArmIds::kIdUshr_v,
    ArmIds::kIdAnd_v, ArmIds::kIdOrr_v, ArmIds::kIdEor_v, ArmIds::kIdBic_v}};
// clang-format on

// rdi, rsi: the input and its stride. rdx, rcx: the output and its stride. r8: the rows left.
class X86Writer {
 public:
  static constexpr asmjit::Arch architecture = asmjit::Arch::kX64;

  X86Writer(asmjit::CodeHolder& code, const Instructions& instructions)
      : assembler(&code), set_(instructions), ones_(assembler.newLabel()) {
    assembler.bind(ones_);
    assembler.embedUInt8(0xff, line_bytes);
  }

  void enter(int frame_bytes) {
    assembler.push(x86::rbp);
    assembler.mov(x86::rbp, x86::rsp);
    assembler.and_(x86::rsp, -line_bytes);
    // Windows grows a stack only if its pages are touched in turn, from the top down.
    for (int left = frame_bytes; left > 0; left -= probe_bytes) {
      assembler.sub(x86::rsp, asmjit::Support::alignUp(std::min(left, probe_bytes), line_bytes));
      assembler.test(x86::ptr(x86::rsp), x86::eax);
    }
  }

  void leave() {
    if (!is_sse()) {
      assembler.vzeroupper();
    }
    assembler.leave();
    assembler.ret();
  }

  void write(const Program& program, const RoutineShape& shape) {
    const int rows = shape.rows;
    const asmjit::Label again = assembler.newLabel();
    const asmjit::Label done = assembler.newLabel();
    assembler.sub(x86::r8, rows);
    assembler.jl(done);
    assembler.bind(again);
    for (int pair = 1; 2 * pair <= shape.last_row(); ++pair) {
      assembler.lea(row_pointers[pair], x86::ptr(row_pointers[pair - 1], x86::rsi, 1));
    }
    for (const Instruction& instruction : program.instructions) {
      write(instruction);
    }
    assembler.lea(x86::rdi, input(shape.advance_rows(), shape.advance_words()));
    assembler.sub(x86::r8, rows);
    assembler.jge(again);
    assembler.bind(done);
    assembler.add(x86::r8, rows);
  }

  x86::Assembler assembler;

 private:
  static constexpr std::array<x86::Gp, most_loop_rows / 2 + 1> row_pointers{
      x86::rdi, x86::rax, x86::r9, x86::r10, x86::r11};

  [[nodiscard]] bool is_sse() const { return &set_ == &sse4; }

  static x86::Mem input(int row, int words) {
    return row % 2 == 0 ? x86::ptr(row_pointers[row / 2], word_bytes * words)
                        : x86::ptr(row_pointers[row / 2], x86::rsi, 0, word_bytes * words);
  }

  [[nodiscard]] asmjit::Operand operand(const Place& place) const {
    switch (place.kind) {
      case Place::Kind::vector_register:
        return x86::Vec(x86::Reg::signatureOfVecBySize(set_.vector_bytes), place.index);
      case Place::Kind::spill_slot:
        return x86::ptr(x86::rsp, set_.vector_bytes * place.index);
      case Place::Kind::input_row:
        return input(place.index, place.words);
      case Place::Kind::output_row:
        return x86::ptr(x86::rdx);
      default:
        return x86::ptr(ones_);
    }
  }

  void write(Op op, const Place& result, const Place& first, asmjit::Operand second) {
    if (!is_sse()) {
      assembler.emit(set_[op], operand(result), operand(first), second);
      return;
    }
    if (first != result) {
      if (second == operand(result)) {
        assembler.emit(set_[Op::load], x86::xmm15, std::exchange(second, x86::xmm15));
      }
      assembler.emit(set_[Op::load], operand(result), operand(first));
    }
    assembler.emit(set_[op], operand(result), second);
  }

  void write(const Instruction& instruction) {
    const auto& [op, number, result, inputs] = instruction;
    if (op == Op::load) {
      assembler.emit(set_[op], operand(result), operand(inputs[0]));
    } else if (op == Op::look_up) {
      assembler.emit(set_[op], operand(result), operand(inputs[1]), operand(inputs[2]),
                     asmjit::Imm(number));
    } else if (op == Op::shift_left && number == 1) {
      write(add, result, inputs[0], operand(inputs[0]));
    } else if (op == Op::shift_left || op == Op::shift_right) {
      write(op, result, inputs[0], asmjit::Imm(number));
    } else {
      const int first = op == Op::and_not ? 1 : 0;  // That instruction inverts its first input.
      write(op, result, inputs[first], operand(inputs[1 - first]));
    }
    if (result.kind == Place::Kind::output_row) {
      assembler.add(x86::rdx, x86::rcx);
    }
  }

  const Instructions& set_;
  asmjit::Label ones_;
};

// x0, x1: the input and its stride. x2, x3: the output and its stride. x4: the rows left.
class ArmWriter {
 public:
  static constexpr asmjit::Arch architecture = asmjit::Arch::kAArch64;

  ArmWriter(asmjit::CodeHolder& code, const Instructions& instructions)
      : assembler(&code), set_(instructions) {}

  void enter(int frame_bytes) {
    assembler.mov(a64::x17, frame_bytes);
    assembler.sub(a64::sp, a64::sp, a64::x17);
  }

  void leave() {
    assembler.add(a64::sp, a64::sp, a64::x17);
    assembler.ret(a64::x30);
  }

  void write(const Program& program, const RoutineShape& shape) {
    const int rows = shape.rows;
    const asmjit::Label again = assembler.newLabel();
    const asmjit::Label done = assembler.newLabel();
    assembler.subs(a64::x4, a64::x4, rows);
    assembler.b_lt(done);
    assembler.bind(again);
    for (int row = 1; row <= shape.last_row(); ++row) {
      assembler.add(row_pointer(row), row_pointer(row - 1), a64::x1);
    }
    for (const Instruction& instruction : program.instructions) {
      write(instruction);
    }
    assembler.add(a64::x0, row_pointer(shape.advance_rows()), word_bytes * shape.advance_words());
    assembler.subs(a64::x4, a64::x4, rows);
    assembler.b_ge(again);
    assembler.bind(done);
    assembler.add(a64::x4, a64::x4, rows);
  }

  a64::Assembler assembler;

 private:
  // These stay below x18, which macOS reserves.
  static_assert(4 + most_loop_rows + 1 < 16);
  static a64::GpX row_pointer(int row) { return a64::x(row == 0 ? 0 : 4 + row); }
  static a64::Vec vector(const Place& place) {
    return a64::v(place.index < 8 ? place.index : place.index + 8);
  }

  void move(const Place& to, const Place& from) {
    const auto slot = [&](const Place& place) {
      return a64::ptr(a64::sp, set_.vector_bytes * place.index);
    };
    if (to.kind == Place::Kind::output_row) {
      assembler.str(vector(from).q(), a64::ptr(a64::x2));
      assembler.add(a64::x2, a64::x2, a64::x3);
    } else if (to.kind == Place::Kind::spill_slot) {
      assembler.str(vector(from).q(), slot(to));
    } else if (from.kind == Place::Kind::spill_slot) {
      assembler.ldr(vector(to).q(), slot(from));
    } else if (from.kind == Place::Kind::input_row) {
      assembler.ldur(vector(to).q(), a64::ptr(row_pointer(from.index), word_bytes * from.words));
    } else {
      assembler.cmeq(vector(to).b16(), vector(to).b16(), vector(to).b16());
    }
  }

  void write(const Instruction& instruction) {
    const auto& [op, number, result, inputs] = instruction;
    if (op == Op::load) {
      move(result, inputs[0]);
    } else if (op == Op::shift_left && number == 1) {
      assembler.emit(set_[add], vector(result).d2(), vector(inputs[0]).d2(),
                     vector(inputs[0]).d2());
    } else if (op == Op::shift_left || op == Op::shift_right) {
      assembler.emit(set_[op], vector(result).d2(), vector(inputs[0]).d2(), asmjit::Imm(number));
    } else {
      assembler.emit(set_[op], vector(result).b16(), vector(inputs[0]).b16(),
                     vector(inputs[1]).b16());
    }
  }

  const Instructions& set_;
};

// Without this handler, AsmJit would silently skip an instruction that it cannot encode.
struct Thrower final : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    throw std::logic_error(message);
  }
};

template <class Writer>
Assembly assemble_with(const Loops& loops, const Instructions& set) {
  Thrower thrower;
  asmjit::CodeHolder code;
  code.init(asmjit::Environment(Writer::architecture));
  code.setErrorHandler(&thrower);
  Writer writer(code, set);
  writer.assembler.embedUInt64(0);  // UndefinedBehaviorSanitizer reads the bytes before a function.
  Assembly assembly;
  for (std::size_t layout = 0; layout < layout_count; ++layout) {
    writer.assembler.align(asmjit::AlignMode::kCode, line_bytes);
    assembly.entries[layout] = writer.assembler.offset();
    std::vector<Program> programs;
    for (const auto& [shape, routine] : loops[layout]) {
      programs.push_back(allocate_registers(
          set[Op::look_up] != 0 ? with_three_inputs(routine) : pruned(routine), set.machine));
    }
    writer.enter(set.vector_bytes *
                 std::ranges::max_element(programs, {}, &Program::spill_slots)->spill_slots);
    for (std::size_t index = 0; index < programs.size(); ++index) {
      writer.write(programs[index], loops[layout][index].shape);
    }
    writer.leave();
  }
  const asmjit::CodeBuffer& buffer = code.textSection()->buffer();
  assembly.bytes.assign(buffer.begin(), buffer.end());
  return assembly;
}

}  // namespace

Assembly assemble(const Loops& loops, InstructionSet set) {
  switch (set) {
    case InstructionSet::avx512:
      return assemble_with<X86Writer>(loops, avx512);
    case InstructionSet::avx2:
      return assemble_with<X86Writer>(loops, avx2);
    case InstructionSet::sse4:
      return assemble_with<X86Writer>(loops, sse4);
    case InstructionSet::neon:
      return assemble_with<ArmWriter>(loops, neon);
    default:
      return {};
  }
}

}  // namespace vivace::detail::compiler

// Debian's static AsmJit defines these three in a file that reads `stderr` in a way that no shared
// object may. With them here the linker leaves that file out, so Vivace can still be part of one.
ASMJIT_BEGIN_SUB_NAMESPACE(DebugUtils)

[[gnu::weak]] const char* errorAsString(Error /*err*/) noexcept { return "AsmJit error"; }

[[gnu::weak]] void debugOutput(const char* /*str*/) noexcept {}

[[gnu::weak]] void assertionFailed(const char* /*file*/, int /*line*/,
                                   const char* /*msg*/) noexcept {
  std::abort();
}

ASMJIT_END_SUB_NAMESPACE
