// HashLife's squares, each stored once.
//
// An id is 32 bits. 0 is the empty square of any level. With the top bit set, the rest is the index
// of a 32 x 32 leaf; otherwise it is the index of a node. A node's children settle its level, so
// all levels share one table.
//
// Collection slides the survivors down and renumbers them, keeping their order. So memory really
// goes back to the system, and the highest ids are always the youngest.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/hashlife/intern_table.hpp"
#include "pattern/quadtree.hpp"

namespace vivace::detail {

constexpr NodeId leaf_flag = NodeId{1} << 31U;

/// A result that has not been computed.
constexpr NodeId unknown = ~NodeId{0};

struct Node {
  Children children{};
  /// The node's middle, a quarter of its side in generations later.
  NodeId full_result = 0;
  /// Its middle after the present step, when that is shorter.
  NodeId short_result = 0;
};

static_assert(sizeof(Node) == 24);

inline std::uint64_t hash_of(const Children& children) {
  return fold_bits(children[0] | std::uint64_t{children[1]} << 32U,
                   children[2] | std::uint64_t{children[3]} << 32U);
}

inline std::uint64_t hash_of(const Node& node) { return hash_of(node.children); }

inline bool same_key(const Node& first, const Node& second) {
  const auto& [a, b, c, d] = first.children;
  const auto& [e, f, g, h] = second.children;
  return ((a ^ e) | (b ^ f) | (c ^ g) | (d ^ h)) == 0;
}

inline bool same_key(const Leaf& first, const Leaf& second) { return first == second; }

class NodeStore {
 public:
  /// What a collection keeps besides the roots and their descendants.
  enum class Keep : std::uint8_t { results_and_recent_work, nothing };

  /// Is called every few microseconds during long work, and may throw to end it.
  using Poll = absl::FunctionRef<void()>;

  /// Beyond this much memory the ids would run out.
  static constexpr std::size_t max_bytes = (leaf_flag / 8 * 3) * InternTable<Node>::bytes_per_entry;

  static constexpr std::size_t max_interned = InternTable<Node>::max_together;

  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + leaves_.bytes(); }

  /// Adding to the store moves what these refer to.
  [[nodiscard]] Node& node(NodeId id) { return nodes_[id]; }
  [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] const Leaf& leaf(NodeId id) const { return leaves_[id & ~leaf_flag]; }

  NodeId intern(const Leaf& leaf) { return leaf_id(leaves_.intern(leaf, hash_of(leaf))); }

  NodeId intern(const Children& children) {
    return nodes_.intern({children, unknown, unknown}, hash_of(children));
  }

  /// Up to `max_interned` at once, which is several times faster than one by one.
  void intern(std::span<const Leaf> leaves, NodeId* ids);
  void intern(std::span<const Children> keys, NodeId* ids);

  void prefetch(NodeId id) const {
    const bool is_leaf = (id & leaf_flag) != 0;
    const void* first = is_leaf ? static_cast<const void*>(&leaf(id)) : &node(id);
    __builtin_prefetch(first);
    __builtin_prefetch(static_cast<const char*>(first) + (is_leaf ? sizeof(Leaf) : sizeof(Node)) -
                       1);
  }

  void set_short_result(NodeId id, NodeId result);
  void forget_short_results();

  /// The memory of `root` and its descendants.
  [[nodiscard]] std::size_t bytes_below(NodeId root) const;

  /// Frees all but `roots` and what `keep` asks for, and renumbers `roots`. Does nothing, and
  /// returns false, if more than `most_bytes` would remain; and nothing if `poll` throws.
  bool collect(std::span<NodeId> roots, Keep keep, std::size_t most_bytes, Poll poll);

  /// Keeps the tables fast. After a collection, or if `poll` has thrown, `intern` needs it.
  void rehash(Poll poll) {
    leaves_.rehash(poll);
    nodes_.rehash(poll);
  }

  /// Returns the tree's root. Throws LimitError rather than pass `most_bytes`.
  NodeId import_tree(const Quadtree& tree, std::size_t most_bytes);

  [[nodiscard]] std::shared_ptr<const Quadtree> export_tree(int level, NodeId root) const;

 private:
  class Survivors;

  static NodeId leaf_id(std::uint32_t index) { return index == 0 ? 0 : index | leaf_flag; }

  InternTable<Node> nodes_;
  InternTable<Leaf> leaves_;
  /// The nodes with a short result, so that a change of step need not read the others.
  std::vector<NodeId> shortened_;
};

}  // namespace vivace::detail
