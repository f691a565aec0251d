#include "pattern/tree_builder.hpp"

#include <algorithm>
#include <functional>

#include "support/memory.hpp"

namespace vivace::detail {

TreeBuilder::TreeBuilder(const Integer& origin_x, const Integer& origin_y, std::size_t limit_bytes)
    : inset_x_(floor_modulo(origin_x, leaf_side)),
      inset_y_(floor_modulo(origin_y - root_center_y, leaf_side)),
      origin_column_(shift_down(origin_x, leaf_level)),
      origin_row_(shift_down(origin_y - root_center_y, leaf_level)),
      limit_bytes_(limit_bytes) {}

// The caller must set a cell in the leaf, since only leaf 0 may be empty.
Leaf& TreeBuilder::leaf_at(Place place) {
  if (recent_leaf_ == 0 || place != recent_place_) {
    NodeId& id = layer_[place];
    if (id == 0) {
      if (layer_.size() * bytes_per_leaf > limit_bytes_) {
        throw_out_of_memory(limit_bytes_);
      }
      id = nodes_.add_leaf(Leaf{{1}});
      nodes_.leaf(id).rows[0] = 0;
    }
    recent_place_ = place;
    recent_leaf_ = id;
  }
  return nodes_.leaf(recent_leaf_);
}

void TreeBuilder::add_bits(std::int64_t x, std::int64_t y, std::uint64_t bits) {
  // Splitting before adding the inset keeps the largest coordinates from overflowing.
  const std::int64_t east = (x & (leaf_side - 1)) + inset_x_;
  const std::int64_t south = (y & (leaf_side - 1)) + inset_y_;
  Place place{(x >> leaf_level) + east / leaf_side, (y >> leaf_level) + south / leaf_side};
  for (std::int64_t shift = east % leaf_side; bits != 0; shift = 0, ++place.first) {
    if (const auto part = static_cast<std::uint32_t>(bits << shift); part != 0) {
      leaf_at(place).rows[south % leaf_side] |= part;
    }
    bits >>= leaf_side - shift;
  }
}

void TreeBuilder::add_run(std::int64_t x, std::int64_t y, std::int64_t length) {
  if (static_cast<std::size_t>(length / leaf_side) > limit_bytes_ / bytes_per_leaf) {
    throw_out_of_memory(limit_bytes_);
  }
  for (std::int64_t done = 0; done < length; done += 64) {
    add_bits(x + done, y, low_bits(length - done));
  }
}

void TreeBuilder::add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf) {
  if (inset_x_ == 0 && inset_y_ == 0 && x % leaf_side == 0 && y % leaf_side == 0 && !leaf.empty()) {
    Leaf& target = leaf_at({x / leaf_side, y / leaf_side});
    std::ranges::transform(target.rows, leaf.rows, target.rows.begin(), std::bit_or());
    return;
  }
  // A western and an eastern pass, so that successive rows fall in the most recent leaf.
  const auto western = static_cast<std::uint32_t>(
      low_bits(leaf_side - ((x & (leaf_side - 1)) + inset_x_) % leaf_side));
  for (const std::uint32_t columns : {western, ~western}) {
    for (int row = 0; row < leaf_side && columns != 0; ++row) {
      add_bits(x, y + row, leaf.rows[row] & columns);
    }
  }
}

int TreeBuilder::root_level() const {
  Place least = layer_.begin()->first;
  Place most = least;
  for (const auto& [place, id] : layer_) {
    least = {std::min(least.first, place.first), std::min(least.second, place.second)};
    most = {std::max(most.first, place.first), std::max(most.second, place.second)};
  }
  int bits = 0;
  for (const Place& corner : {least, most}) {
    bits = std::max(
        {bits, bit_length(origin_column_ + corner.first), bit_length(origin_row_ + corner.second)});
  }
  return min_root_level + bits;
}

// Joins the nodes of `layer_` into nodes of `level`. The bits say in which quarter of its parent
// the origin's node lies.
TreeBuilder::Layer TreeBuilder::parents(int level, int east_bit, int south_bit) {
  absl::flat_hash_map<Place, Children> families;
  for (const auto& [place, id] : layer_) {
    const std::int64_t column = place.first + east_bit;
    const std::int64_t row = place.second + south_bit;
    families[{column >> 1, row >> 1}][2 * (row & 1) + (column & 1)] = id;
  }
  layer_ = Layer();
  Layer joined(families.size());
  for (const auto& [place, children] : families) {
    joined.emplace(place, nodes_.add_node(level, children));
  }
  // Scattered cells need a chain of nodes each, which `bytes_per_leaf` does not cover.
  if (nodes_.bytes() > limit_bytes_) {
    throw_out_of_memory(limit_bytes_);
  }
  return joined;
}

std::shared_ptr<const Quadtree> TreeBuilder::finish() && {
  if (layer_.empty()) {
    return std::make_shared<const Quadtree>();
  }
  const int top = root_level();
  const Integer column = origin_column_ + power_of_two(top - min_root_level);
  const Integer row = origin_row_ + power_of_two(top - min_root_level);
  for (int bit = 0; bit < top - leaf_level; ++bit) {
    layer_ = parents(min_root_level + bit, bit_of(column, bit), bit_of(row, bit));
  }
  return std::make_shared<const Quadtree>(std::move(nodes_), top, layer_.begin()->second);
}

std::shared_ptr<const Quadtree> rebuild(const CellSet& cells, const Integer& east,
                                        const Integer& south, std::size_t limit_bytes) {
  const Bounds window = cells.extent().value_or(Bounds{});
  require_memory(cells.leaf_count() * TreeBuilder::bytes_per_leaf, limit_bytes, "the pattern");
  TreeBuilder builder(window.x + east, window.y + south, limit_bytes);
  cells.for_each_leaf(window, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
    builder.add_leaf(x, y, leaf);
  });
  return std::move(builder).finish();
}

}  // namespace vivace::detail
