#include "search/parents/parent_search.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "pattern/pattern_data.hpp"
#include "rule/background.hpp"
#include "search/parents/annealer.hpp"
#include "search/parents/periodic_start.hpp"
#include "search/sat/minimize.hpp"

namespace vivace::detail::search::parents {
namespace {

using sat::Answer;
using sat::Portfolio;

// The solver's question: first for an exact predecessor, and once there is none, for a nearer one.
struct Question {
  explicit Question(Task& task) : formula(task), portfolio(formula, task, sat::Aim::solution) {}

  sat::Formula formula;
  Portfolio portfolio;
  /// It is made at the solver's first turn.
  std::optional<sat::Layer> first;
  sat::Count errors;
  std::int64_t conflicts = Portfolio::head_start;
};

class ParentSearch {
 public:
  ParentSearch(const Pattern& target, const sat::PredecessorProblem& problem,
               const ReverseOptions& options, Task& task)
      : target_(target), cells_(target.cells()), problem_(problem), options_(options), task_(task) {
    question_.emplace(task);
  }

  Reversal run() {
    try {
      begin();
      options_.nearest ? approach() : solve();
      collect_from_annealer(options_.nearest);
      question_.reset();
      if (errors_ == 0 && options_.minimize) {
        minimize();
      } else if (has_none_ && !options_.nearest) {
        result_.garden_of_eden = problem_.is_orphan(cells_, task_);
      }
    } catch (const StopError& stop) {
      result_.reason = reason_name(stop.reason());
      collect_from_annealer(options_.nearest);
    }
    if (errors_ == 0 || options_.nearest) {
      result_.pattern = pattern_of(best_);
      result_.population = best_.size();
    }
    if (options_.nearest) {
      result_.errors = errors_;
    }
    result_.status = errors_ == 0 ? SearchStatus::found
                     : has_none_  ? SearchStatus::none
                                  : SearchStatus::unknown;
    return std::move(result_);
  }

 private:
  // Some hundredths of a second, so that an easy problem does not wait long for the solver's turn.
  static constexpr std::int64_t first_moves = 32'768;

  [[nodiscard]] Pattern pattern_of(const Cells& cells) const {
    return earlier(target_, Pattern(cells), options_.generations);
  }

  [[nodiscard]] std::size_t fewest_errors() const {
    return annealer_ ? std::min(errors_, annealer_->fewest_errors()) : errors_;
  }

  // Runs the cells forward on an engine, and keeps them if they are as near as the best. Without a
  // `control`, this cannot be stopped, so that a stop loses nothing.
  std::size_t offer(Cells cells, const Control& control = {}) {
    const Pattern wrong =
        evolve(pattern_of(cells), options_.generations, {.threads = 1}, control) ^ target_;
    const auto errors = static_cast<std::size_t>(to_uint64(wrong.population()));
    if (errors <= errors_) {
      wrong_ = wrong;
      errors_ = errors;
      best_ = std::move(cells);
    }
    return errors;
  }

  void offer_claim(Cells cells, std::size_t most_errors) {
    if (offer(std::move(cells)) > most_errors) {
      throw Error("a predecessor does not lead where it should, which is a fault in Vivace");
    }
  }

  void begin() {
    // Under B0 even an empty board may never settle, and its first run cannot be stopped.
    constexpr std::int64_t longest_blind_run = 10'000;
    if (data_of(target_.rule()).is_literal && options_.generations > longest_blind_run) {
      require_memory(problem_.bytes(), task_.limit_bytes(), "the search");
    }
    offer(options_.generations == 0 ? cells_ : Cells());
    if (errors_ == 0) {
      return;
    }
    try {
      offer(periodic_start(target_, cells_, options_.generations, problem_.free(), task_),
            task_.control());
    } catch (const LimitError&) {
      // The search can do without the start, and finds out for itself what fits.
      task_.poll();
    }
    if (errors_ > 0 && !options_.nearest) {
      require_memory(problem_.bytes(), task_.limit_bytes(), "the search");
    }
  }

