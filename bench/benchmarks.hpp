// Each benchmark counts cell updates as its items, so any two rates can be divided. Where it sets
// a label, that is its answer, which must not depend on the method, target or thread count.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace vivace::bench {

/// `vivace::step` on random square boards. Needs manual timing.
void library_step(benchmark::State& state, std::size_t side);

/// `life::step` or the textbook two-bit loop on the same boards, built at -O2 or -O3. Needs manual
/// timing.
void plain_step(benchmark::State& state, std::size_t side, bool is_header, int level);

/// The rate at which one core would update cells if it did nothing but a 19-gate circuit's logic.
void gate_limit(benchmark::State& state);

struct DenseWork {
  std::int64_t side = 0;
  std::int64_t generations = 0;
  unsigned threads = 1;
  std::string rule{};
};

/// The dense engine on a soup that fills a torus.
void dense(benchmark::State& state, const DenseWork& work);

}  // namespace vivace::bench
