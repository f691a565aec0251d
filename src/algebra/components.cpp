// Each leaf is flood-filled into pieces, and pieces that touch across the leaves' borders are
// joined. So are those that touch across a seam of the grid.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "algebra/operand.hpp"
#include "algebra/seams.hpp"
#include "pattern/tree_builder.hpp"
#include "support/disjoint_sets.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::algebra {
namespace {

// A leaf's entry in the map, and one piece in a vector that may be doubling.
constexpr std::size_t bytes_per_piece = 600;

// A Pattern, apart from its squares.
constexpr std::size_t bytes_per_component = 1000;

// A leaf's row and column, so that places sort in reading order.
using LeafPlace = std::pair<Integer, Integer>;

constexpr std::uint32_t spread(std::uint32_t cells) { return cells | cells << 1U | cells >> 1U; }

// Takes the cells that are connected to the first one out of `rest`.
Leaf take_piece(Leaf& rest) {
  const int top = std::countr_zero(rest.used_rows());
  Leaf piece;
  piece.rows[top] = rest.rows[top] & -rest.rows[top];
  for (Leaf before; before != piece;) {
    before = piece;
    for (int row = top; row < leaf_side; ++row) {
      const std::uint32_t near = piece.rows[std::max(row - 1, 0)] | piece.rows[row] |
                                 piece.rows[std::min(row + 1, leaf_side - 1)];
      piece.rows[row] = spread(near) & rest.rows[row];
    }
  }
  std::ranges::transform(rest.rows, piece.rows, rest.rows.begin(), std::bit_xor());
  return piece;
}

struct Piece {
  Piece(const Leaf& own, const LeafPlace& where) : cells(own), place(&where) {
    for (unsigned row = 0; row < leaf_side; ++row) {
      western |= (cells.rows[row] & 1U) << row;
      eastern |= (cells.rows[row] >> (leaf_side - 1)) << row;
    }
  }

  // `other` is in the leaf to the east, or in one of the three to the south.
  [[nodiscard]] bool touches(const Piece& other, Cell direction) const {
    if (direction.y == 0) {
      return (spread(eastern) & other.western) != 0;
    }
    const std::uint64_t last = std::uint64_t{cells.rows.back()} << 1U;
    const std::uint64_t reach = last | last << 1U | last >> 1U;  // From column -1 to 32.
    const std::uint64_t first = other.cells.rows.front();
    return (reach & (direction.x < 0 ? first >> (leaf_side - 1)
                                     : first << (1 + leaf_side * direction.x))) != 0;
  }

  // Its y and x, within the tree's own rows.
  [[nodiscard]] std::pair<Integer, Integer> first_cell() const {
    const int row = std::countr_zero(cells.used_rows());
    return {place->first * leaf_side + row,
            place->second * leaf_side + std::countr_zero(cells.rows[row])};
  }

  Leaf cells;
  const LeafPlace* place;
  // Its cells in the leaf's first and last column.
  std::uint32_t western = 0;
  std::uint32_t eastern = 0;
};

class Pieces {
 public:
  Pieces(const Quadtree& tree, Task& task) : task_(task) {
    require_memory(tree.leaf_count() * bytes_per_piece, task.limit_bytes(),
                   "the list of components");
    tree.for_each_far_leaf([&](const Integer& column, const Integer& row, const Leaf& leaf) {
      auto& [place, range] = *leaves_.try_emplace({row, column}).first;
      range.first = std::ssize(pieces_);
      for (Leaf rest = leaf; !rest.empty();) {
        task.hold(bytes_per_piece);
        pieces_.emplace_back(take_piece(rest), place);
      }
      range.end = std::ssize(pieces_);
    });
  }

  // The pieces of each component.
  [[nodiscard]] std::vector<std::vector<const Piece*>> groups(const Topology& grid) const {
    DisjointSets sets(pieces_.size());
    for (const auto& [place, range] : leaves_) {
      task_.check(0);
      for (const Cell direction : {Cell{1, 0}, Cell{-1, 1}, Cell{0, 1}, Cell{1, 1}}) {
        const auto next = leaves_.find({place.first + direction.y, place.second + direction.x});
        if (next != leaves_.end()) {
          join(range, next->second, direction, sets);
        }
      }
      if (has_seams(grid) && meets_edge(place, grid)) {
        join_across_seams(range, grid, sets);
      }
    }
    std::vector<std::vector<const Piece*>> groups;
    const Piece* piece = pieces_.data();
    for (const std::size_t label : sets.labels()) {
      groups.resize(std::max(groups.size(), label + 1));
      groups[label].push_back(piece++);
    }
    return groups;
  }

