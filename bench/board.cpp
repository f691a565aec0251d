#include "vivace/board.hpp"

#include <algorithm>
#include <chrono>
#include <random>
#include <vector>

#include "benchmarks.hpp"
#include "plain.hpp"

namespace vivace::bench {
namespace {

// Small boards are stepped in batches of this many cells. A batch is too large for the branch
// predictor to learn, and takes far longer than reading the clock. It still fits in a second-level
// cache.
constexpr std::size_t batch_cells = 65'536;

std::vector<Rows> random_boards(std::size_t side) {
  std::vector<Rows> boards(std::max<std::size_t>(1, batch_cells / (side * side)),
                           Rows(side, std::vector<int>(side)));
  std::mt19937 random(1);
  for (Rows& board : boards) {
    for (std::vector<int>& row : board) {
      std::ranges::generate(row, [&] { return static_cast<int>(random() & 1U); });
    }
  }
  return boards;
}

// The FNV-1a hash of the cells.
std::uint64_t digest(const std::vector<Rows>& boards) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const Rows& board : boards) {
    for (const std::vector<int>& row : board) {
      for (const int cell : row) {
        hash = (hash ^ static_cast<std::uint64_t>(cell)) * 0x100000001b3;
      }
    }
  }
  return hash;
}

// The boards are reset before each step, and that is not timed. Otherwise a faster method would run
// more generations, and would be timed on boards that have settled.
void time_steps(benchmark::State& state, std::size_t side, void (*step_once)(Rows&)) {
  using Clock = std::chrono::steady_clock;
  const std::vector<Rows> originals = random_boards(side);
  std::vector<Rows> boards;
  while (state.KeepRunning()) {
    boards = originals;
    const Clock::time_point start = Clock::now();
    std::ranges::for_each(boards, step_once);
    benchmark::ClobberMemory();
    state.SetIterationTime(std::chrono::duration<double>(Clock::now() - start).count());
  }
  state.SetItemsProcessed(state.iterations() * boards.size() * side * side);
  state.SetLabel(std::to_string(digest(boards)));
}

}  // namespace

void library_step(benchmark::State& state, std::size_t side) {
  time_steps(state, side, [](Rows& board) { step(board); });
}

void plain_step(benchmark::State& state, std::size_t side, bool is_header, int level) {
  const PlainSteps& steps = level == 2 ? at_o2 : at_o3;
  time_steps(state, side, is_header ? steps.header : steps.scalar);
}

}  // namespace vivace::bench
