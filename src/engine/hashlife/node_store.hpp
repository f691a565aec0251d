// HashLife's squares: a SquareStore whose nodes also remember their results, and are collected.
//
// Collection slides the survivors down and renumbers them, keeping their order. So memory really
// goes back to the system, and the highest ids are always the youngest.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

#include "pattern/square_store.hpp"

namespace vivace::detail {

/// A result that has not been computed.
constexpr NodeId unknown = ~NodeId{0};

/// The results lie beside the children, so that finding a node also fetches them.
struct MemoNode : PlainNode {
  /// The node's middle, a quarter of its side in generations later.
  NodeId full_result = unknown;
  /// Its middle after the present step, when that is shorter.
  NodeId short_result = unknown;
};

static_assert(sizeof(MemoNode) == 24);

class NodeStore : public SquareStore<MemoNode> {
 public:
  /// What a collection keeps besides the roots and their descendants.
  enum class Keep : std::uint8_t { results_and_recent_work, nothing };

  /// Is called every few microseconds during long work, and may throw to end it.
  using Poll = absl::FunctionRef<void()>;

  /// Adding to the store moves what these refer to.
  [[nodiscard]] MemoNode& node(NodeId id) { return nodes_[id]; }
  [[nodiscard]] const MemoNode& node(NodeId id) const { return nodes_[id]; }

  void prefetch(NodeId id) const {
    const void* first = is_leaf(id) ? static_cast<const void*>(&leaf(id)) : &node(id);
    const std::size_t size = is_leaf(id) ? sizeof(Leaf) : sizeof(MemoNode);
    __builtin_prefetch(first);
    __builtin_prefetch(static_cast<const char*>(first) + size - 1);
  }

  void set_short_result(NodeId id, NodeId result);
  void forget_short_results();

  /// The memory of `root` and its descendants.
  [[nodiscard]] std::size_t bytes_below(NodeId root) const;

  /// Frees all but `roots` and what `keep` asks for, and renumbers `roots`. Does nothing, and
  /// returns false, if more than `most_bytes` would remain; and nothing if `poll` throws.
  /// `rehash` must follow before `intern`.
  bool collect(std::span<NodeId> roots, Keep keep, std::size_t most_bytes, Poll poll);

 private:
  class Survivors;

  /// The nodes with a short result, so that a change of step need not read the others.
  std::vector<NodeId> shortened_;
};

}  // namespace vivace::detail
