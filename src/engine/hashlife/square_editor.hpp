// Changes to whole squares inside HashLife's store, between its steps. Each costs about as much as
// the distinct squares that it changes.
//
// Coordinates count from the centre of a Square, which is the cell (0, `root_center_y`).
//
// Two kinds of id can stand in the place of a leaf, for the length of a step:
//   - `void_leaf`, whose cells nobody needs. Whatever depends on it is void too, and costs nothing.
//   - a walled leaf: a node with the children {cells, walls, 0, void_leaf}. Its walls stay dead.
#pragma once

#include <span>

#include "engine/hashlife/node_store.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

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

  /// The same cells in a square of at least that level; and in the least square that holds them.
  Square padded(Square square, int level);
  Square shrunk(Square square);

  /// The cells that are in just one of the two.
  Square flipped(Square first, Square second);

  /// The same for a list of cells, which it reorders. They lie within `max_span` of the centre.
  Square flipped(Square square, std::span<Cell> cells);

  Square shifted(Square square, const Integer& east, const Integer& south);

  /// The cells in `area`, with no walls and no void.
  Square cropped(Square square, const Bounds& area);

  /// Makes void each leaf that is not wholly in `area`.
  Square voided(Square square, const Bounds& area);

  /// Puts walls on the outermost cells of `area`, which holds all the live ones inside them.
  Square walled(Square square, const Bounds& area);

 private:
  /// Adding this many squares takes about half a millisecond.
  static constexpr std::size_t squares_per_check = 4096;

  class Cutter;
  class Shifter;
  class Flipper;

  NodeId add(const auto& square) {
    if (++added_ % squares_per_check == 0) {
      task_.poll();
      if (store_.bytes() > most_bytes_) {
        throw OutOfRoom();
      }
    }
    return store_.intern(square);
  }

  NodeId flip_cells(int level, NodeId id, std::span<Cell> cells);

  NodeStore& store_;
  Task& task_;
  std::size_t most_bytes_;
  std::size_t added_ = 0;
};

}  // namespace vivace::detail
