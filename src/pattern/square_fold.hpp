// Computes totals, such as the population, over a tree. Each distinct square is visited once.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "pattern/square_store.hpp"
#include "support/integer.hpp"

namespace vivace::detail::inline pattern {

/// A memoised function of squares. A square of `base_level` has the value `of_base(id)`. A larger
/// square has the value `of_node(level, the values of its children)`. The empty square has the
/// value zero.
template <class Squares, class OfBase, class OfNode>
class SquareFold {
 public:
  using Value = std::invoke_result_t<OfBase&, NodeId>;

  SquareFold(const Squares& squares, OfBase of_base, OfNode of_node, int base_level = leaf_level)
      : squares_(squares),
        of_base_(std::move(of_base)),
        of_node_(std::move(of_node)),
        base_level_(base_level) {}

  Value operator()(int level, NodeId id) {
    if (id == 0) {
      return {};
    }
    if (const auto found = known_.find(id); found != known_.end()) {
      return found->second;
    }
    Value value = level == base_level_ ? of_base_(id) : of_children(level, id);
    return known_.emplace(id, std::move(value)).first->second;
  }

 private:
  Value of_children(int level, NodeId id) {
    const auto [a, b, c, d] = squares_.children(id);
    SquareFold& self = *this;
    return of_node_(level, std::array<Value, 4>{self(level - 1, a), self(level - 1, b),
                                                self(level - 1, c), self(level - 1, d)});
  }

  const Squares& squares_;
  OfBase of_base_;
  OfNode of_node_;
  int base_level_;
  absl::flat_hash_map<NodeId, Value> known_;
};

/// The `of_node` of a sum.
inline constexpr auto add_children = []<class Value>(int /*level*/,
                                                     const std::array<Value, 4>& parts) -> Value {
  return parts[0] + parts[1] + parts[2] + parts[3];
};

template <class Count = decltype(&Leaf::population)>
Integer population_of(const auto& squares, int level, NodeId root,
                      Count count = &Leaf::population) {
  constexpr int last_word_level = 31;  // A square of side 2^31 has fewer than 2^64 cells.
  SquareFold small(
      squares, [&](NodeId id) { return std::invoke(count, squares.leaf(id)); }, add_children);
  if (level <= last_word_level) {
    return small(level, root);
  }
  return SquareFold(
      squares, [&](NodeId id) { return Integer(small(last_word_level, id)); }, add_children,
      last_word_level)(level, root);
}

/// Copies a square into another store, through `intern(leaf)` and `intern(children)`.
NodeId copy_square(const auto& squares, int level, NodeId root, auto&& intern) {
  return SquareFold(
      squares, [&](NodeId id) -> NodeId { return intern(squares.leaf(id)); },
      [&](int /*level*/, const Children& children) { return intern(children); })(level, root);
}

}  // namespace vivace::detail::inline pattern
