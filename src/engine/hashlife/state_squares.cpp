#include "engine/hashlife/state_squares.hpp"

#include <bit>
#include <cstring>

#include "pattern/states.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

// The states of a row of a leaf, as the bytes of a word.
std::uint64_t row_of_states(const std::uint32_t* leaf, int row) {
  const auto spread = [](std::uint64_t halves) {
    halves = (halves | halves << 16U) & 0x0000ffff0000ffff;
    halves = (halves | halves << 8U) & 0x00ff00ff00ff00ff;
    return (halves | halves << 4U) & 0x0f0f0f0f0f0f0f0f;
  };
  const std::uint32_t* bits = leaf + std::ptrdiff_t{state_scale} * row;
  return spread(bits[0]) | spread(bits[1]) << 4U;
}

}  // namespace

Leaf leaf_of_states(const std::uint8_t* first, std::ptrdiff_t stride) {
  const auto gather = [](std::uint64_t bytes) {
    bytes &= 0x0f0f0f0f0f0f0f0f;
    bytes = (bytes | bytes >> 4U) & 0x00ff00ff00ff00ff;
    bytes = (bytes | bytes >> 8U) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>(bytes | bytes >> 16U);
  };
  Leaf leaf;
  for (std::ptrdiff_t row = 0; row < cells_across; ++row) {
    std::uint64_t word = 0;
    std::memcpy(&word, first + row * stride, sizeof word);
    leaf.rows[state_scale * row] = gather(word);
    leaf.rows[state_scale * row + 1] = gather(word >> 4U);
  }
  return leaf;
}

std::uint32_t used_cells(const std::uint32_t* leaf, int row) {
  const std::uint32_t* rows = leaf + std::ptrdiff_t{state_scale} * row;
  std::uint32_t bits = rows[0] | rows[1] | rows[2] | rows[3];
  bits = (bits | bits >> 1U | bits >> 2U | bits >> 3U) & 0x11111111;
  bits = (bits | bits >> 3U) & 0x03030303;
  bits = (bits | bits >> 6U) & 0x000f000f;
  return (bits | bits >> 12U) & 0xffU;
}

Square square_of_states(const std::vector<Quadtree>& layers,
                        absl::FunctionRef<NodeId(const Leaf&)> add_leaf,
                        absl::FunctionRef<NodeId(const Children&)> add_node) {
  const auto node_at = [&](int x, int y, int half, const auto& child_at) {
    return add_node({child_at(x, y), child_at(x + half, y), child_at(x, y + half),
                     child_at(x + half, y + half)});
  };
  const auto of_leaf = [&](const StateLeaf& states) {
    const auto leaf_at = [&](int x, int y) {
      return add_leaf(leaf_of_states(
          reinterpret_cast<const std::uint8_t*>(&states) + std::ptrdiff_t{y} * leaf_side + x,
          leaf_side));
    };
    return node_at(0, 0, 2 * cells_across,
                   [&](int x, int y) { return node_at(x, y, cells_across, leaf_at); });
  };
  return {layers[0].level() + state_scale_log2,
          fold_states(layers, of_leaf,
                      [&](int /*level*/, const Children& children) { return add_node(children); })};
}

void read_states(const Leaf& leaf, int x, int y, StateLeaf& states) {
  for (int row = 0; row < cells_across; ++row) {
    const std::uint64_t word = row_of_states(leaf.rows.data(), row);
    std::memcpy(&states.rows[y + row][x], &word, sizeof word);
  }
}

std::uint64_t count_states(const Leaf& leaf) {
  std::uint64_t cells = 0;
  for (int row = 0; row < cells_across; ++row) {
    cells = cells << 8U | used_cells(leaf.rows.data(), row);
  }
  return std::popcount(cells);
}

}  // namespace vivace::detail::engine::hashlife
