#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/routine.hpp"

namespace vivace::detail::compiler {

/// The instruction sets that netlists can be compiled for.
enum class InstructionSet : std::uint8_t { none, avx512, avx2, sse4, neon, wasm };

/// A routine that is repeated for as long as a Sweep has enough rows left. The last Loop of a list
/// takes one row at a time.
struct Loop {
  RoutineShape shape;
  Netlist routine;
};

using Loops = std::array<std::vector<Loop>, layout_count>;

/// The most rows in a loop. x86 has just enough registers to point at that many.
constexpr int most_loop_rows = 8;

/// Machine code with one function for each NeighborLayout. The code can be put at any address that
/// is a multiple of 64. A function's arguments are the members of a Sweep, with the strides in
/// bytes. For WebAssembly it is a module, and an entry is the number of one of its functions.
struct Assembly {
  std::vector<std::uint8_t> bytes;
  std::array<std::size_t, layout_count> entries{};
};

/// The result has no bytes if `set` is `none`.
Assembly assemble(const Loops& loops, InstructionSet set);

}  // namespace vivace::detail::compiler
