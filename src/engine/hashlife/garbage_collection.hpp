// One garbage collection of a NodeStore. It has three phases:
//   - Mark: choose the survivors. They are the squares that the engine still needs, called roots,
//     with all the squares inside them. As many remembered results as fit survive too. The results
//     that were used most often and most recently come first.
//   - Slide: move the survivors, in order, to the start of their arrays, so that the rest of the
//     memory goes back to the system.
//   - Renumber: a square's id is its place in an array, so update the ids that each node holds.
//
// Each phase is a series of short passes, which threads share. The collection can be stopped
// between any two passes and resumed later. While it is stopped, the roots' cells can still be
// read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "engine/hashlife/node_store.hpp"

namespace vivace::detail::engine::hashlife {

/// A set of indices that always holds 0, and can number its members in order.
class MarkBits {
 public:
  explicit MarkBits(std::size_t size) : words_(size / 64 + 1) { words_[0] = 1; }

  [[nodiscard]] bool has(NodeId index) const {
    return (words_[index / 64] >> index % 64 & 1U) != 0;
  }

  /// Returns whether it is new.
  bool add(NodeId index, Sharing sharing);

  /// Call this once, after the last `add` and before `rank`.
  void number();

  /// How many members are below `index`.
  [[nodiscard]] NodeId rank(NodeId index) const;

 private:
  PageArray<std::uint64_t> words_;
  std::vector<NodeId> before_;
};

class GarbageCollection {
 public:
  /// The collection will change the ids that `roots` point to, so those must stay at their
  /// addresses. Nothing may be added to the store until `resume` has returned. Results are kept
  /// until the survivors take `wanted_bytes`.
  GarbageCollection(NodeStore& store, std::vector<NodeId*> roots, std::size_t wanted_bytes);

  /// Runs the collection to its end. It polls `task`, which may throw.
  void resume(Workers& workers, Task& task);

  /// Every id is less than this, once its `leaf_flag` is removed.
  [[nodiscard]] std::size_t id_limit() const { return id_limit_; }

  /// These two read the roots and their descendants, in any phase.
  [[nodiscard]] Children children(NodeId id) const;
  [[nodiscard]] const Leaf& leaf(NodeId id) const;

  /// What the survivors will take, with their slots.
  [[nodiscard]] std::size_t marked_bytes() const;

 private:
  enum class Phase : std::uint8_t { mark, slide, renumber, done };

  /// The survivors of one table.
  struct Survivors {
    explicit Survivors(std::size_t size) : marks(size) {}

    /// The present index of an entry during the slide phase.
    [[nodiscard]] NodeId place_of(NodeId index) const {
      return index < slid ? marks.rank(index) : index;
    }

    MarkBits marks;
    std::size_t count = 1;
    std::size_t slid = 0;
  };

  void mark_some(Workers& workers);
  void mark_children(Workers& workers);
  void mark(NodeId id);
  void rate_results(Workers& workers);
  void mark_fresh_results();
  void slide_some(Workers& workers);
  void renumber_some(Workers& workers);
  [[nodiscard]] bool survives(NodeId id) const;
  [[nodiscard]] NodeId new_id(NodeId id) const;
  [[nodiscard]] Children new_ids(Children children) const;

  NodeStore& store_;
  std::vector<NodeId*> roots_;
  std::size_t wanted_bytes_;
  std::size_t id_limit_;
  Phase phase_ = Phase::mark;
  Survivors nodes_;
  Survivors leaves_;

  /// Marked nodes whose children may not be marked yet.
  std::vector<NodeId> frontier_;
  /// For each node that has been rated so far, how little its result is worth keeping.
  PageArray<std::uint8_t> staleness_;
  /// The results whose staleness is `marking_` are being marked. The nodes below `cursor_` are
  /// still to come.
  int marking_ = 0;
  std::size_t cursor_;

  std::size_t renumbered_ = 0;
};

/// About how much memory a copy of a square would take. `squares` is a NodeStore or a
/// GarbageCollection.
std::size_t bytes_below(const auto& squares, NodeId root, Task& task) {
  constexpr std::size_t squares_per_check = 16384;
  MarkBits nodes(squares.id_limit());
  MarkBits leaves(squares.id_limit());
  std::size_t bytes = 0;
  std::vector<NodeId> stack{root};
  for (std::size_t count = 1; !stack.empty(); ++count) {
    const NodeId id = stack.back();
    stack.pop_back();
    if (is_leaf(id)) {
      bytes += leaves.add(id & ~leaf_flag, {}) ? InternTable<Leaf>::bytes_per_entry : 0;
    } else if (nodes.add(id, {})) {
      bytes += InternTable<MemoNode>::bytes_per_entry;
      std::ranges::copy(squares.children(id), std::back_inserter(stack));
    }
    if (count % squares_per_check == 0) {
      task.poll();
    }
  }
  return bytes;
}

}  // namespace vivace::detail::engine::hashlife
