#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "rule/rule_tree.hpp"

namespace vivace::detail::kernel {

/// Finds a cell's next state in a rule's decision tree, which reads `count` cells from rows of
/// bytes. It has no branches, so the processor overlaps the lookups of successive cells.
template <int count>
class TreeWalker {
 public:
  TreeWalker(const RuleTree& tree, std::ptrdiff_t stride)
      : entries_(tree.entries.data()), root_(tree.root) {
    for (int depth = 0; depth < count; ++depth) {
      offsets_[depth] = (tree.order[depth] / 3 - 1) * stride + tree.order[depth] % 3 - 1;
    }
  }

  [[nodiscard]] std::uint8_t next(const std::uint8_t* cell) const {
    std::uint32_t at = root_;
#pragma GCC unroll 9
    for (const std::ptrdiff_t offset : offsets_) {
      at = entries_[at + cell[offset]];
    }
    return static_cast<std::uint8_t>(at);
  }

 private:
  const std::uint32_t* entries_;
  std::uint32_t root_;
  std::array<std::ptrdiff_t, count> offsets_{};
};

void with_tree_walker(const RuleTree& tree, std::ptrdiff_t stride, auto&& use) {
  switch (tree.order.size()) {
    case 3:
      return use(TreeWalker<3>(tree, stride));
    case 5:
      return use(TreeWalker<5>(tree, stride));
    case 7:
      return use(TreeWalker<7>(tree, stride));
    default:
      return use(TreeWalker<9>(tree, stride));
  }
}

}  // namespace vivace::detail::kernel
