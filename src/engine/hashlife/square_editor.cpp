#include "engine/hashlife/square_editor.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "pattern/quadtree.hpp"

namespace vivace::detail {
namespace {

// A rectangle of a leaf, from its first to its last column and row.
Leaf filled_leaf(std::int64_t west, std::int64_t east, std::int64_t north, std::int64_t south) {
  Leaf leaf;
  for (std::int64_t row = north; row <= south; ++row) {
    leaf.rows[row] = static_cast<std::uint32_t>(low_bits(east + 1) & ~low_bits(west));
  }
  return leaf;
}

Leaf merged(Leaf first, const Leaf& second, auto operation) {
  std::ranges::transform(first.rows, second.rows, first.rows.begin(), operation);
  return first;
}

}  // namespace

Bounds area_of(int level) {
  const Integer half = power_of_two(level - 1);
  return {-half, -half, 2 * half, 2 * half};
}

// Follows the edges of a rectangle down a tree. Where an edge lies in a square is the same for all
// squares of a level that it passes through, so a result depends only on which edges do.
class SquareEditor::Cutter {
 public:
  enum class Cut : std::uint8_t { crop, make_void, wall };

  Cutter(SquareEditor& editor, Cut cut) : editor_(editor), cut_(cut) {}

  Square run(Square square, const Bounds& area) {
    const Bounds whole = area_of(square.level);
    const Integer west = area.x - whole.x;
    const Integer north = area.y - whole.y;
    edges_ = {west, west + area.width - 1, north, north + area.height - 1};
    unsigned edges = 0;
    for (unsigned first = 0; first < 4; first += 2) {
      if (edges_[first] > edges_[first + 1] || edges_[first] >= whole.width ||
          edges_[first + 1] < 0) {
        return {square.level, outside(square.level)};
      }
      edges |= (edges_[first] >= 0 ? 1U : 0U) << first;
      edges |= (edges_[first + 1] < whole.width ? 2U : 0U) << first;
    }
    return {square.level, cut(square.level, square.id, edges)};
  }

 private:
  NodeId outside(int level) {
    while (cut_ == Cut::make_void && std::ssize(voids_) <= level - leaf_level) {
      const NodeId last = voids_.back();
      voids_.push_back(editor_.add(Children{last, last, last, last}));
    }
    return cut_ == Cut::make_void ? voids_[level - leaf_level] : 0;
  }

  NodeId cut(int level, NodeId id, unsigned edges) {
    if (edges == 0 || (id == 0 && cut_ == Cut::crop)) {
      return id;
    }
    const std::tuple key(level, id, edges);
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const NodeId result = level == leaf_level ? cut_leaf(id, edges) : cut_node(level, id, edges);
    return known_[key] = result;
  }

  NodeId cut_node(int level, NodeId id, unsigned edges) {
    Children children = editor_.store_.children(id);
    for (int quarter = 0; quarter < 4; ++quarter) {
      unsigned own = 0;
      bool is_outside = false;
      for (unsigned edge = 0; edge < 4; ++edge) {
        if ((edges >> edge & 1U) != 0) {
          const int beyond =
              (edge < 2 ? quarter % 2 : quarter / 2) - bit_of(edges_[edge], level - 1);
          own |= unsigned{beyond == 0} << edge;
          is_outside = is_outside || beyond == (edge % 2 == 0 ? -1 : 1);
        }
      }
      children[quarter] = is_outside ? outside(level - 1) : cut(level - 1, children[quarter], own);
    }
    return editor_.add(children);
  }

