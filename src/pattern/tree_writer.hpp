#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "pattern/quadtree.hpp"
#include "support/task.hpp"

namespace vivace::detail::inline pattern {

/// Adds squares to a store, children first, and makes a Quadtree of them. Every call may throw what
/// `Task::check` throws.
class TreeWriter {
 public:
  /// Writes to a new store.
  explicit TreeWriter(Task& task);
  TreeWriter(const TreeWriter&) = delete;
  TreeWriter& operator=(const TreeWriter&) = delete;
  ~TreeWriter();

  /// Runs `write` with a writer that adds to `tree`'s own store, so that `tree`'s squares need not
  /// be copied. Returns nothing if that store runs out of room, or already has a writer.
  static std::optional<Quadtree> extend(const Quadtree& tree, Task& task,
                                        absl::FunctionRef<Quadtree(TreeWriter&)> write);

  /// Whether `tree`'s ids are valid here.
  [[nodiscard]] bool extends(const Quadtree& tree) const { return store_ == tree.store_; }

  NodeId add(const Leaf& leaf);
  NodeId add(const Children& children);

  /// As `SquareStore::adopt`.
  std::vector<NodeId> adopt(PageArray<Leaf> leaves);

  /// Counts one more entry of the caller's own hash map against the memory limit.
  template <class Map>
  void count_entry_of(const Map& /*memo*/) {
    // While a map doubles, it has room for over three times its entries.
    memo_bytes_ += 7 * (sizeof(typename Map::value_type) + 1) / 2;
    check();
  }

  [[nodiscard]] const SquareStore<PlainNode>& squares() const { return store_->squares; }

  /// Makes the tree whose centred square of `level` has these quarters. `level` must be at least
  /// `min_root_level`. Nothing may be added afterwards. Throws LimitError if the cells need a level
  /// above `max_tree_level`.
  [[nodiscard]] Quadtree finish(int level, Children quarters);

 private:
  struct StoreIsFull {};

  TreeWriter(std::shared_ptr<Quadtree::Store> claimed, Task& task);

  void check();

  std::shared_ptr<Quadtree::Store> store_;
  bool is_shared_;
  Task& task_;
  /// The size that a shared store had at the start. The caller counts that memory, not the writer.
  std::size_t inherited_bytes_ = 0;
  std::size_t memo_bytes_ = 0;
};

}  // namespace vivace::detail::inline pattern
