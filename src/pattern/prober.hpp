// Reads a tree at an offset, to move the tree or to match a stencil against it.
//
// Each square of the result comes from a block of 2 x 2 squares of the tree, of the same level. The
// offset's low bits say where in the block it lies, and those are the same for all squares of a
// level. So a square of the result depends only on its block, and is remembered by that block.
//
// A block's children are 4 x 4 squares. They hold the blocks for the four quarters of the result,
// and one bit of each coordinate of the offset says where.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>

#include "pattern/tree_algebra.hpp"

namespace vivace::detail::inline pattern {

/// A block of 2 x 2 leaves, with a word for each row.
using BlockRows = std::array<std::uint64_t, 2 * leaf_side>;

/// The places in the block's first leaf from which any, or all, of `offsets` lead to a live cell.
Leaf seen_from(const BlockRows& block, const Leaf& offsets, Quorum quorum);

/// The stencil that moves a tree by this much.
Stencil stencil_of_move(const Integer& east, const Integer& south);

/// Stands for a square of candidates when every place is a candidate.
constexpr NodeId everywhere = ~NodeId{0};

/// Does the work of `probe`. `tree_algebra.hpp` describes that, and a Reader and a Writer.
template <class Reader, class Writer>
class Prober {
 public:
  /// 4 x 4 squares, in reading order.
  using Grid = std::array<NodeId, 16>;

  Prober(const Reader& reader, const Stencil& stencil, Quorum quorum, const Quadtree* among,
         Writer& writer)
      : reader_(reader), stencil_(stencil), quorum_(quorum), among_(among), writer_(writer) {}

  /// For a move by a multiple of 2^`level` within one store: squares of that level are used as
  /// they are.
  void keep_squares_of(int level) { kept_level_ = level; }

  void reserve(std::size_t entries) { known_.reserve(entries); }
  [[nodiscard]] std::size_t memo_size() const { return known_.size(); }

  /// The quarters of the result at `level`. The north-west quarter's block begins `east` columns
  /// and `south` rows into `grid`.
  Children quarters_of(int level, const Grid& grid, int east, int south, Children candidates) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const NodeId* first = &grid[4 * (south + quarter / 2) + east + quarter % 2];
      candidates[quarter] =
          square_of(level - 1, {first[0], first[1], first[4], first[5]}, candidates[quarter]);
    }
    return candidates;
  }

  /// The result at `level` for a block of 2 x 2 squares.
  NodeId square_of(int level, const Children& block, NodeId candidates) {
    if (candidates == 0 || block == Children{}) {
      return 0;
    }
    if (level <= kept_level_) {
      return block[0];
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

 private:
  static constexpr Children all_candidates{everywhere, everywhere, everywhere, everywhere};

  NodeId node_of(int level, const Children& block, NodeId candidates) {
    Grid grid;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Children children = reader_.children(block[quarter]);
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
      const Leaf& west = reader_.leaf(block[2 * south]);
      const Leaf& east = reader_.leaf(block[2 * south + 1]);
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

  const Reader& reader_;
  const Stencil& stencil_;
  Quorum quorum_;
  const Quadtree* among_;
  Writer& writer_;
  int kept_level_ = 0;
  absl::flat_hash_map<std::pair<Children, NodeId>, NodeId> known_;
};

}  // namespace vivace::detail::inline pattern
