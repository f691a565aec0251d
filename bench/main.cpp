// Runs a single benchmark. Each gets its own process, and so its own peak memory and instruction
// set.
#include <exception>
#include <iostream>
#include <vector>

#include "benchmarks.hpp"
#include "vivace/version.hpp"

namespace vivace::bench {
namespace {

constexpr const char* usage = R"(usage: vivace-bench WORK [Google Benchmark's options]
  step SIDE                              vivace::step on nested vectors
  scalar SIDE LEVEL                      a plain two-bit loop on the same boards, at -O2 or -O3
  header SIDE LEVEL                      life::step, likewise
  limit                                  the core's rate of gates, over those in Life's circuit
  dense SIDE GENERATIONS THREADS RULE    the dense engine on a torus
)";

bool register_work(const std::vector<std::string>& words) {
  const auto is = [&](const char* name, std::size_t parameters) {
    return words.size() == parameters + 1 && words[0] == name;
  };
  if (is("step", 1) && std::stoi(words[1]) > 0) {
    benchmark::RegisterBenchmark("step", library_step, std::stoul(words[1]))->UseManualTime();
  } else if ((is("scalar", 2) || is("header", 2)) && std::stoi(words[1]) > 0 &&
             (words[2] == "2" || words[2] == "3")) {
    benchmark::RegisterBenchmark(words[0].c_str(), plain_step, std::stoul(words[1]),
                                 is("header", 2), std::stoi(words[2]))
        ->UseManualTime();
  } else if (is("limit", 0)) {
    benchmark::RegisterBenchmark("limit", gate_limit)->UseRealTime();
  } else if (is("dense", 4)) {
    const DenseWork work{.side = std::stoll(words[1]),
                         .generations = std::stoll(words[2]),
                         .threads = static_cast<unsigned>(std::stoul(words[3])),
                         .rule = words[4]};
    // One iteration, so that every run ends at the same generation.
    benchmark::RegisterBenchmark("dense", dense, work)->UseRealTime()->Iterations(1);
  } else {
    return false;
  }
  return true;
}

}  // namespace
}  // namespace vivace::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (!vivace::bench::register_work({argv + 1, argv + argc})) {
    std::cerr << vivace::bench::usage;
    return 2;
  }
  benchmark::AddCustomContext("vector_target", std::string(vivace::vector_target()));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "vivace-bench: " << error.what() << '\n';
  return 1;
}
