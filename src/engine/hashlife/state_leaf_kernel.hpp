// HashLife's step of four leaves under a rule with more states.
//
// Few of a window's 16 x 16 cells are near a change, and loops over so few would mostly be
// mispredicted. So the windows of a batch lie end to end, at a byte for each cell, and a generation
// is one list of all the cells that are due, and one walk of the rule's tree for each.
#pragma once

#include <span>

#include "kernel/kernels.hpp"
#include "pattern/leaf.hpp"
#include "rule/family.hpp"

namespace vivace::detail {

class StateLeafKernel {
 public:
  /// For Generations, or a tree that leaves empty space empty.
  explicit StateLeafKernel(const Rule& rule);

  /// As `Kernels::step_walled_leaves` on each of `blocks`, for 1 to 4 generations. `walls` may be
  /// null.
  void step(int generations, std::span<const LeafQuarters> blocks, const LeafQuarters* walls,
            Leaf* middles) const;

 private:
  void step_batch(int generations, std::span<const LeafQuarters> blocks, const LeafQuarters* walls,
                  Leaf* middles) const;

  RuleTree tree_;
  bool sees_corners_;
  /// The states that can change at all, and those without which nothing does. In WireWorld these
  /// are all but empty space, and an electron's two.
  StateFilter changeable_;
  StateFilter restless_;
};

}  // namespace vivace::detail
