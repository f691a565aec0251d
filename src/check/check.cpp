// Trying a solution on the standard boards, and shrinking its failure.
#include "vivace/check.hpp"

#include <algorithm>
#include <exception>

#include "check/explanation.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::detail::check {
namespace {

// All 3,210 boards of up to nine cells take a Python solution a tenth of a second. They include
// every neighbourhood. A process for each board leaves time for only the 66 of up to four cells.
constexpr int most_listed_cells = 9;
constexpr int most_listed_cells_if_costly = 4;
// A smaller board is not worth a longer wait.
constexpr Seconds shrinking_time{5};

class Examination {
 public:
  Examination(Solution solution, const Exercise& exercise, Task& task)
      : solution_(std::move(solution)), exercise_(exercise), task_(task) {}

  Verdict run() {
    const std::vector<Rows> boards = standard_boards();
    try_boards(boards, [&](const Trial& /*trial*/) {
      task_.set_share_done(static_cast<double>(trials_.size()) /
                           static_cast<double>(boards.size()));
      return true;
    });
    if (!smallest_) {
      return {.boards = trials_.size()};
    }
    if (smallest_->answer.has_started && !is_timeout()) {
      shrink();
    }
    const Diagnosis diagnosis = conclude();
    Verdict verdict = explain(*smallest_, diagnosis, exercise_, task_);
    verdict.boards = smallest_->answer.has_started ? trials_.size() : 0;
    return verdict;
  }

 private:
  [[nodiscard]] bool is_timeout() const { return smallest_->answer.cause == "timeout"; }

  /// A failure to answer comes before any wrong cells, since no known mistake could explain it.
  static auto rank_of(const Trial& trial) {
    return std::pair(trial.has_cells(), size_of(trial.given));
  }

  /// Goes on while the solution answers, and `wants_more` returns true.
  void try_boards(std::span<const Rows> boards, absl::FunctionRef<bool(const Trial&)> wants_more) {
    if (boards.empty()) {
      return;
    }
    std::size_t next = 0;
    solution_.answer(boards, [&](Answer answer) {
      task_.poll();
      const Trial& trial =
          trials_.emplace_back(judge(boards[next++], std::move(answer), exercise_, task_));
      if (!trial.is_right() && (!smallest_ || rank_of(trial) < rank_of(*smallest_))) {
        smallest_ = trial;
      }
      return trial.has_cells() && wants_more(trial);
    });
  }

  /// Returns whether one of the boards gave a smaller failure. If a method is known to give the
  /// solution's answers, only the boards on which that method fails are tried.
  bool try_smaller(std::vector<Rows> boards, const std::optional<Method>& method, Task& shrinking) {
    const auto before = rank_of(*smallest_);
    std::erase_if(boards, [&](const Rows& board) {
      const Rows whole = exercise_.with_margin(board);
      return size_of(board) >= before.second ||
             (method && method->answer(whole) == exercise_.advanced(whole, 1, task_));
    });
    try_boards(boards, [&](const Trial& /*trial*/) {
      return rank_of(*smallest_) == before && !shrinking.should_stop();
    });
    return rank_of(*smallest_) != before;
  }

  void shrink() {
    Task shrinking(task_, {.time_limit = shrinking_time});
    const std::optional<Method> method =
        smallest_->has_cells() ? diagnose(trials_, exercise_, task_).method : std::nullopt;
    const int most_cells =
        solution_.is_costly && !method ? most_listed_cells_if_costly : most_listed_cells;
    const int cells = size_of(smallest_->given).first;
    if (try_smaller(all_boards(std::min(cells, most_cells)), method, shrinking) ||
        cells <= most_cells) {
      return;
    }
    while (!is_timeout() && !shrinking.should_stop() &&
           try_smaller(reductions_of(smallest_->given), method, shrinking)) {
    }
  }

  /// The diagnosis must also hold for the boards that shrinking tried, and for the smallest board
  /// when that is tried by itself.
  Diagnosis conclude() {
    if (!smallest_->answer.has_started || is_timeout()) {
      return {};
    }
    const Trial first = *smallest_;
    try_boards({&first.given, 1}, [](const Trial& /*trial*/) { return false; });
    if (const Answer& again = trials_.back().answer;
        again.cells != first.answer.cells || again.cause != first.answer.cause) {
      return {.advice =
                  "The same board got another answer when it was tried by itself. Look for a value "
                  "that is kept from one call to the next, such as a global, static or class "
                  "variable, or for one that is read before it is set."};
    }
    return first.has_cells() ? diagnose(trials_, exercise_, task_) : Diagnosis();
  }

  Solution solution_;
  const Exercise& exercise_;
  Task& task_;
  std::vector<Trial> trials_;
  std::optional<Trial> smallest_;
};

Verdict examine(const CheckOptions& options, const Control& control,
                absl::FunctionRef<Solution(Task&)> make_solution) {
  const Exercise exercise{options.edges, options.rule};
  exercise.validate();
  if (!(options.timeout > Seconds(0))) {
    throw InputError("the option 'timeout' must be more than 0");
  }
  Task task(control);
  return Examination(make_solution(task), exercise, task).run();
}

Verdict examine_function(const std::function<Answer(const Rows&)>& function,
                         const CheckOptions& options, const Control& control) {
  const auto answer = [&](std::span<const Rows> boards, TakeAnswer take) {
    for (std::size_t next = 0; next < boards.size() && take(function(boards[next])); ++next) {
    }
  };
  return examine(options, control, [&](Task& /*task*/) { return Solution{answer}; });
}

}  // namespace
}  // namespace vivace::detail::check

namespace vivace {

Verdict check(const std::function<void(Verdict::Rows&)>& solution, const CheckOptions& options,
              const Control& control) {
  const auto answer = [&](Verdict::Rows board) {
    try {
      solution(board);
    } catch (const std::exception& error) {
      return detail::check::parse_answer(std::string("!crash\n") + error.what());
    }
    return detail::check::Answer{.cells = std::move(board)};
  };
  return detail::check::examine_function(answer, options, control);
}

Verdict check_harness(const std::function<std::string(const Verdict::Rows&)>& harness,
                      const CheckOptions& options, const Control& control) {
  return detail::check::examine_function(
      [&](const Verdict::Rows& board) { return detail::check::parse_answer(harness(board)); },
      options, control);
}

Verdict check_file(const std::filesystem::path& path, const CheckOptions& options,
                   const Control& control) {
  return detail::check::examine(options, control, [&](detail::Task& task) {
    return detail::check::file_solution(path, options, task);
  });
}

Verdict check_program(std::span<const std::string> command, const CheckOptions& options,
                      const Control& control) {
  return detail::check::examine(options, control, [&](detail::Task& task) {
    return detail::check::program_solution(command, options, task);
  });
}

}  // namespace vivace
