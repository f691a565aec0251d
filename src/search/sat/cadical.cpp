#include <cadical.hpp>
#include <cstdlib>

#include "search/sat/solver.hpp"

namespace vivace::detail::search::sat {
namespace {

struct Interruption final : CaDiCaL::Terminator {
  explicit Interruption(absl::FunctionRef<bool()> test) : should_stop(test) {}

  bool terminate() override { return should_stop(); }

  absl::FunctionRef<bool()> should_stop;
};

class Cadical final : public Solver {
 public:
  Cadical(Aim aim, int number) {
    // Only the even-numbered solvers are tuned. The others keep CaDiCaL's defaults, in case the
    // tuning does not suit the problem.
    if (number % 2 == 0) {
      tune_for(aim);
    }
    solver_.set("quiet", 1);
    // A cell is first guessed to be dead, which gives sparse patterns.
    solver_.set("phase", 0);
    // CaDiCaL would otherwise repeat its "lucky" guesses, such as "all dead", in every call.
    solver_.set("lucky", 0);
    solver_.set("seed", number);
    solver_.set("reverse", number / 2 % 2);
    solver_.set("shuffle", number >= 4 ? 1 : 0);
    solver_.set("shufflerandom", 1);
  }

  Answer solve(const Formula& formula, std::span<const Literal> assumptions, int conflicts,
               absl::FunctionRef<bool()> should_stop) override {
    if (!read(formula, should_stop)) {
      return Answer::open;
    }
    for (const Literal literal : assumptions) {
      solver_.assume(literal);
    }
    Interruption interruption(should_stop);
    solver_.connect_terminator(&interruption);
    solver_.limit("conflicts", conflicts);
    const int result = solver_.solve();
    solver_.disconnect_terminator();
    return result == 10 ? Answer::satisfiable : result == 20 ? Answer::unsatisfiable : Answer::open;
  }

  bool holds(Literal literal) override {
    return (solver_.val(std::abs(literal)) > 0) == (literal > 0);
  }

  // A learnt clause has about 40 literals in these problems. It is held twice while CaDiCaL
  // collects garbage.
  [[nodiscard]] double learnt_bytes() const override {
    return 500 * static_cast<double>(solver_.redundant());
  }

 private:
  void tune_for(Aim aim) {
    if (aim == Aim::solution) {
      // A phase is the value that the solver guesses for a variable. With rare restarts and no
      // resetting of the phases, the solver takes twice as many boards back by two generations.
      solver_.configure("sat");
      solver_.set("rephase", 0);
    } else if (aim == Aim::sparse) {
      // The solver always guesses "dead". If it guessed each cell's last value, it would only find
      // the last solution again, with one cell fewer.
      solver_.set("stabilize", 0);
      solver_.set("forcephase", 1);
    } else {
      // Variable elimination would remove the sums of neighbours, and the search is faster with
      // them.
      solver_.set("elim", 0);
      solver_.set("rephase", 0);
    }
  }

  // Gives the solver the clauses that it has not read yet. Returns false if it is stopped, which
  // happens only between two clauses.
  bool read(const Formula& formula, absl::FunctionRef<bool()> should_stop) {
    constexpr int clauses_between_checks = 4096;
    solver_.reserve(formula.variables());
    int clauses = 0;
    for (const Literal literal : formula.text().subspan(read_)) {
      solver_.add(literal);
      ++read_;
      if (literal == 0 && ++clauses % clauses_between_checks == 0 && should_stop()) {
        return false;
      }
    }
    return true;
  }

  CaDiCaL::Solver solver_;
  std::size_t read_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_solver(Aim aim, int number) {
  return std::make_unique<Cadical>(aim, number);
}

}  // namespace vivace::detail::search::sat
