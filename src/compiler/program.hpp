// A program is a routine whose signals have been given registers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "compiler/netlist.hpp"

namespace vivace::detail::compiler {

/// Where an instruction reads or writes a vector.
struct Place {
  enum class Kind : std::uint8_t { vector_register, spill_slot, input_row, output_row, ones };

  Kind kind = Kind::vector_register;
  std::uint16_t index = 0;
  /// For an input row: the offset along the row, in words.
  std::int16_t words = 0;

  [[nodiscard]] bool is_register() const { return kind == Kind::vector_register; }
  friend bool operator==(const Place&, const Place&) = default;
};

/// As a Gate, except that `Op::load` is any move, and that there is no `Op::store` or `Op::ones`.
struct Instruction {
  Op op;
  std::int16_t number;
  Place result;
  std::array<Place, 3> inputs;
};

struct Program {
  /// The instructions write the output rows in order.
  std::vector<Instruction> instructions;
  int registers = 0;
  int spill_slots = 0;
};

/// What an instruction set allows.
struct Machine {
  int registers;
  /// Whether a gate may read one input from memory. That must be its last input, except that for
  /// `and_not` it is the first.
  bool reads_memory;
};

/// In the program, a `look_up` writes its result over its first input, as the instruction does.
Program allocate_registers(const Netlist& routine, const Machine& machine);

}  // namespace vivace::detail::compiler
