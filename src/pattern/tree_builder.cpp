#include "pattern/tree_builder.hpp"

#include <algorithm>
#include <functional>

#include "support/memory.hpp"

namespace vivace::detail::inline pattern {

TreeBuilder::TreeBuilder(const Integer& origin_x, const Integer& origin_y, std::size_t limit_bytes)
    : inset_x_(floor_modulo(origin_x, leaf_side)),
      inset_y_(floor_modulo(origin_y - root_center_y, leaf_side)),
      origin_column_(shift_down(origin_x, leaf_level)),
      origin_row_(shift_down(origin_y - root_center_y, leaf_level)),
      limit_bytes_(std::min(limit_bytes, bytes_per_leaf * (leaf_flag - 2))) {}

Leaf& TreeBuilder::leaf_at(Place place) {
  if (recent_leaf_ == 0 || place != recent_place_) {
    NodeId& id = layer_[place];
    if (id == 0) {
      if (layer_.size() * bytes_per_leaf > limit_bytes_) {
        throw_out_of_memory(limit_bytes_);
      }
      open_leaves_.push_back({});
      id = static_cast<NodeId>(open_leaves_.size() - 1);
    }
    recent_place_ = place;
    recent_leaf_ = id;
  }
  return open_leaves_[recent_leaf_];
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
  if (static_cast<std::uint64_t>(length / leaf_side) > limit_bytes_ / bytes_per_leaf) {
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
  // The cells straddle two columns of leaves. Taking the western part first, and then the eastern,
  // keeps successive rows in the leaf that `leaf_at` has cached.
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

// Joins the squares of `layer_` into squares of the next level. `east_bit` and `south_bit` say
// which quarter of its parent the square with the origin is.
TreeBuilder::Layer TreeBuilder::parents(int east_bit, int south_bit, TreeWriter& writer) {
  absl::flat_hash_map<Place, Children> children_by_parent;
  for (const auto& [place, id] : layer_) {
    const std::int64_t column = place.first + east_bit;
    const std::int64_t row = place.second + south_bit;
    children_by_parent[{column >> 1, row >> 1}][2 * (row & 1) + (column & 1)] = id;
  }
  layer_ = Layer();
  Layer joined(children_by_parent.size());
  for (const auto& [place, children] : children_by_parent) {
    joined.emplace(place, writer.add(children));
  }
  return joined;
}

Quadtree TreeBuilder::finish() && {
  if (layer_.empty()) {
    return {};
  }
  // Scattered cells need a chain of nodes each, which `bytes_per_leaf` does not cover.
  Task task(limit_bytes_);
  TreeWriter writer(task);
  const std::vector<NodeId> ids = writer.adopt(std::move(open_leaves_));
  for (auto& [place, id] : layer_) {
    id = ids[id];
  }
  const int top = root_level();
  require_tree_level(top - 1);  // The writer finds the least level, which may be one lower.
  const Integer column = origin_column_ + power_of_two(top - min_root_level);
  const Integer row = origin_row_ + power_of_two(top - min_root_level);
  for (int bit = 0; bit < top - leaf_level; ++bit) {
    layer_ = parents(bit_of(column, bit), bit_of(row, bit), writer);
  }
  return writer.finish(top, writer.squares().children(layer_.begin()->second));
}

}  // namespace vivace::detail::inline pattern
