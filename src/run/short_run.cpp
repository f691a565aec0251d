#include "run/short_run.hpp"

#include "engine/tiles/bitboard.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"

namespace vivace::detail::run {
namespace {

using engine::tiles::Bitboard;

// A glider stays on the board for this long, so no ships need to be lifted.
constexpr int most_generations = 512;

// The pattern lies in the square of this level about the origin.
constexpr int highest_level = 8;
constexpr int reach = 1 << (highest_level - 1);

bool add_square(const Quadtree& tree, int level, NodeId id, Cell corner, Bitboard& board) {
  if (id == 0) {
    return true;
  }
  if (level == leaf_level) {
    return board.add_leaf(corner, tree.leaf(id));
  }
  const std::int64_t half = std::int64_t{1} << (level - 1);
  const Children children = tree.children(id);
  for (int index = 0; index < 4; ++index) {
    if (!add_square(tree, level - 1, children[index],
                    {corner.x + index % 2 * half, corner.y + index / 2 * half}, board)) {
      return false;
    }
  }
  return true;
}

bool add_cells(const CellSet& cells, Bitboard& board) {
  return cells.visit(
      [&](const Quadtree& tree) {
        const std::int64_t half = std::int64_t{1} << (std::min(tree.level(), highest_level) - 1);
        return tree.level() <= highest_level &&
               add_square(tree, tree.level(), tree.root(), {-half, root_center_y - half}, board);
      },
      [&](const Raster& /*raster*/) {
        const std::optional<Bounds> area = cells.extent();
        if (!area || abs(area->x) > reach || abs(area->y) > reach || area->width > reach ||
            area->height > reach) {
          return false;
        }
        const Cell corner{to_int64(area->x), to_int64(area->y)};
        bool fits = true;
        cells.for_each_leaf(*area, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
          fits = fits && board.add_leaf({corner.x + x, corner.y + y}, leaf);
        });
        return fits;
      });
}

}  // namespace

std::optional<Pattern> evolve_if_short(const Pattern& pattern, const Integer& generations) {
  const PatternData& start = PatternAccess::data(pattern);
  if (generations < 1 || generations > most_generations || start.topology != Topology() ||
      !is_two_state(start.rule) || traits_of(start.rule).fills_empty_space) {
    return std::nullopt;
  }
  Bitboard board(kernel::CompiledRule(start.rule), false);
  if (!add_cells(start.cells, board)) {
    return std::nullopt;
  }
  const auto count = static_cast<int>(to_int64(generations));
  if (board.advance(bit_of(start.generation, 0), count) < count) {
    return std::nullopt;
  }
  PatternData end = start;
  end.cells = board.cells();
  end.has_margins = margins_of(end).has_value();
  end.generation += generations;
  return PatternAccess::make(std::move(end));
}

}  // namespace vivace::detail::run
