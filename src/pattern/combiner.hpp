#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "pattern/square_store.hpp"
#include "vivace/algebra.hpp"

namespace vivace::detail::inline pattern {

/// Which cells an operation keeps: those in the first operand alone, in the second alone, and in
/// both.
struct Kept {
  explicit Kept(Operation operation)
      : first(operation != Operation::bit_and),
        second(operation == Operation::bit_or || operation == Operation::bit_xor),
        both(operation == Operation::bit_or || operation == Operation::bit_and) {}

  [[nodiscard]] std::uint32_t operator()(std::uint32_t a, std::uint32_t b) const {
    return (first ? a & ~b : 0) | (second ? b & ~a : 0) | (both ? a & b : 0);
  }

  bool first;
  bool second;
  bool both;
};

/// Combines two squares of the same level, cell by cell. `tree_algebra.hpp` describes a Reader and
/// a Writer.
template <class Reader, class Writer>
class Combiner {
 public:
  Combiner(Reader& first, Reader& second, Kept kept, Writer& writer)
      : first_(first), second_(second), kept_(kept), writer_(writer) {}

  Children combine(Children first, const Children& second) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      first[quarter] = combine(first[quarter], second[quarter]);
    }
    return first;
  }

  NodeId combine(NodeId first, NodeId second) {
    if (second == 0) {
      return kept_.first ? first_.imported(first) : 0;
    }
    if (first == 0) {
      return kept_.second ? second_.imported(second) : 0;
    }
    if (first == second && first_.shares_square(first, second_)) {
      return kept_.both ? first_.imported(first) : 0;
    }
    const std::pair key(first, second);
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const NodeId result =
        is_leaf(first) ? combine_leaves(first, second)
                       : writer_.add(combine(first_.children(first), second_.children(second)));
    writer_.count_entry_of(known_);
    return known_[key] = result;
  }

 private:
  // Not inlined, so that the leaf is not on the stack at every level of the recursion.
  [[gnu::noinline]] NodeId combine_leaves(NodeId first, NodeId second) {
    Leaf leaf;
    std::ranges::transform(first_.leaf(first).rows, second_.leaf(second).rows, leaf.rows.begin(),
                           kept_);
    return writer_.add(leaf);
  }

  Reader& first_;
  Reader& second_;
  Kept kept_;
  Writer& writer_;
  absl::flat_hash_map<std::pair<NodeId, NodeId>, NodeId> known_;
};

}  // namespace vivace::detail::inline pattern
