// The annealer's kernel. It tries all 512 ways to flip the cells of a 3 x 3 block, one in each bit
// of the vectors, and picks one of them. It runs only the cells that the block can reach.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernel/circuit.hpp"

namespace vivace::detail::kernel {

/// One cell through time. Bit t is its state in generation t, and the high bits are flags.
using CellHistory = std::uint32_t;

/// The work of a move grows with the cube of the generations, while its gain soon vanishes.
constexpr int most_flip_generations = 16;

/// The cell should be alive in the last generation.
constexpr int wanted_shift = 31;
/// It may be flipped in generation 0.
constexpr int free_shift = 30;
/// It is beyond a dead edge, and so is never born.
constexpr int outside_shift = 29;

/// A job reads cells that are at most this far from the middle of the block.
constexpr int flips_reach(int generations) { return generations + 2; }

/// The cells round a block that a job runs, generation by generation. It leaves out the corners of
/// the block's light cone, which changes seldom reach.
struct FlipsPlan {
  struct Place {
    /// From the block's middle to the cell, among the histories.
    std::int32_t offset;
    /// The cell's vector in a square of `side` x `side`.
    std::int32_t slot;
  };

  struct Line {
    Place first;
    std::int32_t length;
  };

  struct Step {
    /// The cells that the step reads, and that no flip can have changed.
    std::vector<Place> border;
    std::vector<Line> lines;
  };

  /// `stride` is the distance between two rows of histories.
  FlipsPlan(int generations, std::int32_t stride);

  std::int32_t side;
  std::array<Place, 9> block{};
  std::vector<Step> steps;
  /// The cells of the last step's lines.
  std::vector<Place> results;
};

struct FlipsJob {
  const FlipsPlan* plan;
  /// The circuits for a step from an even generation, and from an odd one.
  std::array<const Circuit*, 2> circuits;
  const CellHistory* middle;
  bool has_outside_cells;
  /// Each further wrong cell multiplies the chance of a pick by this.
  double odds;
  /// Uniform from 0 to 1. It decides the pick.
  double random;
  /// Room for two of the plan's squares.
  std::uint64_t* scratch;
};

struct Flips {
  /// Bit i is for cell i of the block, in reading order. It means nothing unless the cell is free.
  unsigned cells;
  /// The change in the number of wrong cells.
  int change;
};

}  // namespace vivace::detail::kernel
