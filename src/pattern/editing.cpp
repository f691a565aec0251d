#include <algorithm>
#include <vector>

#include "pattern/pattern_data.hpp"
#include "pattern/quadtree.hpp"
#include "support/memory.hpp"

namespace vivace {
namespace detail {
namespace {

// A cell counted from the root's centre, which can take a bit more than 64.
struct Offset {
  absl::int128 x;
  absl::int128 y;
};

// A root of this level holds every Offset.
constexpr int widest_level = 65;

// Which child of a node of `level` holds the cell. In two's complement that is one bit of each
// coordinate, inverted at the root because the root is centred.
int quarter_of(const Offset& cell, int level, bool is_root) {
  const auto half = [&](absl::int128 coordinate) {
    return static_cast<int>((coordinate >> std::min(level - 1, widest_level)) & 1);
  };
  return (2 * half(cell.y) + half(cell.x)) ^ (is_root ? 3 : 0);
}

int level_holding(std::span<const Offset> cells, int level) {
  for (const Offset& cell : cells) {
    const absl::int128 reach = std::max({cell.x, cell.y, ~cell.x, ~cell.y});
    while (level < widest_level && (reach >> (level - 1)) != 0) {
      ++level;
    }
  }
  return level;
}

// Shared squares stay shared, and only those on the way to an edited cell are made anew.
class Editor {
 public:
  Editor(const Quadtree& original, bool alive)
      : original_(original.nodes()), copies_(original.level() + 1), alive_(alive) {
    level_ = original.level();
    root_ = copy(level_, original.root());
  }

  CellSetPtr apply(std::span<Offset> cells) && {
    for (const int needed = level_holding(cells, level_); level_ < needed;) {
      double_root();
    }
    root_ = edit(level_, root_, cells);
    return std::make_shared<const Quadtree>(std::move(nodes_), level_, root_);
  }

 private:
  // Copying from the root leaves behind the nodes that earlier edits replaced.
  NodeId copy(int level, NodeId id) {
    if (id == 0) {
      return 0;
    }
    copies_[level].resize(original_.size(level));
    NodeId& known = copies_[level][id];
    if (known != 0) {
      return known;
    }
    if (level == leaf_level) {
      known = nodes_.add_leaf(original_.leaf(id));
      return known;
    }
    Children children = original_.children(level, id);
    for (NodeId& child : children) {
      child = copy(level - 1, child);
    }
    known = nodes_.add_node(level, children);
    return known;
  }

  void double_root() {
    Children quarters = nodes_.children(level_, root_);
    for (int quarter = 0; quarter < 4; ++quarter) {
      Children padded{};
      padded[3 - quarter] = quarters[quarter];
      quarters[quarter] = nodes_.add_node(level_, padded);
    }
    root_ = nodes_.add_node(++level_, quarters);
  }

  NodeId edit(int level, NodeId id, std::span<Offset> cells) {
    if (cells.empty()) {
      return id;
    }
    if (level == leaf_level) {
      return nodes_.add_leaf(edited(nodes_.leaf(id), cells));
    }
    Children children = nodes_.children(level, id);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const auto rest = std::partition(cells.begin(), cells.end(), [&](const Offset& cell) {
        return quarter_of(cell, level, level == level_) == quarter;
      });
      children[quarter] = edit(level - 1, children[quarter], {cells.begin(), rest});
      cells = {rest, cells.end()};
    }
    return nodes_.add_node(level, children);
  }

  [[nodiscard]] Leaf edited(const Leaf& before, std::span<const Offset> cells) const {
    Leaf leaf = before;
    for (const Offset& cell : cells) {
      const std::uint32_t bit = 1U << static_cast<int>(cell.x & (leaf_side - 1));
      std::uint32_t& row = leaf.rows[static_cast<int>(cell.y & (leaf_side - 1))];
      row = alive_ ? row | bit : row & ~bit;
    }
    return leaf;
  }

  const TreeNodes& original_;
  std::vector<std::vector<NodeId>> copies_;  // By level and number; 0 until copied.
  bool alive_;
  TreeNodes nodes_;
  int level_;
  NodeId root_;
};

void require_on_grid(const Cell& cell, const Topology& grid) {
  const auto within = [](std::int64_t place, std::int64_t side) {
    return side == 0 || (place >= -(side / 2) && place < side - side / 2);
  };
  if (!within(cell.x, grid.width()) || !within(cell.y, grid.height())) {
    throw InputError("the cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) +
                     ") is outside the grid");
  }
}

}  // namespace
}  // namespace detail

Pattern Pattern::with_cells(std::span<const Cell> cells, bool alive) const {
  std::vector<detail::Offset> offsets;
  offsets.reserve(cells.size());
  for (const Cell& cell : cells) {
    detail::require_on_grid(cell, topology());
    offsets.push_back({cell.x, absl::int128(cell.y) - detail::root_center_y});
  }
  const std::size_t limit_bytes = detail::memory_limit();
  const auto tree = data_->cells->tree(limit_bytes);
  detail::require_memory(static_cast<double>(tree->bytes()), limit_bytes, "the edited pattern");
  detail::PatternData data = *data_;
  data.cells = detail::Editor(*tree, alive).apply(offsets);
  return detail::PatternAccess::make(std::move(data));
}

}  // namespace vivace
