// Where GMP does not take 64-bit integers itself, these test what Vivace adds to it.
#include "support/integer.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>

namespace vivace::testing {
namespace {

constexpr std::array<std::int64_t, 10> around_each_limit{0,
                                                         1,
                                                         -1,
                                                         INT32_MAX,
                                                         INT32_MIN,
                                                         INT32_MAX + 1LL,
                                                         UINT32_MAX + 1LL,
                                                         -(1LL << 40) - 3,
                                                         INT64_MAX,
                                                         INT64_MIN};

TEST(Integers, ComeBackFromAll64Bits) {
  for (const std::int64_t number : around_each_limit) {
    const Integer big = number;
    EXPECT_EQ(big.get_str(), std::to_string(number));
    EXPECT_TRUE(fits_int64(big));
    EXPECT_EQ(to_int64(big), number);
    const auto bits = static_cast<std::uint64_t>(number);
    EXPECT_EQ(Integer(bits).get_str(), std::to_string(bits));
    EXPECT_EQ(to_uint64(Integer(bits)), bits);
  }
}

TEST(Integers, FitOnlyWithinTheLimits) {
  for (const char* text :
       {"9223372036854775808", "-9223372036854775809", "18446744073709551615",
        "-18446744073709551615", "18446744073709551616", "-18446744073709551616"}) {
    EXPECT_FALSE(fits_int64(Integer(text))) << text;
  }
}

TEST(Integers, MixWith64BitsAsWithEachOther) {
  for (const std::int64_t first : around_each_limit) {
    for (const std::int64_t second : around_each_limit) {
      const Integer left(std::to_string(first));
      const Integer right(std::to_string(second));
      EXPECT_EQ(Integer(left + second), Integer(left + right));
      EXPECT_EQ(Integer(first - right), Integer(left - right));
      EXPECT_EQ(Integer((left + 0) * second), Integer(left * right));
      EXPECT_EQ(left < second, first < second);
      EXPECT_EQ(first == right, first == second);
      Integer changed = left;
      changed -= second;
      EXPECT_EQ(changed, Integer(left - right));
      if (second > 0) {
        EXPECT_EQ(Integer(left / second), first / second);
        EXPECT_EQ(detail::floor_modulo(left, second),
                  first % second + (first % second < 0 ? second : 0));
      }
    }
  }
}

}  // namespace
}  // namespace vivace::testing
