// Steps blocks of four leaves for HashLife, under a rule with more than two states.
//
// A block is unpacked into a window of 16 x 16 cells, at a byte each. Only the cells near a change
// need stepping. One window has so few of those that the processor would mispredict most branches
// of a loop over them. So many blocks are stepped as a batch, with their windows end to end in
// memory. Each generation lists the cells of the whole batch that may change, and then looks up
// each of them in the rule's decision tree.
//
// A lookup reads memory 5 to 9 times, and each read needs the result of the one before. A single
// table of all neighbourhoods was measured, and was no faster. This kernel takes 25% to 40% of a
// run's time. The store of squares takes half of the time, since a leaf holds only 8 x 8 cells.
// Leaves of 16 x 16 cells were measured too. They recur so much less often that most runs took 1.5
// to 4 times as long, nearly all of it in this kernel.
#pragma once

#include <span>

#include "kernel/kernels.hpp"
#include "pattern/leaf.hpp"
#include "rule/family.hpp"

namespace vivace::detail::engine::hashlife {

class StateLeafKernel {
 public:
  /// For Generations, or a tree that leaves empty space empty.
  explicit StateLeafKernel(const Rule& rule);

  /// As `Kernels::step_walled_leaves` on each of `blocks`, for 1 to 4 generations. `walls` may be
  /// null.
  void step(int generations, std::span<const kernel::LeafQuarters> blocks,
            const kernel::LeafQuarters* walls, Leaf* middles) const;

 private:
  void step_batch(int generations, std::span<const kernel::LeafQuarters> blocks,
                  const kernel::LeafQuarters* walls, Leaf* middles) const;

  RuleTree tree_;
  bool sees_corners_;
  /// `changeable_` has the states that can ever change. In WireWorld that is all but empty space. A
  /// cell can change only if it or a neighbour is in a state of `triggers_`. In WireWorld those are
  /// an electron's head and tail.
  kernel::StateFilter changeable_;
  kernel::StateFilter triggers_;
};

}  // namespace vivace::detail::engine::hashlife
