#include "pattern/quadtree.hpp"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "pattern/square_fold.hpp"

namespace vivace::detail::inline pattern {
namespace {

// The value of each axis is its bit in a child's index.
enum class Axis : std::uint8_t { x = 1, y = 2 };

// The distinct children of `line` that lie in one half along `axis`.
std::vector<NodeId> half_of(const Quadtree& tree, const std::vector<NodeId>& line, Axis axis,
                            bool high) {
  std::vector<NodeId> half;
  for (const NodeId id : line) {
    const Children children = tree.children(id);
    for (unsigned index = 0; index < children.size(); ++index) {
      if (children[index] != 0 && ((index & static_cast<unsigned>(axis)) != 0) == high) {
        half.push_back(children[index]);
      }
    }
  }
  std::ranges::sort(half);
  half.erase(std::unique(half.begin(), half.end()), half.end());
  return half;
}

// The highest or lowest coordinate of a live cell. Only the nodes along that edge are read.
Integer outermost(const Quadtree& tree, Axis axis, bool highest) {
  Integer position = (axis == Axis::y ? root_center_y : 0) - power_of_two(tree.level() - 1);
  std::vector<NodeId> line{tree.root()};
  for (int level = tree.level(); level > leaf_level; --level) {
    std::vector<NodeId> outer = half_of(tree, line, axis, highest);
    if (outer.empty() != highest) {
      position += power_of_two(level - 1);
    }
    line = outer.empty() ? half_of(tree, line, axis, !highest) : std::move(outer);
  }
  std::uint32_t used = 0;
  for (const NodeId id : line) {
    const Leaf& leaf = tree.leaf(id);
    used |= axis == Axis::x ? leaf.used_columns() : leaf.used_rows();
  }
  return position + (highest ? leaf_side - 1 - std::countl_zero(used) : std::countr_zero(used));
}

// Compares squares of two different stores. `pairs` records the squares that have been matched. A
// store holds each square once, so a square can equal only one square of the other store.
bool same_square(const Quadtree& left, NodeId first, const Quadtree& right, NodeId second,
                 absl::flat_hash_map<NodeId, NodeId>& pairs) {
  if (first == 0 || second == 0) {
    return first == second;
  }
  if (is_leaf(first)) {
    return left.leaf(first) == right.leaf(second);
  }
  // Any difference ends the comparison, so a pair that was seen before was equal.
  if (const auto [pair, is_new] = pairs.emplace(first, second); !is_new) {
    return pair->second == second;
  }
  return std::ranges::equal(left.children(first), right.children(second), [&](NodeId a, NodeId b) {
    return same_square(left, a, right, b, pairs);
  });
}

}  // namespace

void require_tree_level(int level) {
  if (level > max_tree_level) {
    throw LimitError(
        fmt::format("the pattern would reach over 2^{} cells from the origin", max_tree_level - 1));
  }
}

Quadtree::Quadtree() {
  static const auto no_squares = std::make_shared<Store>();
  store_ = no_squares;
}

Quadtree::Quadtree(std::shared_ptr<Store> store, int level, NodeId root)
    : store_(std::move(store)),
      level_(level),
      root_(root),
      stored_leaves_(store_->squares.leaf_count()),
      bytes_(store_->squares.bytes()) {}

Children Quadtree::quarters(int level) const {
  Children quarters = store_->squares.children(root_);
  for (int quarter = 0; quarter < 4 && level > level_; ++quarter) {
    quarters[quarter] = quarters[quarter] == 0 ? 0 : first_padding + 4 * (level - 1) + quarter;
  }
  return quarters;
}

Children Quadtree::padding_children(NodeId id) const {
  const NodeId quarter = id % 4;
  Children children{};
  children[3 - quarter] = quarters(static_cast<int>((id - first_padding) / 4))[quarter];
  return children;
}

Integer Quadtree::population() const { return population_of(*this, level_, root_); }

double Quadtree::leaf_count() const {
  SquareFold count(*this, [](NodeId /*leaf*/) { return 1.0; }, add_children);
  return std::min(count(level_, root_), 0x1p500);
}

bool operator==(const Quadtree& left, const Quadtree& right) {
  if (left.shares_store_with(right)) {
    return left.root_ == right.root_;
  }
  absl::flat_hash_map<NodeId, NodeId> pairs;
  return left.level_ == right.level_ && same_square(left, left.root_, right, right.root_, pairs);
}

std::optional<Bounds> Quadtree::bounds() const {
  if (root_ == 0) {
    return std::nullopt;
  }
  const Integer x = outermost(*this, Axis::x, false);
  const Integer y = outermost(*this, Axis::y, false);
  return Bounds{x, y, outermost(*this, Axis::x, true) - x + 1,
                outermost(*this, Axis::y, true) - y + 1};
}

}  // namespace vivace::detail::inline pattern
