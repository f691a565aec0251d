#include "pattern/quadtree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "pattern/tree_builder.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

template <class Value>
NodeId append(PageArray<Value>& values, const Value& value) {
  if (values.size() == std::numeric_limits<NodeId>::max()) {
    throw LimitError("the pattern has over 2^32 distinct squares of one size");
  }
  values.push_back(value);
  return static_cast<NodeId>(values.size() - 1);
}

// Given a value for each node of the level below `level`, the sum for each node of `level`.
template <class Sum, class Part>
std::vector<Sum> sum_children(const TreeNodes& nodes, int level, const std::vector<Part>& parts) {
  std::vector<Sum> sums(nodes.size(level));
  for (NodeId id = 1; id < sums.size(); ++id) {
    for (const NodeId child : nodes.children(level, id)) {
      sums[id] += parts[child];
    }
  }
  return sums;
}

// Follows a window down the levels along one axis. Nodes are indexed from the one that holds the
// window's first cell, so indices fit in 64 bits however far away the window is.
class AxisWalk {
 public:
  // `first` and `last` are cells, counted from the root's corner.
  AxisWalk(const Integer& first, const Integer& last, int lowest_level, int root_level)
      : first_(first), last_index_(root_level + 1) {
    for (int level = lowest_level; level <= root_level; ++level) {
      last_index_[level] = Integer(shift_down(last, level) - shift_down(first, level)).get_si();
    }
  }

  [[nodiscard]] std::int64_t child_index(std::int64_t parent_index, int half, int level) const {
    return 2 * parent_index + half - bit_of(first_, level);
  }

  [[nodiscard]] bool holds(std::int64_t index, int level) const {
    return index >= 0 && index <= last_index_[level];
  }

 private:
  Integer first_;
  std::vector<std::int64_t> last_index_;
};

// Walks whole rows of nodes, the northern halves before the southern, which gives reading order.
class RowWalk {
 public:
  RowWalk(const Quadtree& tree, AxisWalk columns, AxisWalk rows, int last_level)
      : nodes_(tree.nodes()),
        columns_(std::move(columns)),
        rows_(std::move(rows)),
        last_level_(last_level),
        lines_(tree.level() + 1) {}

  void start(int level, std::int64_t column, std::int64_t row, NodeId root,
             Quadtree::NodeVisitor visit) {
    lines_[level] = {{column, root}};
    descend(level, row, visit);
  }

 private:
  void descend(int level, std::int64_t row, Quadtree::NodeVisitor visit) {
    if (level == last_level_) {
      for (const auto& [column, id] : lines_[level]) {
        visit(column, row, id);
      }
      return;
    }
    for (const int south : {0, 1}) {
      const std::int64_t child_row = rows_.child_index(row, south, level - 1);
      if (rows_.holds(child_row, level - 1) && gather_children(level, south)) {
        descend(level - 1, child_row, visit);
      }
    }
  }

  bool gather_children(int level, int south) {
    auto& line = lines_[level - 1];
    line.clear();
    for (const auto& [column, id] : lines_[level]) {
      const Children children = nodes_.children(level, id);
      for (const int east : {0, 1}) {
        const std::int64_t child_column = columns_.child_index(column, east, level - 1);
        if (children[2 * south + east] != 0 && columns_.holds(child_column, level - 1)) {
          line.emplace_back(child_column, children[2 * south + east]);
        }
      }
    }
    return !line.empty();
  }

  const TreeNodes& nodes_;
  AxisWalk columns_;
  AxisWalk rows_;
  int last_level_;
  std::vector<std::vector<std::pair<std::int64_t, NodeId>>> lines_;
};

// The value of each axis is its bit in a child's index.
enum class Axis : std::uint8_t { x = 1, y = 2 };

// The distinct children of `line` that lie in one half along `axis`.
std::vector<NodeId> half_of(const TreeNodes& nodes, int level, const std::vector<NodeId>& line,
                            Axis axis, bool high) {
  std::vector<NodeId> half;
  for (const NodeId id : line) {
    const Children children = nodes.children(level, id);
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
    std::vector<NodeId> outer = half_of(tree.nodes(), level, line, axis, highest);
    if (outer.empty() != highest) {
      position += power_of_two(level - 1);
    }
    line = outer.empty() ? half_of(tree.nodes(), level, line, axis, !highest) : std::move(outer);
  }
  std::uint32_t used = 0;
  for (const NodeId id : line) {
    const Leaf& leaf = tree.nodes().leaf(id);
    used |= axis == Axis::x ? leaf.used_columns() : leaf.used_rows();
  }
  return position + (highest ? leaf_side - 1 - std::countl_zero(used) : std::countr_zero(used));
}

