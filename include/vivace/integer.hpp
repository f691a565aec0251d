// Integers of any size, and the only place that converts them to and from machine integers.
#pragma once

#include <gmpxx.h>

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace vivace {
namespace detail {

// GMP's classes know `long`, but not `long long`. On macOS and Windows `std::int64_t` is the
// latter, and on Windows a `long` has only 32 bits.
inline constexpr bool gmp_takes_int64 = std::same_as<std::int64_t, long>;

template <class Number>
concept Unknown64 =
    !gmp_takes_int64 && (std::same_as<Number, std::int64_t> || std::same_as<Number, std::uint64_t>);

/// An `mpz_class` that can be made from those types too.
class WideInteger : public mpz_class {
 public:
  using mpz_class::mpz_class;

  WideInteger() = default;
  WideInteger(const mpz_class& value) : mpz_class(value) {}
  WideInteger(mpz_class&& value) noexcept : mpz_class(std::move(value)) {}

  template <Unknown64 Number>
  WideInteger(Number value) {
    const bool is_negative = std::cmp_less(value, 0);
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t magnitude = is_negative ? 0 - bits : bits;
    if (std::in_range<unsigned long>(magnitude)) {
      mpz_set_ui(get_mpz_t(), static_cast<unsigned long>(magnitude));
    } else {
      mpz_import(get_mpz_t(), 1, 1, sizeof(magnitude), 0, 0, &magnitude);
    }
    if (is_negative) {
      mpz_neg(get_mpz_t(), get_mpz_t());
    }
  }
};

}  // namespace detail

/// An integer of any size, for generations, populations and bounds. It is GMP's `mpz_class`, and
/// on every system it mixes freely with `std::int64_t` and `std::uint64_t`.
using Integer = std::conditional_t<detail::gmp_takes_int64, mpz_class, detail::WideInteger>;

/// The lowest 64 bits, as a cast between machine integers would keep.
[[nodiscard]] inline std::uint64_t to_uint64(const mpz_class& value) noexcept {
  std::uint64_t magnitude = 0;
  for (int limb = 0; limb * GMP_NUMB_BITS < 64; ++limb) {
    magnitude |= std::uint64_t{mpz_getlimbn(value.get_mpz_t(), limb)} << (limb * GMP_NUMB_BITS);
  }
  return sgn(value) < 0 ? 0 - magnitude : magnitude;
}

[[nodiscard]] inline std::int64_t to_int64(const mpz_class& value) noexcept {
  return static_cast<std::int64_t>(to_uint64(value));
}

/// Whether `to_int64` gives the whole value.
[[nodiscard]] inline bool fits_int64(const mpz_class& value) noexcept {
  return mpz_size(value.get_mpz_t()) * GMP_NUMB_BITS <= 64 &&
         (to_int64(value) < 0) == (sgn(value) < 0);
}

}  // namespace vivace

// GMP's types are in the global namespace, so their operators must be too. On Linux these match
// nothing. A number that fits in a `long` is passed as one, which allocates no memory.
// NOLINTBEGIN(bugprone-macro-parentheses): `Result` is a type.
#define VIVACE_MIXED_OPERATOR(Result, op)                                        \
  template <class Expression, vivace::detail::Unknown64 Number>                  \
  Result operator op(const __gmp_expr<mpz_t, Expression>& left, Number right) {  \
    return std::in_range<long>(right) ? Result(left op static_cast<long>(right)) \
                                      : Result(left op vivace::Integer(right));  \
  }                                                                              \
  template <class Expression, vivace::detail::Unknown64 Number>                  \
  Result operator op(Number left, const __gmp_expr<mpz_t, Expression>& right) {  \
    return std::in_range<long>(left) ? Result(static_cast<long>(left) op right)  \
                                     : Result(vivace::Integer(left) op right);   \
  }
#define VIVACE_MIXED_ARITHMETIC(op)                                          \
  VIVACE_MIXED_OPERATOR(vivace::Integer, op)                                 \
  template <vivace::detail::Unknown64 Number>                                \
  mpz_class& operator op##=(mpz_class & left, Number right) {                \
    return std::in_range<long>(right) ? left op## = static_cast<long>(right) \
                                      : left op## = vivace::Integer(right);  \
  }
// NOLINTEND(bugprone-macro-parentheses)

VIVACE_MIXED_ARITHMETIC(+)
VIVACE_MIXED_ARITHMETIC(-)
VIVACE_MIXED_ARITHMETIC(*)
VIVACE_MIXED_ARITHMETIC(/)
VIVACE_MIXED_ARITHMETIC(%)
VIVACE_MIXED_ARITHMETIC(&)
VIVACE_MIXED_ARITHMETIC(|)
VIVACE_MIXED_ARITHMETIC(^)
VIVACE_MIXED_OPERATOR(bool, ==)
VIVACE_MIXED_OPERATOR(bool, !=)
VIVACE_MIXED_OPERATOR(bool, <)
VIVACE_MIXED_OPERATOR(bool, <=)
VIVACE_MIXED_OPERATOR(bool, >)
VIVACE_MIXED_OPERATOR(bool, >=)

#undef VIVACE_MIXED_ARITHMETIC
#undef VIVACE_MIXED_OPERATOR
