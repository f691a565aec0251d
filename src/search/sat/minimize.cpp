// Only solving the whole area can prove a minimum. But it is far quicker to save a cell by solving
// for a small window, while the cells outside the window stay as they are. So windows and the whole
// area take turns, and the windows grow from turn to turn.
#include "search/sat/minimize.hpp"

#include <algorithm>
#include <optional>
#include <random>

#include "search/sat/counting.hpp"

namespace vivace::detail::search::sat {
namespace {

// Lowers the population by changing the cells of one window. The clauses that count those cells are
// added once. Each lower limit is only an assumption, so the solvers keep all that they have
// learnt.
class Descent {
 public:
  // The window wraps around the edges of the area, since the grid may be a torus.
  Descent(const Box& area, const Box& window, Demand demand, const Cells& best, Task& task)
      : formula_(task), portfolio_(formula_, task, Aim::sparse), layer_(area, best) {
    window.for_each([&](Cell cell) {
      layer_.set({area.least.x + cell.x % area.width(), area.least.y + cell.y % area.height()},
                 formula_.fresh());
    });
    held_ = std::ranges::count_if(best, [&](Cell cell) { return layer_.at(cell) == always; });
    if (held_ < best.size()) {
      demand(formula_, layer_);
      Layer unknown = layer_;
      for (const Cell cell : best) {
        unknown.set(cell, layer_.at(cell) == always ? never : layer_.at(cell));
      }
      population_ = population_of(formula_, unknown, area, best.size() - held_);
    }
  }

  // Finds ever smaller solutions, until there is none or one attempt takes more than `conflicts`.
  Answer run(Cells& best, std::int64_t conflicts, absl::FunctionRef<void(const Cells&)> improved) {
    while (held_ < best.size()) {
      const Literal fewer = -at_least(population_, best.size() - held_);
      if (const Answer answer = portfolio_.solve({&fewer, 1}, conflicts);
          answer != Answer::satisfiable) {
        return answer;
      }
      best = layer_.live_in(portfolio_);
      improved(best);
    }
    return Answer::unsatisfiable;
  }

 private:
  Formula formula_;
  Portfolio portfolio_;
  Layer layer_;
  std::size_t held_ = 0;
  Count population_;
};

}  // namespace

void minimize(const Box& area, Demand demand, Cells best, Task& task,
              absl::FunctionRef<void(const Cells&)> improved) {
  const Box all = box_at(0, 0, area.width(), area.height());
  std::optional<Descent> whole;
  const auto prove = [&](std::int64_t conflicts) {
    if (!whole) {
      whole.emplace(area, all, demand, best, task);
    }
    return whole->run(best, conflicts, improved) == Answer::unsatisfiable;
  };
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a run should repeat.
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random()) % limit;
  };
  // Windows of under 10 x 10 cells seldom save anything. `patience` is the number of conflicts that
  // a solver may spend on one attempt.
  std::int64_t patience = Portfolio::head_start;
  for (std::int64_t side = 10; side < std::max(area.width(), area.height()); side += 2) {
    const Box window = all.cut_to(box_at(0, 0, side, side));
    // The windows grow after this many failures in a row, which cover each cell about twice.
    const auto tries = static_cast<std::int64_t>(2 * area.area() / window.area());
    for (std::int64_t failures = 0; failures < tries;) {
      const std::size_t before = best.size();
      const Cell corner{below(area.width()), below(area.height())};
      Descent(area, window.moved(corner), demand, best, task).run(best, patience, improved);
      failures = best.size() < before ? 0 : failures + 1;
    }
    if (prove(patience * tries / 4)) {
      return;
    }
    patience += patience / 2;
  }
  prove(Portfolio::unlimited);
}

}  // namespace vivace::detail::search::sat