// The children of the centred square of half the side, if no live cell lies outside it.
std::optional<Children> lone_center(const TreeNodes& nodes, int level, NodeId id) {
  Children center{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    Children parts = nodes.children(level - 1, nodes.children(level, id)[quarter]);
    center[quarter] = std::exchange(parts[3 - quarter], 0);
    if (parts != Children{}) {
      return std::nullopt;
    }
  }
  return center;
}

}  // namespace

TreeNodes::TreeNodes() : leaves_(1) {}

NodeId TreeNodes::add_leaf(const Leaf& leaf) {
  if (leaf.empty()) {
    return 0;
  }
  bytes_ += sizeof(Leaf);
  return append(leaves_, leaf);
}

NodeId TreeNodes::add_node(int level, const Children& children) {
  if (children == Children{}) {
    return 0;
  }
  if (level > max_tree_level) {
    throw LimitError(fmt::format("the pattern is over 2^{} cells across", max_tree_level));
  }
  while (std::ssize(levels_) <= level) {
    levels_.emplace_back(1);
  }
  bytes_ += sizeof(Children);
  return append(levels_[level], children);
}

std::size_t TreeNodes::size(int level) const {
  if (level == leaf_level) {
    return leaves_.size();
  }
  return level < std::ssize(levels_) ? levels_[level].size() : 1;
}

Quadtree::Quadtree(TreeNodes nodes, int level, NodeId root)
    : nodes_(std::move(nodes)), level_(level), root_(root) {
  while (level_ > min_root_level) {
    const auto center = lone_center(nodes_, level_, root_);
    if (!center) {
      break;
    }
    root_ = nodes_.add_node(--level_, *center);
  }
}

void Quadtree::for_each_node(const Bounds& window, int level, NodeVisitor visit) const {
  const Integer half = power_of_two(level_ - 1);
  const Integer west = window.x + half;
  const Integer north = window.y - root_center_y + half;
  const Integer east = west + window.width - 1;
  const Integer south = north + window.height - 1;
  const Integer side = 2 * half;
  if (root_ == 0 || east < west || south < north || east < 0 || south < 0 || west >= side ||
      north >= side) {
    return;
  }
  RowWalk(*this, {west, east, level, level_}, {north, south, level, level_}, level)
      .start(level_, -shift_down(west, level_).get_si(), -shift_down(north, level_).get_si(), root_,
             visit);
}

void Quadtree::for_each_leaf(const Bounds& window, LeafVisitor visit) const {
  require_addressable(window);
  const std::int64_t inset_x = floor_modulo(window.x, leaf_side);
  const std::int64_t inset_y = floor_modulo(window.y - root_center_y, leaf_side);
  for_each_node(window, leaf_level, [&](std::int64_t column, std::int64_t row, NodeId id) {
    visit(column * leaf_side - inset_x, row * leaf_side - inset_y, nodes_.leaf(id));
  });
}

double Quadtree::leaf_count() const {
  std::vector<double> counts(nodes_.size(leaf_level), 1);
  counts[0] = 0;
  for (int level = leaf_level + 1; level <= level_; ++level) {
    counts = sum_children<double>(nodes_, level, counts);
  }
  return std::min(counts[root_], 0x1p500);
}

std::shared_ptr<const Quadtree> Quadtree::tree(std::size_t /*limit_bytes*/) const {
  return {shared_from_this(), this};
}

CellSetPtr Quadtree::translated(const Integer& east, const Integer& south) const {
  return east == 0 && south == 0 ? shared_from_this() : rebuild(*this, east, south, memory_limit());
}

Integer Quadtree::count_cells() const {
  constexpr int last_word_level = 31;  // A square of side 2^31 has fewer than 2^64 cells.
  std::vector<std::uint64_t> small(nodes_.size(leaf_level));
  for (NodeId id = 1; id < small.size(); ++id) {
    small[id] = nodes_.leaf(id).population();
  }
  int level = leaf_level;
  while (level < std::min(level_, last_word_level)) {
    small = sum_children<std::uint64_t>(nodes_, ++level, small);
  }
  if (level == level_) {
    return small[root_];
  }
  auto large = sum_children<Integer>(nodes_, ++level, small);
  while (level < level_) {
    large = sum_children<Integer>(nodes_, ++level, large);
  }
  return large[root_];
}

std::optional<Bounds> Quadtree::find_bounds() const {
  if (root_ == 0) {
    return std::nullopt;
  }
  const Integer x = outermost(*this, Axis::x, false);
  const Integer y = outermost(*this, Axis::y, false);
  return Bounds{x, y, outermost(*this, Axis::x, true) - x + 1,
                outermost(*this, Axis::y, true) - y + 1};
}

}  // namespace vivace::detail