  [[gnu::noinline]] NodeId cut_leaf(NodeId id, unsigned edges) {
    const auto inside = [&](int depth) {
      const auto at = [&](unsigned edge, int inward, int otherwise) {
        return (edges >> edge & 1U) != 0 ? floor_modulo(edges_[edge], leaf_side) + inward
                                         : otherwise;
      };
      return filled_leaf(at(0, depth, 0), at(1, -depth, leaf_side - 1), at(2, depth, 0),
                         at(3, -depth, leaf_side - 1));
    };
    if (cut_ == Cut::make_void) {
      return void_leaf;
    }
    if (cut_ == Cut::wall) {
      const NodeId walls = editor_.add(merged(inside(0), inside(1), std::bit_xor()));
      return editor_.add(Children{id, walls, 0, void_leaf});
    }
    const NodeStore& store = editor_.store_;
    const Leaf& cells = store.leaf(is_leaf(id) ? id : store.children(id)[0]);
    return editor_.add(merged(cells, inside(0), std::bit_and()));
  }

  SquareEditor& editor_;
  Cut cut_;
  /// The first and last column, and row, from the root's corner. Bit i of `edges` stands for each.
  std::array<Integer, 4> edges_;
  std::vector<NodeId> voids_{void_leaf};
  absl::flat_hash_map<std::tuple<int, NodeId, unsigned>, NodeId> known_;
};

// A moved square lies within a block of 2 x 2 squares, as `pattern/window.cpp` explains. This one
// stops at the level to which the move is aligned.
class SquareEditor::Shifter {
 public:
  Shifter(SquareEditor& editor, const Integer& x, const Integer& y)
      : editor_(editor),
        x_(x),
        y_(y),
        aligned_level_(static_cast<int>(mpz_scan1(Integer(x | y).get_mpz_t(), 0))) {}

  NodeId square_in(int level, const Children& block) {
    if (level <= aligned_level_ || block == Children{}) {
      return block[0];
    }
    if (const auto found = known_.find(block); found != known_.end()) {
      return found->second;
    }
    const NodeId result = level == leaf_level ? leaf_in(block) : node_in(level, block);
    return known_[block] = result;
  }

 private:
  NodeId node_in(int level, const Children& block) {
    const auto at = [&](int column, int row) {
      return editor_.store_.children(block[row / 2 * 2 + column / 2])[row % 2 * 2 + column % 2];
    };
    Children children;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int x = quarter % 2 + bit_of(x_, level - 1);
      const int y = quarter / 2 + bit_of(y_, level - 1);
      children[quarter] =
          square_in(level - 1, {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)});
    }
    return editor_.add(children);
  }

  [[gnu::noinline]] NodeId leaf_in(const Children& block) {
    const std::int64_t west = floor_modulo(x_, leaf_side);
    const std::int64_t north = floor_modulo(y_, leaf_side);
    Leaf leaf;
    for (std::int64_t y = north; y < north + leaf_side; ++y) {
      const auto row = [&](int east) -> std::uint64_t {
        return editor_.store_.leaf(block[y / leaf_side * 2 + east]).rows[y % leaf_side];
      };
      leaf.rows[y - north] = static_cast<std::uint32_t>((row(0) | row(1) << leaf_side) >> west);
    }
    return editor_.add(leaf);
  }

  SquareEditor& editor_;
  Integer x_;
  Integer y_;
  int aligned_level_;
  absl::flat_hash_map<Children, NodeId> known_;
};

class SquareEditor::Flipper {
 public:
  explicit Flipper(SquareEditor& editor) : editor_(editor) {}

  NodeId flip(NodeId first, NodeId second) {
    if (first == 0 || second == 0) {
      return first | second;
    }
    if (const auto found = known_.find(std::pair(first, second)); found != known_.end()) {
      return found->second;
    }
    const NodeId result = is_leaf(first) ? flip_leaves(first, second) : flip_nodes(first, second);
    return known_[{first, second}] = result;
  }

 private:
  NodeId flip_nodes(NodeId first, NodeId second) {
    Children children = editor_.store_.children(first);
    for (int quarter = 0; quarter < 4; ++quarter) {
      children[quarter] = flip(children[quarter], editor_.store_.children(second)[quarter]);
    }
    return editor_.add(children);
  }

