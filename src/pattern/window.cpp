// A square of the result, moved by an offset, lies within a block of 2 x 2 squares of the tree.
// Where it lies in that block is the same for all squares of a level: the offset's low bits. So a
// result depends on its block alone, and is remembered by it. A block's 4 x 4 children hold the
// blocks of its four quarters, and one bit of each coordinate of the offset says where.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "pattern/tree_algebra.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail {
namespace {

// A block of leaves, with a word for each row.
using BlockRows = std::array<std::uint64_t, 2 * leaf_side>;

// Stands for a square of candidates when every place is one.
constexpr NodeId everywhere = ~NodeId{0};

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

class Prober {
 public:
  Prober(const Quadtree& tree, const Stencil& stencil, Quorum quorum, const Quadtree* among,
         Task& task)
      : tree_(tree), stencil_(stencil), quorum_(quorum), among_(among), writer_(task) {}

  Quadtree run() {
    const int level = root_level();
    const Children candidates = among_ != nullptr ? among_->quarters(level) : all_candidates;
    // At this level the offset is under a quarter's side, so it is -1 or 0 whole quarters.
    const int east = stencil_.column < 0 ? 0 : 1;
    const int south = stencil_.row < 0 ? 0 : 1;
    const auto [a, b, c, d] = tree_.quarters(level);
    const Grid grid{0, 0, 0, 0, 0, a, b, 0, 0, c, d, 0, 0, 0, 0, 0};
    return writer_.finish(level, quarters_of(level, grid, east, south, candidates));
  }

 private:
  // 4 x 4 squares, in reading order.
  using Grid = std::array<NodeId, 16>;

  static constexpr Children all_candidates{everywhere, everywhere, everywhere, everywhere};

  // High enough for the tree, moved by the offset and by the stencil's own size.
  [[nodiscard]] int root_level() const {
    const int reach = leaf_level + std::max(bit_length(stencil_.column), bit_length(stencil_.row));
    // A longer move takes any cell beyond the largest root.
    require_tree_level(reach - 1);
    return std::max({tree_.level() + 1, reach + 2, among_ != nullptr ? among_->level() : 0});
  }

  Children quarters_of(int level, const Grid& grid, int east, int south, Children candidates) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const NodeId* first = &grid[4 * (south + quarter / 2) + east + quarter % 2];
      candidates[quarter] =
          square_of(level - 1, {first[0], first[1], first[4], first[5]}, candidates[quarter]);
    }
    return candidates;
  }

  NodeId square_of(int level, const Children& block, NodeId candidates) {
    if (candidates == 0 || block == Children{}) {
      return 0;
    }
    const std::pair key(block, candidates);
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const NodeId result =
        level == leaf_level ? leaf_of(block, candidates) : node_of(level, block, candidates);
    writer_.count_entry_of(known_);
    return known_[key] = result;
  }

  NodeId node_of(int level, const Children& block, NodeId candidates) {
    Grid grid;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Children children = tree_.children(block[quarter]);
      for (int child = 0; child < 4; ++child) {
        grid[8 * (quarter / 2) + 4 * (child / 2) + 2 * (quarter % 2) + child % 2] = children[child];
      }
    }
    const int bit = level - 1 - leaf_level;
    return writer_.add(
        quarters_of(level, grid, bit_of(stencil_.column, bit), bit_of(stencil_.row, bit),
                    candidates == everywhere ? all_candidates : among_->children(candidates)));
  }

  // Not inlined, so that the rows are not on the stack at every level of the recursion.
  [[gnu::noinline]] NodeId leaf_of(const Children& block, NodeId candidates) {
    BlockRows rows;
    for (const int south : {0, 1}) {
      const Leaf& west = tree_.leaf(block[2 * south]);
      const Leaf& east = tree_.leaf(block[2 * south + 1]);
      for (int row = 0; row < leaf_side; ++row) {
        rows[south * leaf_side + row] = west.rows[row] | std::uint64_t{east.rows[row]} << leaf_side;
      }
    }
    Leaf seen = seen_from(rows, stencil_.cells, quorum_);
    if (candidates != everywhere) {
      std::ranges::transform(seen.rows, among_->leaf(candidates).rows, seen.rows.begin(),
                             std::bit_and());
    }
    return writer_.add(seen);
  }

  const Quadtree& tree_;
  const Stencil& stencil_;
  Quorum quorum_;
  const Quadtree* among_;
  TreeWriter writer_;
  absl::flat_hash_map<std::pair<Children, NodeId>, NodeId> known_;
};

}  // namespace

Quadtree probe(const Quadtree& tree, const Stencil& stencil, Quorum quorum, const Quadtree* among,
               Task& task) {
  return Prober(tree, stencil, quorum, among, task).run();
}

Quadtree translated(const Quadtree& tree, const Integer& east, const Integer& south, Task& task) {
  if (tree.empty() || (east == 0 && south == 0)) {
    return tree;
  }
  const Integer x = -east;
  const Integer y = -south;
  Stencil back{shift_down(x, leaf_level), shift_down(y, leaf_level), {}};
  back.cells.rows[floor_modulo(y, leaf_side)] = 1U << floor_modulo(x, leaf_side);
  return probe(tree, back, Quorum::any, nullptr, task);
}

}  // namespace vivace::detail
