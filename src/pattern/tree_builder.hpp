#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "pattern/tree_writer.hpp"

namespace vivace::detail::inline pattern {

/// Gathers live cells, in any order, into a Quadtree. Cells may be added twice.
///
/// Coordinates are relative to an origin, which may be any distance away. Every call throws
/// LimitError rather than exceed the memory limit.
class TreeBuilder {
 public:
  /// What a leaf costs while a tree is built: itself, its map entries and its share of the nodes.
  static constexpr std::size_t bytes_per_leaf = 224;

  TreeBuilder(const Integer& origin_x, const Integer& origin_y, std::size_t limit_bytes);

  /// Bit i of `bits` is the cell (x + i, y).
  void add_bits(std::int64_t x, std::int64_t y, std::uint64_t bits);

  /// `length` cells from (x, y) eastwards. A run too long for the limit is refused at once.
  void add_run(std::int64_t x, std::int64_t y, std::int64_t length);

  /// A leaf with its top-left cell at (x, y).
  void add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf);

  [[nodiscard]] Quadtree finish() &&;

 private:
  using Place = std::pair<std::int64_t, std::int64_t>;
  using Layer = absl::flat_hash_map<Place, NodeId>;

  Leaf& leaf_at(Place place);
  [[nodiscard]] int root_level() const;
  [[nodiscard]] Layer parents(int east_bit, int south_bit, TreeWriter& writer);

  // A Place counts leaves from the leaf that holds the origin. The insets give the origin's
  // position within that leaf.
  std::int64_t inset_x_;
  std::int64_t inset_y_;
  Integer origin_column_;
  Integer origin_row_;
  std::size_t limit_bytes_;
  /// The leaves while they may still change. Number 0 is not used.
  PageArray<Leaf> open_leaves_{1};
  Layer layer_;
  Place recent_place_;
  NodeId recent_leaf_ = 0;
};

}  // namespace vivace::detail::inline pattern