  void anneal(absl::FunctionRef<double(std::int64_t moves)> share_done) {
    if (!annealer_) {
      annealer_.emplace(World(target_, task_), problem_.free(), area(),
                        static_cast<int>(options_.generations), best_, cells_);
    }
    std::size_t reported = errors_;
    annealer_->cool([&](std::int64_t moves) {
      if (options_.nearest && options_.notice && fewest_errors() < reported) {
        reported = fewest_errors();
        options_.notice(fmt::format("{} wrong cells so far", reported));
      }
      return share_done(moves);
    });
  }

  void anneal_for(std::int64_t moves) {
    anneal(
        [&](std::int64_t done) { return static_cast<double>(done) / static_cast<double>(moves); });
  }

  void collect_from_annealer(bool wants_inexact) {
    if (annealer_ && annealer_->fewest_errors() <
                         (wants_inexact ? errors_ : std::min<std::size_t>(errors_, 1))) {
      Cells cells = annealer_->best();
      offer_claim(std::move(cells), annealer_->fewest_errors());
    }
    annealer_.reset();
  }

  [[nodiscard]] Box area() const { return problem_.reach(options_.generations); }

  [[nodiscard]] bool can_anneal() const {
    return Annealer::fits(area(), options_.generations, task_.limit_bytes());
  }

  // Gives the solver a turn, or all the time that it needs.
  Answer ask(Question& question, bool is_last_turn) {
    if (!question.first) {
      question.first.emplace(problem_.free(), question.formula);
      if (has_none_) {
        const sat::Layer wrong = problem_.add_errors(question.formula, *question.first, cells_);
        question.errors = population_of(question.formula, wrong, wrong.area(), fewest_errors());
      } else {
        problem_.add_to(question.formula, *question.first, cells_);
      }
    }
    const std::size_t most_errors = has_none_ ? fewest_errors() - 1 : 0;
    const sat::Literal nearer = -sat::at_least(question.errors, most_errors + 1);
    const Answer answer = question.portfolio.solve(
        {&nearer, has_none_ ? 1U : 0U}, is_last_turn ? Portfolio::unlimited : question.conflicts);
    if (answer == Answer::satisfiable) {
      offer_claim(question.first->live_in(question.portfolio), most_errors);
    } else if (answer == Answer::open) {
      question.conflicts *= 2;
    }
    return answer;
  }

  // Asks the solver to put one wrong cell right, by changing only a square round it.
  Answer mend_cell(Cell cell, std::int64_t reach, std::int64_t conflicts) {
    sat::Formula formula(task_);
    sat::Layer first(problem_.free(), best_);
    box_around(cell, reach).for_each([&](Cell place) {
      if (const auto home = target_.topology().resolve(place); home && first.area().holds(*home)) {
        first.set(*home, formula.fresh());
      }
    });
    // The other wrong cells may come right or stay wrong.
    const sat::Layer wrong = problem_.add_errors(formula, first, cells_);
    const sat::Layer excused(wrong.area(), wrong_.cells());
    wrong.area().for_each(
        [&](Cell at) { formula.add({-wrong.at(at), at == cell ? sat::never : excused.at(at)}); });
    Portfolio portfolio(formula, task_, sat::Aim::solution);
    const Answer answer = portfolio.solve({}, conflicts);
    if (answer == Answer::satisfiable) {
      offer_claim(first.live_in(portfolio), errors_ - 1);
    }
    return answer;
  }

  // The annealer leaves a few errors on a large board, and the solver is slow on the whole of it.
  // But one generation back, the solver soon mends each error in a square of its own.
  void mend(std::int64_t conflicts) {
    constexpr double most_wrong_share = 0.02;
    if (options_.generations > 1 ||
        static_cast<double>(fewest_errors()) > most_wrong_share * area().area()) {
      return;
    }
    collect_from_annealer(true);
    constexpr std::int64_t first_reach = 4;
    for (std::int64_t reach = first_reach;
         errors_ > 0 && 4 * box_around({}, reach).area() < area().area();) {
      const Answer answer = mend_cell(wrong_.cells().front(), reach, conflicts);
      if (answer == Answer::open) {
        return;
      }
      reach = answer == Answer::satisfiable ? first_reach : reach + reach / 2;
    }
  }

