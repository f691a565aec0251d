// The store of squares, behind both a Pattern's quadtree and HashLife. It is hash-consed: each
// distinct square is stored once, so two squares of a store are equal exactly when their ids are.
//
// A square of level k has side 2^k. An id is 32 bits, and 0 is the empty square of any level. If
// the top bit is set, the other bits are the index of a 32 x 32 leaf. Otherwise the id is the index
// of a node, which has four children. A node's children determine its level, so nodes of all levels
// share one table.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "pattern/intern_table.hpp"
#include "pattern/leaf.hpp"

namespace vivace::detail::inline pattern {

using NodeId = std::uint32_t;

constexpr NodeId leaf_flag = NodeId{1} << 31U;

constexpr bool is_leaf(NodeId id) { return (id & leaf_flag) != 0; }

/// North-west, north-east, south-west, south-east: the index is `2 * south + east`.
using Children = std::array<NodeId, 4>;

/// A node is identified by its four children. A derived type may add fields, such as HashLife's
/// result, but they play no part in hashing or equality.
struct PlainNode {
  Children children{};
};

inline std::array<std::uint64_t, 2> words_of(const PlainNode& node) {
  return std::bit_cast<std::array<std::uint64_t, 2>>(node.children);
}

inline std::uint64_t hash_of(const PlainNode& node) {
  return fold_bits(words_of(node)[0], words_of(node)[1]);
}

inline bool same_key(const PlainNode& first, const PlainNode& second) {
  const auto [a, b] = words_of(first);
  const auto [c, d] = words_of(second);
  return ((a ^ c) | (b ^ d)) == 0;
}

inline bool same_key(const Leaf& first, const Leaf& second) { return first == second; }

/// Adding a square may move the others, unless `has_room()`.
template <class Node, template <class> class Table = InternTable>
class SquareStore {
 public:
  /// Beyond this much memory the ids would run out.
  static constexpr std::size_t max_bytes = std::min<std::uint64_t>(
      std::uint64_t{leaf_flag / 8 * 3} * InternTable<Node>::bytes_per_entry, SIZE_MAX);

  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + leaves_.bytes(); }
  [[nodiscard]] std::size_t leaf_count() const { return leaves_.size() - 1; }

  [[nodiscard]] Children children(NodeId id) const { return nodes_[id].children; }
  [[nodiscard]] const Leaf& leaf(NodeId id) const { return leaves_[id & ~leaf_flag]; }

  NodeId intern(const Leaf& leaf) { return leaf_id(leaves_.intern(leaf, hash_of(leaf))); }

  NodeId intern(const Children& children) {
    const Node node = node_of(children);
    return nodes_.intern(node, hash_of(node));
  }

  /// Interns `leaves` within their own memory, and returns their ids. The store must have no leaves
  /// yet, and `leaves[0]` must be empty.
  std::vector<NodeId> adopt(PageArray<Leaf> leaves) {
    std::vector<NodeId> ids(leaves.size());
    leaves_.adopt(std::move(leaves),
                  [&](std::size_t number, NodeId index) { ids[number] = leaf_id(index); });
    return ids;
  }

  /// Grows the hash tables if they need it. After `seal`, or after `poll` has thrown, this must be
  /// called before `intern`.
  void rehash(auto&& poll) {
    leaves_.rehash(poll);
    nodes_.rehash(poll);
  }

  /// Frees the hash tables, which only `intern` needs. Reserves room for 25% more squares.
  void seal() {
    leaves_.seal(leaves_.size() / 4);
    nodes_.seal(nodes_.size() / 4);
  }

  [[nodiscard]] bool has_room() const { return leaves_.has_room() && nodes_.has_room(); }

 protected:
  static Node node_of(const Children& children) {
    Node node;
    node.children = children;
    return node;
  }

  static NodeId leaf_id(std::uint32_t index) { return index == 0 ? 0 : index | leaf_flag; }

  Table<Node> nodes_;
  Table<Leaf> leaves_;
};

}  // namespace vivace::detail::inline pattern
