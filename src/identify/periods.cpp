#include "identify/periods.hpp"

namespace vivace::detail {

std::vector<Integer> prime_factors(Integer number, const Poll& poll) {
  constexpr int primality_rounds = 40;
  std::vector<Integer> primes;
  for (Integer divisor = 2; number > 1;) {
    if (mpz_probab_prime_p(number.get_mpz_t(), primality_rounds) != 0) {
      divisor = number;
    }
    for (; number % divisor != 0; ++divisor) {
      poll();
    }
    mpz_remove(number.get_mpz_t(), number.get_mpz_t(), divisor.get_mpz_t());
    primes.push_back(divisor);
  }
  return primes;
}

Integer least_period(Integer period, Integer laps, const Poll& poll,
                     absl::FunctionRef<bool(const Integer&)> holds) {
  for (const Integer& prime : prime_factors(laps, poll)) {
    for (; laps % prime == 0 && holds(period / prime); laps /= prime) {
      period /= prime;
    }
  }
  return period;
}

}  // namespace vivace::detail