 private:
  struct Range {
    int first = 0;
    int end = 0;
  };

  void join(Range own, Range other, Cell direction, DisjointSets& sets) const {
    for (int first = own.first; first < own.end; ++first) {
      for (int second = other.first; second < other.end; ++second) {
        if (pieces_[first].touches(pieces_[second], direction)) {
          sets.join(first, second);
        }
      }
    }
  }

  static bool meets_edge(const LeafPlace& place, const Topology& grid) {
    return !lies_within({place.second * leaf_side - 1, place.first * leaf_side + root_center_y - 1,
                         leaf_side + 2, leaf_side + 2},
                        grid);
  }

  void join_across_seams(Range own, const Topology& grid, DisjointSets& sets) const {
    const auto& [row, column] = *pieces_[own.first].place;
    const Integer west = column * leaf_side;
    const Integer north = row * leaf_side + root_center_y;
    // Along a tube a coordinate may not fit in 64 bits, and plays no part.
    const Cell corner{grid.width() == 0 ? 0 : to_int64(west),
                      grid.height() == 0 ? 0 : to_int64(north)};
    for (int piece = own.first; piece < own.end; ++piece) {
      pieces_[piece].cells.for_each_cell([&](int x, int y) {
        for (int around = 0; around < 9; ++around) {
          const Cell place{corner.x + x + around % 3 - 1, corner.y + y + around / 3 - 1};
          const Cell seen = grid.resolve(place).value_or(place);
          if (seen != place) {
            sets.join(
                piece,
                piece_at(west + (seen.x - corner.x), north + (seen.y - corner.y)).value_or(piece));
          }
        }
      });
    }
  }

  [[nodiscard]] std::optional<int> piece_at(const Integer& x, const Integer& y) const {
    const Integer tree_y = y - root_center_y;
    const auto leaf = leaves_.find({shift_down(tree_y, leaf_level), shift_down(x, leaf_level)});
    const Range range = leaf == leaves_.end() ? Range() : leaf->second;
    const std::uint32_t bit = 1U << static_cast<unsigned>(floor_modulo(x, leaf_side));
    for (int piece = range.first; piece < range.end; ++piece) {
      if ((pieces_[piece].cells.rows[floor_modulo(tree_y, leaf_side)] & bit) != 0) {
        return piece;
      }
    }
    return std::nullopt;
  }

  Task& task_;
  std::map<LeafPlace, Range> leaves_;
  std::vector<Piece> pieces_;
};

Quadtree tree_of_pieces(std::span<const Piece* const> pieces, const Task& task) {
  const auto& [row, column] = *pieces.front()->place;
  TreeBuilder builder(column * leaf_side, row * leaf_side + root_center_y, task.limit_bytes());
  for (const Piece* piece : pieces) {
    builder.add_leaf(to_int64(piece->place->second - column) * leaf_side,
                     to_int64(piece->place->first - row) * leaf_side, piece->cells);
  }
  return std::move(builder).finish();
}

}  // namespace
}  // namespace detail::algebra

std::vector<Pattern> Pattern::components(const AlgebraOptions& options,
                                         const Control& control) const {
  using namespace detail;
  using namespace detail::algebra;
  compute_marks(control);
  Task task(control, {.memory_bytes = options.memory_bytes});
  const Pieces pieces(operand(without_marks(*this), task), task);
  const auto groups = pieces.groups(topology());
  task.hold(groups.size() * bytes_per_component);
  std::map<std::pair<Integer, Integer>, Pattern> by_first_cell;
  for (const auto& group : groups) {
    const Quadtree tree = tree_of_pieces(group, task);
    task.set_share_done(static_cast<double>(by_first_cell.size()) / groups.size());
    const CellSet cells = data_->cells.planes().empty()
                              ? CellSet(tree)
                              : combined(data_->cells, CellSet(tree), Operation::bit_and, task);
    task.hold(tree.bytes() * (1 + cells.planes().size()));
    by_first_cell.emplace(
        std::ranges::min(group, {}, &Piece::first_cell)->first_cell(),
        PatternAccess::make(
            {.cells = cells, .rule = rule(), .topology = topology(), .generation = generation()}));
  }
  std::vector<Pattern> components;
  components.reserve(by_first_cell.size());
  for (const auto& [cell, component] : by_first_cell) {
    components.push_back(component);
  }
  return components;
}

}  // namespace vivace
