#include "pattern/cell_set.hpp"

#include <absl/container/flat_hash_set.h>

#include <tuple>
#include <vector>

#include "pattern/quadtree.hpp"
#include "pattern/raster.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

class TreeComparison {
 public:
  TreeComparison(const TreeNodes& first, const TreeNodes& second)
      : first_(first), second_(second) {}

  bool equal(int level, NodeId first, NodeId second) {
    if (first == 0 || second == 0) {
      return first == second;
    }
    if (level == leaf_level) {
      return first_.leaf(first) == second_.leaf(second);
    }
    // Any difference ends the comparison, so a pair that was seen before was equal.
    if (!seen_.emplace(level, first, second).second) {
      return true;
    }
    return std::ranges::equal(
        first_.children(level, first), second_.children(level, second),
        [this, level](NodeId left, NodeId right) { return equal(level - 1, left, right); });
  }

 private:
  const TreeNodes& first_;
  const TreeNodes& second_;
  absl::flat_hash_set<std::tuple<int, NodeId, NodeId>> seen_;
};

bool same_rows(const RowSource& first, const RowSource& second) {
  std::vector<std::uint64_t> first_row(first.row_words());
  std::vector<std::uint64_t> second_row(second.row_words());
  for (std::int64_t y = 0; y < first.height() && first_row == second_row; ++y) {
    first.read(y, 0, first_row);
    second.read(y, 0, second_row);
  }
  return first_row == second_row;
}

}  // namespace

const Integer& CellSet::population() const {
  std::call_once(counted_, [this] { population_ = count_cells(); });
  return population_;
}

const std::optional<Bounds>& CellSet::bounds() const {
  std::call_once(bounded_, [this] { bounds_ = find_bounds(); });
  return bounds_;
}

bool same_cells(const CellSet& first, const CellSet& second) {
  const auto* first_raster = dynamic_cast<const Raster*>(&first);
  const auto* second_raster = dynamic_cast<const Raster*>(&second);
  if (first_raster != nullptr && second_raster != nullptr && first.extent() == second.extent()) {
    return same_rows(*first_raster->rows(), *second_raster->rows());
  }
  const auto first_tree = first.tree(memory_limit());
  const auto second_tree = second.tree(memory_limit());
  return first_tree->level() == second_tree->level() &&
         TreeComparison(first_tree->nodes(), second_tree->nodes())
             .equal(first_tree->level(), first_tree->root(), second_tree->root());
}

std::uint64_t digest_of(const CellSet& cells) {
  const Bounds area = cells.extent().value_or(Bounds{});
  std::uint64_t digest = fold_bits(area.x.get_si(), area.y.get_si());
  cells.for_each_leaf(area, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    digest += fold_bits(hash_of(leaf) + x, y);
  });
  return digest;
}

void require_countable(const CellSet& cells, std::size_t memory_bytes) {
  if (dynamic_cast<const Raster*>(&cells) != nullptr) {
    require_memory(cells.leaf_count() * sizeof(Leaf), std::max(memory_bytes, memory_limit()),
                   "the pattern");
  }
}

void require_addressable(const Bounds& window) {
  if (window.width > max_span || window.height > max_span) {
    throw LimitError("the pattern is over 2^61 cells across, too wide to take cell by cell");
  }
}

}  // namespace vivace::detail
