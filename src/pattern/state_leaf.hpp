#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "pattern/leaf.hpp"

namespace vivace::detail::inline pattern {

/// The layers of a pattern are its live cells, and then a plane for each bit of (state - 1).
constexpr int max_layers = 9;

constexpr int layers_for(int states) {
  return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(states - 2)));
}

/// 32 x 32 cells at a byte each. The parts of the library pass states to each other in this unit.
struct alignas(64) StateLeaf {
  std::array<std::array<std::uint8_t, leaf_side>, leaf_side> rows{};

  /// Adds one layer's bits to the states. Each layer may be added once.
  void add(int layer, const Leaf& bits);

  [[nodiscard]] Leaf layer(int layer) const;
};

/// As a LeafVisitor.
using StateLeafVisitor = absl::FunctionRef<void(std::int64_t x, std::int64_t y, const StateLeaf&)>;

}  // namespace vivace::detail::inline pattern
