#include "pattern/soup.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vivace::detail::inline pattern {
namespace {

constexpr int density_bits = 32;
constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

}  // namespace

SoupRows::SoupRows(const Soup& soup)
    : RowSource(soup.width, soup.height), key_(mix_bits(soup.seed + golden_ratio)) {
  if (std::min(soup.width, soup.height) < 1 ||
      std::max(soup.width, soup.height) > Topology::max_side) {
    throw InputError(fmt::format("a soup's sides are from 1 to {}, not {} x {}", Topology::max_side,
                                 soup.width, soup.height));
  }
  if (std::isnan(soup.density) || soup.density < 0 || soup.density > 1) {
    throw InputError(fmt::format("a soup's density is from 0 to 1, not {}", soup.density));
  }
  threshold_ = static_cast<std::uint64_t>(std::llround(std::ldexp(soup.density, density_bits)));
}

void SoupRows::fill(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const {
  // The counter of random numbers has 31 bits for the row, 27 for the word and 5 for the draw.
  auto counter = static_cast<std::uint64_t>((y << 32) + first_word * density_bits);
  for (std::uint64_t& word : words) {
    word = word_at(counter);
    counter += density_bits;
  }
}

// Each of the 64 cells has a uniform random number, and is alive if the number is below the
// threshold. One draw gives the next bit of all 64 numbers, from the top bit down, and drawing
// stops once every comparison is decided. Density 0.5 takes one draw, and most others about seven.
std::uint64_t SoupRows::word_at(std::uint64_t counter) const {
  if (threshold_ >> density_bits != 0) {
    return ~std::uint64_t{0};
  }
  std::uint64_t alive = 0;
  std::uint64_t undecided = ~std::uint64_t{0};
  for (std::uint64_t rest = threshold_ << density_bits; rest != 0 && undecided != 0; rest <<= 1U) {
    const std::uint64_t draw = mix_bits(key_ + golden_ratio * counter++);
    if (rest >> 63U != 0) {
      alive |= undecided & ~draw;
      undecided &= draw;
    } else {
      undecided &= ~draw;
    }
  }
  return alive;
}

}  // namespace vivace::detail::inline pattern
