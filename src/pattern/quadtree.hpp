// Live cells as a root in a store of squares.
//
// The root is centred as in Golly's macrocell files: its south-east quarter begins at (0, 1).
// It is the smallest such square, from level 6 up, that holds every cell. So a given set of cells
// has one shape of tree, and leaves always begin at x = 0 and y = 1, modulo 32.
//
// Several trees may share a store. Stored squares never change or move, so reading them needs no
// lock. Meanwhile one TreeWriter at a time may add squares in the store's spare room.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "pattern/bounds.hpp"
#include "pattern/square_store.hpp"

namespace vivace::detail::inline pattern {

constexpr int min_root_level = leaf_level + 1;

/// Bounds the recursion over a tree: 4,096 levels need well under 8 MiB of stack.
constexpr int max_tree_level = 4096;

/// The y at which the root's southern half begins.
constexpr int root_center_y = 1;

/// Throws LimitError above `max_tree_level`.
void require_tree_level(int level);

/// Shrinks a centred square to the smallest root that holds its cells. Updates `quarters`, and
/// returns the new level.
int shrink_to_cells(const auto& squares, int level, Children& quarters) {
  for (; level > min_root_level; --level) {
    Children center;
    for (int quarter = 0; quarter < 4; ++quarter) {
      Children parts = squares.children(quarters[quarter]);
      center[quarter] = std::exchange(parts[3 - quarter], 0);
      if (parts != Children{}) {
        return level;
      }
    }
    quarters = center;
  }
  return level;
}

/// An immutable value, cheap to copy. TreeWriter and TreeBuilder make one.
class Quadtree {
 public:
  /// Takes a square with its column and row. These count squares, starting from the square that
  /// holds the window's top-left cell.
  using NodeVisitor = absl::FunctionRef<void(std::int64_t column, std::int64_t row, NodeId id)>;

  /// Takes a leaf that begins at (32 column, 32 row + `root_center_y`).
  using FarLeafVisitor =
      absl::FunctionRef<void(const Integer& column, const Integer& row, const Leaf& leaf)>;

  /// No cells.
  Quadtree();

  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] NodeId root() const { return root_; }
  [[nodiscard]] bool empty() const { return root_ == 0; }

  [[nodiscard]] const Leaf& leaf(NodeId id) const { return store_->squares.leaf(id); }
  [[nodiscard]] Children children(NodeId id) const {
    return is_padding(id) ? padding_children(id) : store_->squares.children(id);
  }

  /// The quarters of the centred square of `level`, which must be at least `level()`. A square that
  /// is larger than the root's own quarters is padding: it has an id and children, but is not
  /// stored.
  [[nodiscard]] Children quarters(int level) const;
  [[nodiscard]] static bool is_padding(NodeId id) { return id >= first_padding && !is_leaf(id); }

  [[nodiscard]] bool shares_store_with(const Quadtree& other) const {
    return store_ == other.store_;
  }

  /// Identifies the tree's store.
  [[nodiscard]] const void* store() const { return store_.get(); }

  [[nodiscard]] Integer population() const;
  [[nodiscard]] std::optional<Bounds> bounds() const;

  /// The number of leaves with live cells, counting a leaf each time that it occurs.
  [[nodiscard]] double leaf_count() const;

  /// These two measure the whole store, as it was when the tree was made.
  [[nodiscard]] double distinct_leaf_count() const { return static_cast<double>(stored_leaves_); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Visits the non-empty squares of `level` that overlap `window`, in reading order. `level` must
  /// be from `leaf_level` to `level() - 1`. The window may be at most `max_span` such squares
  /// across.
  void for_each_node(const Bounds& window, int level, NodeVisitor visit) const;

  /// As `CellSet::for_each_leaf`.
  void for_each_leaf(const Bounds& window, LeafVisitor visit) const;

  /// Visits every leaf that has live cells, however far apart they are, in no particular order.
  void for_each_far_leaf(FarLeafVisitor visit) const;

  friend bool operator==(const Quadtree& left, const Quadtree& right);

 private:
  friend class TreeWriter;

  struct Store {
    SquareStore<PlainNode> squares;
    std::atomic<bool> has_writer = false;
  };

  /// The id of a padding square is `first_padding` + 4 * level + quarter. No store has ids so high.
  static constexpr NodeId first_padding = leaf_flag - (NodeId{1} << 16U);

  Quadtree(std::shared_ptr<Store> store, int level, NodeId root);

  [[nodiscard]] Children padding_children(NodeId id) const;

  std::shared_ptr<Store> store_;
  int level_ = min_root_level;
  NodeId root_ = 0;
  std::size_t stored_leaves_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace vivace::detail::inline pattern