  void solve() {
    // A run needs some dozens of moves for each cell before it leaves few errors.
    const auto enough = can_anneal() ? 32 * area().size() : 0;
    for (std::int64_t moves = std::max(first_moves, enough); fewest_errors() > 0; moves *= 2) {
      if (const Answer answer = ask(*question_, !can_anneal()); answer != Answer::open) {
        has_none_ = answer == Answer::unsatisfiable;
        return;
      }
      anneal_for(moves);
      mend(question_->conflicts);
    }
  }

  // The solver's turn in `approach`. Returns whether it has proved that nothing is nearer.
  bool ask_for_nearer(bool is_last_turn) {
    while (question_ && !is_nearest()) {
      try {
        const Answer answer = ask(*question_, is_last_turn);
        if (answer == Answer::open) {
          return false;
        }
        if (answer == Answer::unsatisfiable) {
          if (std::exchange(has_none_, true)) {
            return true;
          }
          question_.emplace(task_);
        }
      } catch (const StopError& stop) {
        if (stop.reason() != Reason::memory || is_last_turn) {
          throw;
        }
        question_.reset();
      }
    }
    return is_nearest();
  }

  [[nodiscard]] bool is_nearest() const { return fewest_errors() <= (has_none_ ? 1U : 0U); }

  // Short turns soon finish an easy board. A hard one gains most from cooling once, slowly, so that
  // gets nearly all the time, except one generation back, where the solver can mend errors.
  void approach() {
    if (problem_.bytes() > static_cast<double>(task_.limit_bytes())) {
      question_.reset();
    }
    if (!can_anneal()) {
      if (!ask_for_nearer(true)) {
        throw StopError(Reason::memory);
      }
      return;
    }
    // The solver beats the annealer only on few cells and generations, where it can also prove.
    const auto generations = static_cast<double>(options_.generations);
    const double moves_before_solver = 40 * area().area() * generations * generations;
    const Seconds slow_run = (options_.generations == 1 ? 0.5 : 0.97) * time_left();
    for (std::int64_t moves = first_moves / 4; !is_nearest() && time_left() >= slow_run;
         moves *= 2) {
      anneal_for(moves);
      if (question_) {
        mend(question_->conflicts);
      }
      if (static_cast<double>(moves) >= moves_before_solver && time_left() >= slow_run &&
          ask_for_nearer(false)) {
        return;
      }
    }
    if (!is_nearest()) {
      const Seconds rest = time_left();
      anneal([&](std::int64_t /*moves*/) { return 1 - time_left() / rest; });
    }
    if (!is_nearest()) {
      throw StopError(Reason::time_limit);
    }
  }

  [[nodiscard]] Seconds time_left() const { return task_.time_left().value_or(Seconds::max()); }

  void minimize() {
    const auto keep = [&](const Cells& cells) {
      offer_claim(cells, 0);
      if (options_.notice) {
        options_.notice(fmt::format("{} cells so far", cells.size()));
      }
    };
    keep(best_);
    if (options_.generations > 0 && !best_.empty()) {
      if (problem_.bytes() > static_cast<double>(task_.limit_bytes())) {
        throw StopError(Reason::memory);
      }
      const auto demand = [&](sat::Formula& formula, const sat::Layer& first) {
        problem_.add_to(formula, first, cells_);
      };
      sat::minimize(problem_.free(), demand, best_, task_, keep);
    }
    result_.minimal = true;
  }

  const Pattern& target_;
  Cells cells_;
  const sat::PredecessorProblem& problem_;
  const ReverseOptions& options_;
  Task& task_;

  std::optional<Question> question_;
  std::optional<Annealer> annealer_;
  Cells best_;
  Pattern wrong_;
  std::size_t errors_ = SIZE_MAX;
  /// Whether it is proved that there is no exact predecessor.
  bool has_none_ = false;
  Reversal result_;
};

}  // namespace

Pattern earlier(const Pattern& later, const Pattern& cells, std::int64_t generations) {
  PatternData data = PatternAccess::data(later);
  data.cells = cells_of(cells);
  data.metadata = {};
  data.generation -= generations;
  if (data.generation < 0) {
    data.generation = floor_modulo(data.generation, background_period(later.rule()));
  }
  return make_pattern(std::move(data));
}

Reversal find_parent(const Pattern& target, const sat::PredecessorProblem& problem,
                     const ReverseOptions& options, Task& task) {
  return ParentSearch(target, problem, options, task).run();
}

}  // namespace vivace::detail::search::parents
