// One collection of a NodeStore. It keeps the roots, and then the results that were used most and
// last, while they fit. The survivors slide down in their order, so memory really goes back to the
// system.
//
// It goes in three phases: mark, slide, and renumber. Each is a series of short passes that threads
// share. Between any two it can be left and taken up again, and the roots' cells can be read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "engine/hashlife/node_store.hpp"

namespace vivace::detail {

/// A set of indices that always holds 0, and can number its members in order.
class Marks {
 public:
  explicit Marks(std::size_t size) : words_(size / 64 + 1) { words_[0] = 1; }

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

class Collection {
 public:
  /// Renumbers `roots`, which must stay where they are. Nothing may be added to the store until
  /// `carry_on` has returned. Results are kept until the survivors take `wanted_bytes`.
  Collection(NodeStore& store, std::vector<NodeId*> roots, std::size_t wanted_bytes);

  /// Goes on to the end, unless `task` throws.
  void carry_on(Workers& workers, Task& task);

  /// No id is as high as this, with its flag or without.
  [[nodiscard]] std::size_t id_limit() const { return id_limit_; }

  /// Read the roots and their descendants, wherever those are just now.
  [[nodiscard]] Children children(NodeId id) const;
  [[nodiscard]] const Leaf& leaf(NodeId id) const;

  /// What the survivors will take, with their slots.
  [[nodiscard]] std::size_t marked_bytes() const;

 private:
  enum class Phase : std::uint8_t { mark, slide, renumber, done };

  /// The survivors of one table.
  struct Survivors {
    explicit Survivors(std::size_t size) : marks(size) {}

    /// Where the entry is, while they slide.
    [[nodiscard]] NodeId place_of(NodeId index) const {
      return index < slid ? marks.rank(index) : index;
    }

    Marks marks;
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

  /// Marked nodes whose children may not be.
  std::vector<NodeId> frontier_;
  /// For each node so far, how little its result is worth.
  PageArray<std::uint8_t> staleness_;
  /// The results of this staleness are being marked, and those below this node are still to come.
  int marking_ = 0;
  std::size_t cursor_;

  std::size_t renumbered_ = 0;
};

/// About the memory of a copy of a square, in a NodeStore or a Collection.
std::size_t bytes_below(const auto& squares, NodeId root, Task& task) {
  constexpr std::size_t squares_per_check = 16384;
  Marks nodes(squares.id_limit());
  Marks leaves(squares.id_limit());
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

}  // namespace vivace::detail
