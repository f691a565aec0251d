#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "pattern/leaf.hpp"

namespace vivace::detail {

/// A pattern's layers are its live cells, and then a plane for each bit of their states less one.
constexpr int max_layers = 9;

constexpr int layers_for(int states) {
  return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(states - 2)));
}

/// 32 x 32 cells at a byte each, the unit in which the parts exchange states.
struct alignas(64) StateLeaf {
  std::array<std::array<std::uint8_t, leaf_side>, leaf_side> rows{};

  /// Adds this layer of the same cells, to those before it.
  void add(int layer, const Leaf& bits);

  [[nodiscard]] Leaf layer(int layer) const;
};

/// As a LeafVisitor.
using StateLeafVisitor = absl::FunctionRef<void(std::int64_t x, std::int64_t y, const StateLeaf&)>;

}  // namespace vivace::detail
