#include "benchmarks.hpp"
#include "vivace/universe.hpp"

namespace vivace::bench {

void dense(benchmark::State& state, const DenseWork& work) {
  const Pattern soup = Pattern(Soup{.width = work.side, .height = work.side, .seed = 1})
                           .with_rule(work.rule)
                           .with_edges(Edges::wrap);
  Universe universe(soup, {.engine = Engine::dense, .threads = work.threads});
  universe.advance(1);  // Fills the grid and starts the threads before the clock does.
  while (state.KeepRunning()) {
    universe.advance(work.generations);
  }
  state.SetItemsProcessed(state.iterations() * work.generations * work.side * work.side);
  state.SetLabel(universe.population().get_str());
}

}  // namespace vivace::bench
