// Pads, moves, crops and combines squares inside HashLife's store, between its steps. An edit takes
// time in proportion to the distinct squares that it changes.
//
// Coordinates count from the centre of a Square. In the pattern's own coordinates, that centre is
// the cell (0, `root_center_y`).
//
// During a step on a bounded grid, two special kinds of id can stand in the place of a leaf:
//   - `void_leaf` stands for cells that nobody needs. Any leaf that is computed from it is void
//     too, and costs nothing.
//   - A walled leaf is a node with the children {cells, walls, 0, void_leaf}. Both `cells` and
//     `walls` are leaves, and each cell that is set in `walls` stays dead.
#pragma once

#include <span>

#include "engine/hashlife/node_store.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::engine::hashlife {

constexpr NodeId void_leaf = leaf_flag;

constexpr bool is_plain_leaf(NodeId id) { return id == 0 || id > leaf_flag; }

/// The rectangle of a Square of this level.
Bounds area_of(int level);

class SquareEditor {
 public:
  /// A long edit polls `task`, and throws OutOfRoom once the store is larger than `most_bytes`.
  SquareEditor(NodeStore& store, Task& task, std::size_t most_bytes)
      : store_(store), task_(task), most_bytes_(most_bytes) {}

  [[nodiscard]] const NodeStore& store() const { return store_; }

  /// `padded` gives the same cells in a square of at least `level`. `shrunk` gives them in the
  /// smallest square that holds them.
  Square padded(Square square, int level);
  Square shrunk(Square square);

  /// The cells that are in just one of the two.
  Square toggled(Square first, Square second);

  /// Inverts a list of cells, and reorders the list. The cells must lie within `max_span` of the
  /// centre.
  Square toggled(Square square, std::span<Cell> cells);

  Square shifted(Square square, const Integer& east, const Integer& south);

  /// The cells in `area`, with no walls and no void.
  Square cropped(Square square, const Bounds& area);

  /// Makes void each leaf that lies outside `area` or on its edge.
  Square voided(Square square, const Bounds& area);

  /// Puts walls on the outermost cells of `area`. All live cells must lie inside those walls.
  Square walled(Square square, const Bounds& area);

 private:
  /// Adding this many squares takes about half a millisecond.
  static constexpr std::size_t squares_per_check = 4096;

  struct Access;

  NodeId add(const auto& square) {
    if (++added_ % squares_per_check == 0) {
      task_.poll();
      if (store_.bytes() > most_bytes_) {
        throw OutOfRoom();
      }
    }
    return store_.intern(square);
  }

  NodeId toggle_cells(int level, NodeId id, std::span<Cell> cells);

  NodeStore& store_;
  Task& task_;
  std::size_t most_bytes_;
  std::size_t added_ = 0;
};

}  // namespace vivace::detail::engine::hashlife