  [[gnu::noinline]] NodeId flip_leaves(NodeId first, NodeId second) {
    const NodeStore& store = editor_.store_;
    return editor_.add(merged(store.leaf(first), store.leaf(second), std::bit_xor()));
  }

  SquareEditor& editor_;
  absl::flat_hash_map<std::pair<NodeId, NodeId>, NodeId> known_;
};

Square SquareEditor::padded(Square square, int level) {
  for (; square.level < level; ++square.level) {
    const auto [a, b, c, d] = store_.children(square.id);
    square.id = add(Children{add(Children{0, 0, 0, a}), add(Children{0, 0, b, 0}),
                             add(Children{0, c, 0, 0}), add(Children{d, 0, 0, 0})});
  }
  return square;
}

Square SquareEditor::shrunk(Square square) {
  Children quarters = store_.children(square.id);
  square.level = shrink_to_cells(store_, square.level, quarters);
  return {square.level, add(quarters)};
}

Square SquareEditor::flipped(Square first, Square second) {
  first = padded(first, second.level);
  return {first.level, Flipper(*this).flip(first.id, padded(second, first.level).id)};
}

Square SquareEditor::flipped(Square square, std::span<Cell> cells) {
  std::uint64_t reach = 0;
  for (const auto& [x, y] : cells) {
    reach |= std::max(x, ~x) | std::max(y, ~y);
  }
  square = padded(square, static_cast<int>(std::bit_width(reach)) + 1);
  Children quarters = store_.children(square.id);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto rest = std::ranges::partition(
        cells, [&](Cell cell) { return 2 * int{cell.y >= 0} + int{cell.x >= 0} == quarter; });
    quarters[quarter] =
        flip_cells(square.level - 1, quarters[quarter], {cells.begin(), rest.begin()});
    cells = rest;
  }
  return {square.level, add(quarters)};
}

NodeId SquareEditor::flip_cells(int level, NodeId id, std::span<Cell> cells) {
  if (cells.empty()) {
    return id;
  }
  if (level == leaf_level) {
    Leaf leaf = store_.leaf(id);
    for (const auto& [x, y] : cells) {
      leaf.rows[y & (leaf_side - 1)] ^= 1U << (x & (leaf_side - 1));
    }
    return add(leaf);
  }
  const auto halves = [bit = std::min(level - 1, 63)](std::span<Cell> all,
                                                      std::int64_t Cell::* axis) {
    const std::span<Cell> later =
        std::ranges::partition(all, [&](const Cell& cell) { return (cell.*axis >> bit & 1) == 0; });
    return std::array{all.first(all.size() - later.size()), later};
  };
  Children children = store_.children(id);
  NodeId* child = children.data();
  for (const std::span<Cell> band : halves(cells, &Cell::y)) {
    for (const std::span<Cell> quarter : halves(band, &Cell::x)) {
      *child = flip_cells(level - 1, *child, quarter);
      ++child;
    }
  }
  return add(children);
}

Square SquareEditor::shifted(Square square, const Integer& east, const Integer& south) {
  if (square.id == 0 || (east == 0 && south == 0)) {
    return square;
  }
  square =
      padded(square, std::max({square.level + 1, bit_length(east) + 2, bit_length(south) + 2}));
  // The result's corner is in the square, or in an empty one to the west or north of it.
  Children block{};
  block[2 * int{south > 0} + int{east > 0}] = square.id;
  return shrunk({square.level, Shifter(*this, -east, -south).square_in(square.level, block)});
}

Square SquareEditor::cropped(Square square, const Bounds& area) {
  return shrunk(Cutter(*this, Cutter::Cut::crop).run(square, area));
}

Square SquareEditor::voided(Square square, const Bounds& area) {
  return Cutter(*this, Cutter::Cut::make_void).run(square, area);
}

Square SquareEditor::walled(Square square, const Bounds& area) {
  return Cutter(*this, Cutter::Cut::wall).run(square, area);
}

}  // namespace vivace::detail
