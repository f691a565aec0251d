// Follows the four edges of a rectangle down a tree, to crop the tree or to mark those edges.
//
// An edge lies at the same place in all the squares of one level that it passes through. So the
// result for a square depends only on the square and on which edges pass through it.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <array>
#include <tuple>
#include <vector>

#include "pattern/box.hpp"
#include "pattern/square_store.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::inline pattern {

/// The live cells of `leaf` that lie in `box`. The leaf's top-left cell is (0, 0).
inline Leaf cells_within(const Leaf& leaf, const Box& box) {
  const auto [least, most] = box.cut_to(box_at(0, 0, leaf_side, leaf_side));
  const auto columns = static_cast<std::uint32_t>(low_bits(most.x + 1) & ~low_bits(least.x));
  Leaf inside;
  for (std::int64_t row = least.y; row <= most.y; ++row) {
    inside.rows[row] = leaf.rows[row] & columns;
  }
  return inside;
}

/// Keeps the squares that lie inside a rectangle, and replaces the other squares.
/// `tree_algebra.hpp` describes a Reader and a Writer.
template <class Reader, class Writer>
class Cutter {
 public:
  /// Gives the replacement for a leaf that an edge passes through. `inside` is the rectangle,
  /// measured from the leaf's top-left cell. An edge that misses the leaf is put just outside it.
  using CutLeaf = absl::FunctionRef<NodeId(NodeId id, const Box& inside)>;

  struct Options {
    /// Replaces each leaf that is wholly outside the rectangle.
    NodeId outer_leaf = 0;
    /// Whether the edges are followed through empty squares too.
    bool cuts_empty = false;
  };

  Cutter(Reader& reader, Writer& writer, CutLeaf cut_leaf, Options options = {})
      : reader_(reader), writer_(writer), cut_leaf_(cut_leaf), options_(options) {}

  /// `area` is measured from the centre of the square.
  NodeId run(int level, NodeId id, const Bounds& area) {
    const Integer side = power_of_two(level);
    const Integer west = area.x + side / 2;
    const Integer north = area.y + side / 2;
    edges_ = {west, west + area.width - 1, north, north + area.height - 1};
    unsigned edges = 0;
    for (unsigned first = 0; first < 4; first += 2) {
      if (edges_[first] > edges_[first + 1] || edges_[first] >= side || edges_[first + 1] < 0) {
        return outside(level);
      }
      edges |= (edges_[first] >= 0 ? 1U : 0U) << first;
      edges |= (edges_[first + 1] < side ? 2U : 0U) << first;
    }
    return cut(level, id, edges);
  }

 private:
  NodeId outside(int level) {
    if (options_.outer_leaf == 0) {
      return 0;
    }
    while (std::ssize(outer_squares_) <= level - leaf_level) {
      const NodeId last = outer_squares_.empty() ? 0 : outer_squares_.back();
      outer_squares_.push_back(last == 0 ? options_.outer_leaf
                                         : writer_.add(Children{last, last, last, last}));
    }
    return outer_squares_[level - leaf_level];
  }

  // Bit i of `edges` is set if `edges_[i]` passes through the square.
  NodeId cut(int level, NodeId id, unsigned edges) {
    if (edges == 0 || (id == 0 && !options_.cuts_empty)) {
      return reader_.imported(id);
    }
    const std::tuple key(level, id, edges);
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const NodeId result = level == leaf_level ? cut_leaf(id, edges) : cut_node(level, id, edges);
    writer_.count_entry_of(known_);
    return known_[key] = result;
  }

  NodeId cut_node(int level, NodeId id, unsigned edges) {
    Children children = reader_.children(id);
    for (int quarter = 0; quarter < 4; ++quarter) {
      unsigned own = 0;
      bool is_outside = false;
      for (unsigned edge = 0; edge < 4; ++edge) {
        if ((edges >> edge & 1U) != 0) {
          const int beyond =
              (edge < 2 ? quarter % 2 : quarter / 2) - bit_of(edges_[edge], level - 1);
          own |= unsigned{beyond == 0} << edge;
          is_outside = is_outside || beyond == (edge % 2 == 0 ? -1 : 1);
        }
      }
      children[quarter] = is_outside ? outside(level - 1) : cut(level - 1, children[quarter], own);
    }
    return writer_.add(children);
  }

  // Not inlined, so that a leaf is not on the stack at every level of the recursion.
  [[gnu::noinline]] NodeId cut_leaf(NodeId id, unsigned edges) {
    const auto at = [&](unsigned edge, std::int64_t otherwise) {
      return (edges >> edge & 1U) != 0 ? floor_modulo(edges_[edge], leaf_side) : otherwise;
    };
    return cut_leaf_(id, {{at(0, -1), at(2, -1)}, {at(1, leaf_side), at(3, leaf_side)}});
  }

  Reader& reader_;
  Writer& writer_;
  CutLeaf cut_leaf_;
  Options options_;
  /// The rectangle's first and last column, and first and last row, from the root's top-left cell.
  std::array<Integer, 4> edges_;
  /// For each level from `leaf_level` up, the square that is full of `outer_leaf`.
  std::vector<NodeId> outer_squares_;
  absl::flat_hash_map<std::tuple<int, NodeId, unsigned>, NodeId> known_;
};

}  // namespace vivace::detail::inline pattern
