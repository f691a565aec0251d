#include <algorithm>
#include <bit>

#include "pattern/prober.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail::inline pattern {

Leaf seen_from(const BlockRows& block, const Leaf& offsets, Quorum quorum) {
  Leaf seen;
  seen.rows.fill(quorum == Quorum::all ? ~std::uint32_t{0} : 0);
  for (int y = 0; y < leaf_side; ++y) {
    for (std::uint32_t bits = offsets.rows[y]; bits != 0; bits &= bits - 1) {
      const int x = std::countr_zero(bits);
      for (int row = 0; row < leaf_side; ++row) {
        const auto cells = static_cast<std::uint32_t>(block[y + row] >> x);
        seen.rows[row] = quorum == Quorum::all ? seen.rows[row] & cells : seen.rows[row] | cells;
      }
      if (quorum == Quorum::all && seen.empty()) {
        return seen;
      }
    }
  }
  return seen;
}

Stencil stencil_of_move(const Integer& east, const Integer& south) {
  const Integer x = -east;
  const Integer y = -south;
  Stencil back{shift_down(x, leaf_level), shift_down(y, leaf_level), {}};
  back.cells.rows[floor_modulo(y, leaf_side)] = 1U << floor_modulo(x, leaf_side);
  return back;
}

Quadtree probe(const Quadtree& tree, const Stencil& stencil, Quorum quorum, const Quadtree* among,
               Task& task, std::size_t* memo_size) {
  const int reach = leaf_level + std::max(bit_length(stencil.column), bit_length(stencil.row));
  // A longer move would take every cell beyond the largest root.
  require_tree_level(reach - 1);
  // The root must hold the tree after it is moved by the offset and by the stencil's own size.
  const int level = std::max({tree.level() + 1, reach + 2, among != nullptr ? among->level() : 0});
  const Children candidates = among != nullptr
                                  ? among->quarters(level)
                                  : Children{everywhere, everywhere, everywhere, everywhere};
  // At this level the offset is under a quarter's side, so it rounds down to -1 or 0 quarters.
  const int east = stencil.column < 0 ? 0 : 1;
  const int south = stencil.row < 0 ? 0 : 1;
  const auto [a, b, c, d] = tree.quarters(level);
  TreeWriter writer(task);
  Prober prober(tree, stencil, quorum, among, writer);
  prober.reserve(memo_size != nullptr ? *memo_size : 0);
  const Children quarters = prober.quarters_of(
      level, {0, 0, 0, 0, 0, a, b, 0, 0, c, d, 0, 0, 0, 0, 0}, east, south, candidates);
  if (memo_size != nullptr) {
    *memo_size = prober.memo_size();
  }
  return writer.finish(level, quarters);
}

Quadtree translated(const Quadtree& tree, const Integer& east, const Integer& south, Task& task) {
  if (tree.empty() || (east == 0 && south == 0)) {
    return tree;
  }
  return probe(tree, stencil_of_move(east, south), Quorum::any, nullptr, task);
}

}  // namespace vivace::detail::inline pattern
