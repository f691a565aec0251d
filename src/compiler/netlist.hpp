// The compiler turns a two-state rule into machine code that steps vectors of cells. Its steps are:
//   - synthesis.hpp finds a small circuit that gives one cell's next state. For most B/S rules,
//     count_circuit.hpp finds a smaller one in gates of three inputs.
//   - routine.hpp repeats that circuit for several rows, as they lie in memory.
//   - program.hpp gives each gate a register.
//   - assembly.hpp writes the instructions, and machine_code.hpp makes them executable.
//
// A circuit is held as a netlist: a list of gates, each of which reads only gates before it. Every
// gate works on whole vectors of 64-bit words, with a bit for each cell.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace vivace::detail::compiler {

/// A gate's result. Its value is the gate's index in the netlist.
using Signal = std::uint16_t;

enum class Op : std::uint8_t {
  load,         ///< The vector that is `number` words along input row `row`.
  ones,         ///< Every bit set.
  store,        ///< Makes its input the output row `row`.
  shift_left,   ///< Each word, by `number` bits.
  shift_right,  ///< Likewise.
  bit_and,
  bit_or,
  bit_xor,
  and_not,  ///< The first input without the second.
  look_up,  ///< Bit `4a + 2b + c` of `number`, for inputs a, b and c.
};

constexpr std::size_t op_count = 10;

struct Gate {
  Op op;
  std::uint8_t row = 0;
  std::int16_t number = 0;
  std::array<Signal, 3> operands{};

  /// The operands that the gate reads.
  [[nodiscard]] std::span<const Signal> inputs() const { return {operands.data(), arity()}; }
  [[nodiscard]] bool has_two_inputs() const { return arity() == 2; }

  [[nodiscard]] std::size_t arity() const {
    constexpr std::array<std::uint8_t, op_count> arities{0, 0, 1, 1, 1, 2, 2, 2, 2, 3};
    return arities[static_cast<std::size_t>(op)];
  }

  friend bool operator==(const Gate&, const Gate&) = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Gate& gate) {
    return Hash::combine(std::move(hash), gate.op, gate.row, gate.number, gate.operands);
  }
};

using Netlist = std::vector<Gate>;

/// The result of a gate of two inputs.
template <class Bits>
Bits apply(Op op, const Bits& first, const Bits& second) {
  switch (op) {
    case Op::bit_and:
      return first & second;
    case Op::bit_or:
      return first | second;
    case Op::bit_xor:
      return first ^ second;
    default:
      return first & ~second;
  }
}

/// Builds a netlist. Adding a gate that is already there returns the earlier gate's signal.
class NetlistBuilder {
 public:
  Signal add(Gate gate);
  Signal add(Op op, Signal first, Signal second) {
    return add({.op = op, .operands{first, second}});
  }

  Signal load(int row, int number);
  void store(int row, Signal signal);

  [[nodiscard]] const Netlist& gates() const { return gates_; }

 private:
  Netlist gates_;
  absl::flat_hash_map<Gate, Signal> known_;
};

/// Keeps only the gates that a store depends on. Each gate is put just before its first use, which
/// saves registers.
Netlist pruned(const Netlist& netlist);

/// The gates that compute, rather than load or store.
int gate_count(const Netlist& netlist);

}  // namespace vivace::detail::compiler
