#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/routine.hpp"

namespace vivace::detail {

/// The instruction sets that netlists can be compiled for.
enum class InstructionSet : std::uint8_t { none, avx512, avx2, sse4, neon };

/// A part of a sweep, which is repeated while enough rows are left. The last part takes one row.
struct Loop {
  RoutineShape shape;
  Netlist routine;
};

using Loops = std::array<std::vector<Loop>, lineup_count>;

/// The most rows in a loop: x86 has just the registers to point at them.
constexpr int most_loop_rows = 8;

/// A function for each lineup, which runs at any address that is a multiple of 64. Its arguments
/// are the members of a Sweep, with the strides in bytes.
struct Assembly {
  std::vector<std::uint8_t> bytes;
  std::array<std::size_t, lineup_count> entries{};
};

/// No bytes if there is no instruction set.
Assembly assemble(const Loops& loops, InstructionSet set);

}  // namespace vivace::detail
