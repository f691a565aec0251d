#include "search/sat/portfolio.hpp"

#include <algorithm>
#include <atomic>

namespace vivace::detail::search::sat {
namespace {

// The solvers share no learnt clauses. So each further solver helps less, yet takes as much memory.
constexpr int most_solvers = 8;

// The memory is checked between rounds. In one round, a solver works for some seconds and learns a
// few megabytes of clauses.
constexpr std::int64_t conflicts_per_round = 100'000;

}  // namespace

Portfolio::Portfolio(const Formula& formula, Task& task, Aim aim)
    : formula_(formula), task_(task), aim_(aim) {
  solvers_.push_back(make_solver(aim, 0));
}

Answer Portfolio::solve(std::span<const Literal> assumptions, std::int64_t conflicts) {
  task_.poll();
  fit_to_memory();
  winner_ = solvers_.front().get();
  Answer answer =
      winner_->solve(formula_, assumptions, head_start, [&] { return task_.should_stop(); });
  for (conflicts -= head_start; answer == Answer::open && conflicts > 0;
       conflicts -= conflicts_per_round) {
    task_.poll();
    while (std::ssize(solvers_) < std::min(task_.workers().count(), most_solvers)) {
      solvers_.push_back(make_solver(aim_, static_cast<int>(solvers_.size())));
    }
    fit_to_memory();
    answer = race(assumptions, static_cast<int>(std::min(conflicts, conflicts_per_round)));
  }
  if (answer == Answer::open) {
    task_.poll();
  }
  return answer;
}

// Runs one round. It ends as soon as any solver returns, with or without an answer.
Answer Portfolio::race(std::span<const Literal> assumptions, int conflicts) {
  std::atomic<bool> is_over = false;
  std::vector<Answer> answers(solvers_.size());
  task_.run_parts(static_cast<int>(solvers_.size()), [&](int number, Task& own) {
    answers[number] = solvers_[number]->solve(formula_, assumptions, conflicts,
                                              [&] { return is_over || own.should_stop(); });
    is_over = true;
  });
  for (std::size_t number = 0; number < answers.size(); ++number) {
    if (answers[number] != Answer::open) {
      winner_ = solvers_[number].get();
      return answers[number];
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
    if (bytes > static_cast<double>(task_.limit_bytes())) {
      break;
    }
  }
  if (kept == 0) {
    throw StopError(Reason::memory);
  }
  solvers_.resize(kept);
}

}  // namespace vivace::detail::search::sat
