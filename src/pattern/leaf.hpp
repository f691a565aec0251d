#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <bit>
#include <cstdint>

#include "support/integer.hpp"

namespace vivace::detail::inline pattern {

constexpr int leaf_level = 5;
constexpr int leaf_side = 1 << leaf_level;

/// 32 x 32 cells. The parts of the library pass cells to each other in this unit.
/// Bit c of `rows[r]` is the cell c columns east of the corner and r rows south of it.
struct alignas(64) Leaf {
  std::array<std::uint32_t, leaf_side> rows{};

  [[nodiscard]] bool empty() const { return used_columns() == 0; }

  /// Bit c is set if column c has a live cell.
  [[nodiscard]] std::uint32_t used_columns() const {
    std::uint32_t used = 0;
    for (const std::uint32_t row : rows) {
      used |= row;
    }
    return used;
  }

  /// Bit r is set if row r has a live cell.
  [[nodiscard]] std::uint32_t used_rows() const {
    std::uint32_t used = 0;
    for (unsigned row = 0; row < leaf_side; ++row) {
      used |= (rows[row] != 0 ? 1U : 0U) << row;
    }
    return used;
  }

  [[nodiscard]] std::uint64_t population() const {
    return count_bits(std::bit_cast<std::array<std::uint64_t, leaf_side / 2>>(rows));
  }

  /// Calls `visit(column, row)` for each live cell, in reading order.
  void for_each_cell(auto&& visit) const {
    for (int row = 0; row < leaf_side; ++row) {
      for (std::uint32_t bits = rows[row]; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits), row);
      }
    }
  }

  /// The loop has no early exit, so that it compiles to a few vector instructions.
  friend bool operator==(const Leaf& left, const Leaf& right) {
    std::uint32_t difference = 0;
    for (int row = 0; row < leaf_side; ++row) {
      difference |= left.rows[row] ^ right.rows[row];
    }
    return difference == 0;
  }
};

static_assert(sizeof(Leaf) == 128);

/// Takes a leaf, and its top-left cell relative to the top-left cell of a window.
using LeafVisitor = absl::FunctionRef<void(std::int64_t x, std::int64_t y, const Leaf& leaf)>;

inline std::uint64_t hash_of(const Leaf& leaf) {
  const auto words = std::bit_cast<std::array<std::uint64_t, leaf_side / 2>>(leaf.rows);
  std::uint64_t sum = 0;
  for (std::size_t pair = 0; pair < words.size() / 2; ++pair) {
    sum += fold_bits(words[2 * pair] + mix_bits(pair), words[2 * pair + 1]);
  }
  return mix_bits(sum);
}

}  // namespace vivace::detail::inline pattern
