// Stands in for assembly.cpp under WebAssembly. It writes a module that shares this program's
// memory. Each gate has a local variable, and the browser's own compiler gives them registers.
#include <initializer_list>

#include "compiler/assembly.hpp"

namespace vivace::detail::compiler {
namespace {

// The numbers of WebAssembly's binary format.
namespace wasm {
constexpr std::uint8_t i32 = 0x7f, i64 = 0x7e, v128 = 0x7b, function_type = 0x60, no_result = 0x40;
constexpr std::uint8_t block = 0x02, loop = 0x03, end = 0x0b, br = 0x0c, br_if = 0x0d;
constexpr std::uint8_t local_get = 0x20, local_set = 0x21, i32_const = 0x41, i64_const = 0x42;
constexpr std::uint8_t i32_add = 0x6a, i32_mul = 0x6c, i32_wrap_i64 = 0xa7;
constexpr std::uint8_t i64_lt_s = 0x53, i64_sub = 0x7d;
// These follow the prefix `vector`.
constexpr std::uint8_t vector = 0xfd, load = 0x00, store = 0x0b, i32x4_splat = 0x11;
constexpr std::uint8_t bit_and = 0x4e, and_not = 0x4f, bit_or = 0x50, bit_xor = 0x51;
constexpr std::uint8_t i64x2_shl = 0xcb, i64x2_shr_u = 0xcd;
constexpr std::uint8_t type_section = 1, import_section = 2, function_section = 3;
constexpr std::uint8_t export_section = 7, code_section = 10;
constexpr std::uint8_t function_kind = 0, memory_kind = 2;
}  // namespace wasm

// A function's arguments, and then its first gate. A stride follows its pointer.
enum Local : std::uint8_t { input = 0, output = 2, rows_left = 4, first_gate = 5 };

class WasmWriter {
 public:
  WasmWriter& put(std::initializer_list<std::uint8_t> more) {
    bytes.insert(bytes.end(), more);
    return *this;
  }

  // As signed LEB128, which also serves for an unsigned number.
  WasmWriter& number(std::int64_t value) {
    for (; value < -64 || value >= 64; value >>= 7) {
      bytes.push_back(static_cast<std::uint8_t>(value | 0x80));
    }
    return put({static_cast<std::uint8_t>(value & 0x7f)});
  }

  WasmWriter& sized(const WasmWriter& part) {
    number(std::ssize(part.bytes));
    bytes.insert(bytes.end(), part.bytes.begin(), part.bytes.end());
    return *this;
  }

  void function(const std::vector<Loop>& loops) {
    put({1}).number(std::ssize(loops.front().routine) + std::ssize(loops.back().routine));
    put({wasm::v128});
    for (const auto& [shape, routine] : loops) {
      put({wasm::block, wasm::no_result, wasm::loop, wasm::no_result});
      put({wasm::local_get, rows_left, wasm::i64_const}).number(shape.rows);
      put({wasm::i64_lt_s, wasm::br_if, 1});
      const Netlist gates = pruned(routine);
      for (std::size_t signal = 0; signal < gates.size(); ++signal) {
        gate(gates[signal], static_cast<Signal>(signal));
      }
      address(input, shape.advance_rows(), shape.advance_words()).put({wasm::local_set, input});
      address(output, shape.rows).put({wasm::local_set, output});
      put({wasm::local_get, rows_left, wasm::i64_const}).number(shape.rows);
      put({wasm::i64_sub, wasm::local_set, rows_left, wasm::br, 0, wasm::end, wasm::end});
    }
    put({wasm::end});
  }

  std::vector<std::uint8_t> bytes;

 private:
  WasmWriter& address(Local pointer, int row, int words = 0) {
    put({wasm::local_get, static_cast<std::uint8_t>(pointer + 1), wasm::i32_wrap_i64});
    put({wasm::i32_const})
        .number(row)
        .put({wasm::i32_mul, wasm::local_get, pointer, wasm::i32_add});
    return put({wasm::i32_const}).number(8 * words).put({wasm::i32_add});
  }

  WasmWriter& vector(std::uint8_t code) { return put({wasm::vector}).number(code); }

  void gate(const Gate& gate, Signal signal) {
    if (gate.op == Op::store) {
      address(output, gate.row);
    }
    for (const Signal operand : gate.inputs()) {
      put({wasm::local_get}).number(first_gate + operand);
    }
    // The two numbers after a load or a store are its alignment and its offset.
    switch (gate.op) {
      case Op::store:
        vector(wasm::store).put({0, 0});
        return;
      case Op::load:
        address(input, gate.row, gate.number).vector(wasm::load).put({0, 0});
        break;
      case Op::ones:
        put({wasm::i32_const}).number(-1).vector(wasm::i32x4_splat);
        break;
      case Op::shift_left:
      case Op::shift_right:
        put({wasm::i32_const}).number(gate.number);
        vector(gate.op == Op::shift_left ? wasm::i64x2_shl : wasm::i64x2_shr_u);
        break;
      case Op::bit_and:
        vector(wasm::bit_and);
        break;
      case Op::bit_or:
        vector(wasm::bit_or);
        break;
      case Op::bit_xor:
        vector(wasm::bit_xor);
        break;
      default:
        vector(wasm::and_not);
    }
    put({wasm::local_set}).number(first_gate + signal);
  }
};

}  // namespace

// The module imports the memory as `a.m`, and exports its functions in order.
Assembly assemble(const Loops& loops, InstructionSet /*set*/) {
  using namespace wasm;
  Assembly assembly;
  WasmWriter functions;
  WasmWriter exports;
  WasmWriter code;
  for (WasmWriter* section : {&functions, &exports, &code}) {
    section->put({layout_count});
  }
  for (std::uint8_t layout = 0; layout < layout_count; ++layout) {
    assembly.entries[layout] = layout;
    functions.put({0});
    exports.put({1, static_cast<std::uint8_t>('0' + layout), function_kind, layout});
    WasmWriter body;
    body.function(loops[layout]);
    code.sized(body);
  }
  WasmWriter file;
  file.put({0, 'a', 's', 'm', 1, 0, 0, 0});
  file.put({type_section})
      .sized(WasmWriter().put({1, function_type, 5, i32, i64, i32, i64, i64, 0}));
  file.put({import_section}).sized(WasmWriter().put({1, 1, 'a', 1, 'm', memory_kind, 0, 0}));
  file.put({function_section}).sized(functions);
  file.put({export_section}).sized(exports);
  file.put({code_section}).sized(code);
  assembly.bytes = std::move(file.bytes);
  return assembly;
}

}  // namespace vivace::detail::compiler
