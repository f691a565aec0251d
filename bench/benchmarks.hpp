// Every benchmark reports cell updates as its "items", so the rates of any two can be compared.
// Some also set a label, which is their result. That result must be the same for every method,
// instruction set and number of threads.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace vivace::bench {

/// Times `vivace::step` on random square boards. Register it with `UseManualTime`.
void library_step(benchmark::State& state, std::size_t side);

/// Times `life::step`, or else the textbook loop that keeps the next state in a cell's second bit,
/// on the same boards. `level` chooses the build at -O2 or -O3. Register it with `UseManualTime`.
void plain_step(benchmark::State& state, std::size_t side, bool is_header, int level);

/// Measures an upper limit: the rate at which one core would update cells if it did nothing but the
/// logic of a circuit of 19 gates.
void gate_limit(benchmark::State& state);

struct DenseWork {
  std::int64_t side = 0;
  std::int64_t generations = 0;
  unsigned threads = 1;
  std::string rule{};
};

/// Times the dense engine on a soup that fills a torus.
void dense(benchmark::State& state, const DenseWork& work);

}  // namespace vivace::bench
