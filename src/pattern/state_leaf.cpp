// These loops handle eight cells at a time, as the bytes of a word.
#include "pattern/state_leaf.hpp"

#include <cstring>

namespace vivace::detail::inline pattern {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t each_byte = 0x0101010101010101;

// 1 in each byte that is not 0.
std::uint64_t nonzero_bytes(std::uint64_t word) {
  constexpr std::uint64_t low = 0x7f * each_byte;
  return (((word & low) + low) | word) >> 7U & each_byte;
}

}  // namespace

void StateLeaf::add(int layer, const Leaf& bits) {
  for (int row = 0; row < leaf_side; ++row) {
    std::uint8_t* cells = rows[row].data();
    for (std::uint32_t rest = bits.rows[row]; rest != 0; rest >>= 8U, cells += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, cells, sizeof word);
      word += nonzero_bytes((rest & 0xffU) * each_byte & 0x8040201008040201)
              << std::max(layer - 1, 0);
      std::memcpy(cells, &word, sizeof word);
    }
  }
}

Leaf StateLeaf::layer(int layer) const {
  Leaf bits;
  for (int row = 0; row < leaf_side; ++row) {
    for (int column = 0; column < leaf_side; column += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &rows[row][column], sizeof word);
      const std::uint64_t live = nonzero_bytes(word);
      const std::uint64_t ones = layer == 0 ? live : (word - live) >> (layer - 1) & each_byte;
      bits.rows[row] |= static_cast<std::uint32_t>(ones * 0x0102040810204080 >> 56U) << column;
    }
  }
  return bits;
}

}  // namespace vivace::detail::inline pattern
