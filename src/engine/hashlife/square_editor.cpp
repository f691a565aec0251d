#include "engine/hashlife/square_editor.hpp"

#include <algorithm>
#include <functional>

#include "pattern/combiner.hpp"
#include "pattern/cutter.hpp"
#include "pattern/prober.hpp"
#include "pattern/quadtree.hpp"

namespace vivace::detail::engine::hashlife {

Bounds area_of(int level) {
  const Integer half = power_of_two(level - 1);
  return {-half, -half, 2 * half, 2 * half};
}

// Both the Reader and the Writer of `pattern/tree_algebra.hpp`, since there is only one store.
struct SquareEditor::Access {
  SquareEditor& editor;

  [[nodiscard]] Children children(NodeId id) const { return editor.store_.children(id); }
  [[nodiscard]] const Leaf& leaf(NodeId id) const { return editor.store_.leaf(id); }
  static NodeId imported(NodeId id) { return id; }
  static bool shares_square(NodeId /*id*/, const Access& /*other*/) { return true; }

  [[nodiscard]] NodeId add(const auto& square) const { return editor.add(square); }
  static void count_entry_of(const auto& /*memo*/) {}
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

Square SquareEditor::toggled(Square first, Square second) {
  first = padded(first, second.level);
  second = padded(second, first.level);
  Access access{*this};
  return {first.level,
          Combiner(access, access, Kept(Operation::bit_xor), access).combine(first.id, second.id)};
}

Square SquareEditor::toggled(Square square, std::span<Cell> cells) {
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
        toggle_cells(square.level - 1, quarters[quarter], {cells.begin(), rest.begin()});
    cells = rest;
  }
  return {square.level, add(quarters)};
}

NodeId SquareEditor::toggle_cells(int level, NodeId id, std::span<Cell> cells) {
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
      *child = toggle_cells(level - 1, *child, quarter);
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
  Access access{*this};
  const Stencil move = stencil_of_move(east, south);
  Prober prober(access, move, Quorum::any, nullptr, access);
  prober.keep_squares_of(static_cast<int>(mpz_scan1(Integer(east | south).get_mpz_t(), 0)));
  return shrunk({square.level, prober.square_of(square.level, block, everywhere)});
}

Square SquareEditor::cropped(Square square, const Bounds& area) {
  Access access{*this};
  const auto crop = [&](NodeId id, const Box& inside) {
    const NodeId cells = is_leaf(id) ? id : store_.children(id)[0];  // It may be a walled leaf.
    return add(cells_within(store_.leaf(cells), inside));
  };
  return shrunk({square.level, Cutter(access, access, crop).run(square.level, square.id, area)});
}

Square SquareEditor::voided(Square square, const Bounds& area) {
  Access access{*this};
  const auto make_void = [](NodeId /*id*/, const Box& /*inside*/) { return void_leaf; };
  Cutter cutter(access, access, make_void, {.outer_leaf = void_leaf, .cuts_empty = true});
  return {square.level, cutter.run(square.level, square.id, area)};
}

Square SquareEditor::walled(Square square, const Bounds& area) {
  Access access{*this};
  const auto add_walls = [&](NodeId id, const Box& inside) {
    Leaf full;
    full.rows.fill(~std::uint32_t{0});
    Leaf walls = cells_within(full, inside);
    const Leaf interior = cells_within(full, inside.grown(-1));
    std::ranges::transform(walls.rows, interior.rows, walls.rows.begin(), std::bit_xor());
    return add(Children{id, add(walls), 0, void_leaf});
  };
  Cutter cutter(access, access, add_walls, {.cuts_empty = true});
  return {square.level, cutter.run(square.level, square.id, area)};
}

}  // namespace vivace::detail::engine::hashlife
