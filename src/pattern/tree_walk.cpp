// The walks over a Quadtree that visit a square each time that it occurs.
#include <utility>
#include <vector>

#include "pattern/quadtree.hpp"

namespace vivace::detail::inline pattern {
namespace {

// Follows a window down the levels along one axis. Nodes are indexed from the one that holds the
// window's first cell, so indices fit in 64 bits however far away the window is.
class AxisWalk {
 public:
  // `first` and `last` are cells, counted from the root's corner.
  AxisWalk(const Integer& first, const Integer& last, int lowest_level, int root_level)
      : first_(first), last_index_(root_level + 1) {
    for (int level = lowest_level; level <= root_level; ++level) {
      last_index_[level] = to_int64(shift_down(last, level) - shift_down(first, level));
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
      : tree_(tree),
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
      const Children children = tree_.children(id);
      for (const int east : {0, 1}) {
        const std::int64_t child_column = columns_.child_index(column, east, level - 1);
        if (children[2 * south + east] != 0 && columns_.holds(child_column, level - 1)) {
          line.emplace_back(child_column, children[2 * south + east]);
        }
      }
    }
    return !line.empty();
  }

  const Quadtree& tree_;
  AxisWalk columns_;
  AxisWalk rows_;
  int last_level_;
  std::vector<std::vector<std::pair<std::int64_t, NodeId>>> lines_;
};

// `column` and `row` give the position, in leaves, of the square's top-left leaf.
void visit_far_leaves(const Quadtree& tree, int level, NodeId id, const Integer& column,
                      const Integer& row, Quadtree::FarLeafVisitor visit) {
  if (level == leaf_level) {
    visit(column, row, tree.leaf(id));
    return;
  }
  const Integer half = power_of_two(level - 1 - leaf_level);
  const Children children = tree.children(id);
  for (int index = 0; index < 4; ++index) {
    if (children[index] != 0) {
      visit_far_leaves(tree, level - 1, children[index], column + index % 2 * half,
                       row + index / 2 * half, visit);
    }
  }
}

}  // namespace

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
      .start(level_, -to_int64(shift_down(west, level_)), -to_int64(shift_down(north, level_)),
             root_, visit);
}

void Quadtree::for_each_leaf(const Bounds& window, LeafVisitor visit) const {
  require_addressable(window);
  const std::int64_t inset_x = floor_modulo(window.x, leaf_side);
  const std::int64_t inset_y = floor_modulo(window.y - root_center_y, leaf_side);
  for_each_node(window, leaf_level, [&](std::int64_t column, std::int64_t row, NodeId id) {
    visit(column * leaf_side - inset_x, row * leaf_side - inset_y, leaf(id));
  });
}

void Quadtree::for_each_far_leaf(FarLeafVisitor visit) const {
  const Integer corner = -power_of_two(level_ - 1 - leaf_level);
  visit_far_leaves(*this, level_, root_, corner, corner, visit);
}

}  // namespace vivace::detail::inline pattern
