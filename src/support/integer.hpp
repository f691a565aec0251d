#pragma once

#include <absl/numeric/int128.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "support/os/processor.hpp"
#include "vivace/error.hpp"
#include "vivace/integer.hpp"

namespace vivace::detail::inline support {

inline Integer power_of_two(int exponent) {
  return Integer(1) << static_cast<mp_bitcnt_t>(exponent);
}

/// Division by 2^exponent, rounding down.
inline Integer shift_down(const Integer& value, int exponent) {
  return value >> static_cast<mp_bitcnt_t>(exponent);
}

/// A bit of the two's complement form.
inline int bit_of(const Integer& value, int index) {
  return mpz_tstbit(value.get_mpz_t(), static_cast<mp_bitcnt_t>(index));
}

/// The bits needed for the magnitude; 1 for zero.
inline int bit_length(const Integer& value) {
  return static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

/// The remainder from 0 to `divisor - 1`, also for negative values.
inline std::int64_t floor_modulo(const Integer& value, std::uint64_t divisor) {
  if (std::in_range<unsigned long>(divisor)) {
    return static_cast<std::int64_t>(mpz_fdiv_ui(value.get_mpz_t(), divisor));
  }
  return to_int64((value % divisor + divisor) % divisor);
}

constexpr std::int64_t floor_modulo(std::int64_t value, std::int64_t divisor) {
  return (value % divisor + divisor) % divisor;
}

constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t ceil_divide(std::int64_t value, std::int64_t divisor) {
  return (value + divisor - 1) / divisor;
}

/// The smaller of a count that is not negative and `most`.
inline std::int64_t at_most(const Integer& count, std::int64_t most) {
  return count < most ? to_int64(count) : most;
}

/// The count as a double, capped at 2^500 so that two estimates can be multiplied without overflow.
inline double approximate(const Integer& count) {
  return bit_length(count) > 500 ? 0x1p500 : count.get_d();
}

/// For messages: the digits if the count fits in 64 bits, and otherwise text such as `over 2^70`.
inline std::string describe_count(const Integer& count) {
  return bit_length(count) <= 64 ? count.get_str()
                                 : "over 2^" + std::to_string(bit_length(count - 1) - 1);
}

/// A word with its lowest `count` bits set; counts outside 0 to 64 are clamped.
constexpr std::uint64_t low_bits(std::int64_t count) {
  return count >= 64 ? ~std::uint64_t{0}
                     : (std::uint64_t{1} << std::max<std::int64_t>(count, 0)) - 1;
}

/// A system's own GMP picks the processor's population count instruction at run time.
inline std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  const auto limbs = static_cast<mp_size_t>(words.size_bytes() / sizeof(mp_limb_t));
  return limbs == 0 ? 0 : mpn_popcount(reinterpret_cast<const mp_limb_t*>(words.data()), limbs);
}

/// The finaliser of SplitMix64 (Steele, Lea and Flood): a bijection that scatters every bit.
constexpr std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
  return value ^ (value >> 31U);
}

/// One wide multiplication mixes two words well enough for a table.
inline std::uint64_t fold_bits(std::uint64_t first, std::uint64_t second) {
  if constexpr (!os::has_wide_multiply) {
    return mix_bits(first + std::rotl(second * 0x9e3779b97f4a7c15, 32));
  }
  const absl::uint128 product =
      absl::uint128(first ^ 0x9e3779b97f4a7c15) * (second ^ 0xbf58476d1ce4e5b9);
  return absl::Uint128High64(product) ^ absl::Uint128Low64(product);
}

/// Throws InputError for a negative count.
void require_forwards(const auto& generations) {
  if (generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
}

}  // namespace vivace::detail::inline support
