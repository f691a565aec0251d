// A node of level k is a square of side 2^k. Level 5 holds the leaves. Each level numbers its own
// nodes, and number 0 is the empty square, so no other node is empty. Equal squares may be shared,
// but need not be.
//
// The root is centred as in Golly's macrocell files: its south-east quarter begins at (0, 1).
// It is the smallest such square, from level 6 up, that holds every cell. So a given set of cells
// has one shape of tree, and leaves always begin at x = 0 and y = 1, modulo 32.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pattern/cell_set.hpp"
#include "support/page_array.hpp"

namespace vivace::detail {

using NodeId = std::uint32_t;

/// North-west, north-east, south-west, south-east: the index is `2 * south + east`.
using Children = std::array<NodeId, 4>;

constexpr int min_root_level = leaf_level + 1;

/// Bounds the recursion over a tree: 4,096 levels need well under 8 MiB of stack.
constexpr int max_tree_level = 4096;

/// The y at which the root's southern half begins.
constexpr int root_center_y = 1;

/// The nodes of a tree, added children first.
class TreeNodes {
 public:
  TreeNodes();

  /// Returns 0 for an empty leaf.
  NodeId add_leaf(const Leaf& leaf);

  /// Returns 0 if all children are. Throws LimitError above `max_tree_level`.
  NodeId add_node(int level, const Children& children);

  [[nodiscard]] Leaf& leaf(NodeId id) { return leaves_[id]; }
  [[nodiscard]] const Leaf& leaf(NodeId id) const { return leaves_[id]; }
  [[nodiscard]] Children children(int level, NodeId id) const {
    return id == 0 ? Children{} : levels_[level][id];
  }

  /// One more than the highest number in use at `level`.
  [[nodiscard]] std::size_t size(int level) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  PageArray<Leaf> leaves_;
  std::vector<PageArray<Children>> levels_;
  std::size_t bytes_ = 0;
};

class Quadtree final : public CellSet {
 public:
  /// Takes a node, and its column and row counted in nodes from the one at the window's corner.
  using NodeVisitor = absl::FunctionRef<void(std::int64_t column, std::int64_t row, NodeId id)>;

  /// No cells.
  Quadtree() = default;

  /// `root` is a centred node of `level`, which is at least `min_root_level`.
  Quadtree(TreeNodes nodes, int level, NodeId root);

  [[nodiscard]] const TreeNodes& nodes() const { return nodes_; }
  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] NodeId root() const { return root_; }

  /// Visits the non-empty nodes of `level`, from `leaf_level` to `level() - 1`, that overlap
  /// `window`, in reading order. The window may be at most `max_span` such nodes across.
  void for_each_node(const Bounds& window, int level, NodeVisitor visit) const;

  void for_each_leaf(const Bounds& window, LeafVisitor visit) const override;
  [[nodiscard]] double leaf_count() const override;
  [[nodiscard]] std::size_t bytes() const override { return nodes_.bytes(); }
  [[nodiscard]] std::shared_ptr<const Quadtree> tree(std::size_t limit_bytes) const override;
  [[nodiscard]] CellSetPtr translated(const Integer& east, const Integer& south) const override;

 private:
  [[nodiscard]] Integer count_cells() const override;
  [[nodiscard]] std::optional<Bounds> find_bounds() const override;

  TreeNodes nodes_;
  int level_ = min_root_level;
  NodeId root_ = 0;
};

}  // namespace vivace::detail
