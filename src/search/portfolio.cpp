#include "search/portfolio.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace vivace::detail::sat {
namespace {

// They share nothing, so each one more gains less, and takes as much memory.
constexpr int most_solvers = 8;

// Some seconds, in which a solver learns a few megabytes. Only between laps can it be asked.
constexpr std::int64_t conflicts_in_a_lap = 100'000;

}  // namespace

Portfolio::Portfolio(const Formula& formula, const Effort& effort, Aim aim)
    : formula_(formula), effort_(effort), aim_(aim) {
  solvers_.push_back(make_solver(aim, 0));
}

Answer Portfolio::solve(std::span<const Literal> assumptions, std::int64_t conflicts) {
  effort_.check();
  fit_to_memory();
  winner_ = solvers_.front().get();
  Answer answer =
      winner_->solve(formula_, assumptions, head_start, [&] { return effort_.is_over(); });
  for (conflicts -= head_start; answer == Answer::open && conflicts > 0;
       conflicts -= conflicts_in_a_lap) {
    effort_.check();
    while (std::ssize(solvers_) < std::min(effort_.threads(), most_solvers)) {
      solvers_.push_back(make_solver(aim_, static_cast<int>(solvers_.size())));
    }
    fit_to_memory();
    answer = race(assumptions, static_cast<int>(std::min(conflicts, conflicts_in_a_lap)));
  }
  if (answer == Answer::open) {
    effort_.check();
  }
  return answer;
}

// The first solver to return ends the lap, with an answer or without.
Answer Portfolio::race(std::span<const Literal> assumptions, int conflicts) {
  std::atomic<bool> is_over = false;
  const auto lap = [&](Solver* solver) {
    const absl::Cleanup finish = [&] { is_over = true; };
    return solver->solve(formula_, assumptions, conflicts,
                         [&] { return is_over || effort_.is_over(); });
  };
  // A solver that gets no thread misses the lap.
  constexpr std::launch if_possible = std::launch::async | std::launch::deferred;
  std::vector<std::future<Answer>> laps;
  laps.reserve(solvers_.size());
  for (const std::unique_ptr<Solver>& solver : solvers_) {
    laps.push_back(
        std::async(laps.empty() ? std::launch::deferred : if_possible, lap, solver.get()));
  }
  for (std::size_t number = 0; number < laps.size(); ++number) {
    if (const Answer answer = laps[number].get(); answer != Answer::open) {
      winner_ = solvers_[number].get();
      return answer;
    }
  }
  return Answer::open;
}

void Portfolio::fit_to_memory() {
  const FormulaSize size = formula_.size();
  double bytes = size.bytes() - size.solver_bytes();
  std::size_t kept = 0;
  for (; kept < solvers_.size(); ++kept) {
    bytes += size.solver_bytes() + solvers_[kept]->learnt_bytes();
    if (!effort_.has_room(bytes)) {
      break;
    }
  }
  if (kept == 0) {
    throw Halt("memory");
  }
  solvers_.resize(kept);
}

}  // namespace vivace::detail::sat
