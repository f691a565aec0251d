#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "pattern/marks.hpp"
#include "pattern/packing.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/background.hpp"
#include "search/driver.hpp"
#include "search/sat/predecessor.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::search::sat {
namespace {

void require_checked(bool leads_there) {
  if (!leads_there) {
    throw Error("the solver's predecessor does not lead to the input, which is a fault in Vivace");
  }
}

auto report_population(const ReverseOptions& options) {
  return [&](std::size_t population) {
    if (options.minimize && options.notice) {
      options.notice(fmt::format("{} cells so far", population));
    }
  };
}

// Makes `cells` a pattern like `later`, but `generations` earlier. If that generation would be
// negative, it is 0 or 1 instead, whichever has the right background.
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

// Finds predecessors for the boards of a batch. Each board is a whole finite grid.
class BoardJob {
 public:
  BoardJob(const ErasedBoard& boards, ReverseOptions options, const RuleClauses& clauses)
      : boards_(boards),
        options_(std::move(options)),
        steps_{clauses, clauses},
        area_(box_at(-(width() / 2), -(height() / 2), width(), height())),
        problem_(
            steps_,
            (options_.edges == Edges::wrap ? Topology::torus : Topology::plane)(width(), height()),
            area_, 0, options_) {}
  BoardJob(const BoardJob&) = delete;
  BoardJob& operator=(const BoardJob&) = delete;

  [[nodiscard]] double bytes() const { return problem_.bytes(); }

  Reversal solve(std::size_t index, Task& task,
                 absl::FunctionRef<void(std::size_t)> improved) const {
    const Matrix<std::uint8_t> board = unpack(pack(boards_, index));
    Cells target;
    area_.for_each([&](Cell cell) {
      if (board[cell.y - area_.least.y][cell.x - area_.least.x] != 0) {
        target.push_back(cell);
      }
    });
    Reversal result;
    const Cells found = problem_.solve(target, task, result, improved);
    if (result.status == SearchStatus::found) {
      result.board = {board.rows(), board.columns()};
      for (const Cell cell : found) {
        result.board[cell.y - area_.least.y][cell.x - area_.least.x] = 1;
      }
      Matrix<std::uint8_t> later = result.board;
      vivace::step(later.view(), {options_.generations, options_.edges, options_.rule, 1});
      require_checked(later == board);
    }
    return result;
  }

 private:
  [[nodiscard]] std::int64_t width() const { return static_cast<std::int64_t>(boards_.columns); }
  [[nodiscard]] std::int64_t height() const { return static_cast<std::int64_t>(boards_.rows); }

  const ErasedBoard& boards_;
  ReverseOptions options_;
  Steps steps_;
  Box area_;
  PredecessorProblem problem_;
};

// A job for each rule and count that the boards of a batch have.
class BoardJobs {
 public:
  BoardJobs(const ErasedBoard& boards, const ReverseOptions& options) {
    for (std::size_t board = 0; board < boards.boards; ++board) {
      ReverseOptions own = options;
      own.rule = options.each_rule.empty() ? own.rule : options.each_rule[board];
      own.generations =
          options.each_generations.empty() ? own.generations : options.each_generations[board];
      const RuleTable& table = table_of(own.rule);
      const RuleClauses& clauses = clauses_.try_emplace(table, table).first->second;
      const BoardJob& job =
          jobs_.try_emplace({&clauses, own.generations}, boards, own, clauses).first->second;
      by_board_.push_back(&job);
      most_bytes_ = std::max(most_bytes_, job.bytes());
    }
  }

  [[nodiscard]] const BoardJob& operator[](std::size_t board) const { return *by_board_[board]; }
  [[nodiscard]] double most_bytes() const { return most_bytes_; }

 private:
  std::map<RuleTable, RuleClauses> clauses_;
  std::map<std::pair<const RuleClauses*, std::int64_t>, BoardJob> jobs_;
  std::vector<const BoardJob*> by_board_;
  double most_bytes_ = 0;
};

// Threads gain more by solving a board each than by racing on one board.
std::vector<Reversal> reverse_each(const BoardJobs& jobs, std::size_t boards,
                                   const ReverseOptions& options, const Control& control) {
  // This leaves room for the clauses that a solver learns in its first minutes.
  constexpr double spare_bytes = 64 << 20;
  Task task(control, {options.threads, options.memory_bytes,
                      boards == 1 ? options.time_limit : std::nullopt});
  require_memory(jobs.most_bytes(), task.limit_bytes(), "the search");
  const int threads = task.workers().count();
  const double room =
      static_cast<double>(task.limit_bytes()) / (2 * jobs.most_bytes() + spare_bytes);
  const int at_once = static_cast<int>(
      std::max(1.0, std::min({static_cast<double>(threads), static_cast<double>(boards), room})));
  const Limits for_each_board{static_cast<unsigned>(threads / at_once),
                              task.limit_bytes() / at_once, options.time_limit};
  const ReverseOptions quiet;
  const auto improved = report_population(boards == 1 ? options : quiet);
  const auto make_worker = [&](Task& own) {
    return [&](std::uint64_t index) {
      Task board(own, for_each_board);
      return jobs[index].solve(index, board, improved);
    };
  };
  std::vector<Reversal> results;
  Driver<Reversal> driver(
      {.end = boards,
       .threads = at_once,
       .make_worker = make_worker,
       .collect = [&](Reversal result) { results.push_back(std::move(result)); }});
  task.measure_progress_by([&] { return std::max(driver.share_done(), task.share_of_time()); });
  driver.run(task);
  if (const std::optional<Reason> reason = task.reason()) {
    results.resize(boards, {.reason = std::string(reason_name(*reason))});
  }
  return results;
}

}  // namespace
}  // namespace detail::search::sat

std::string_view status_name(SearchStatus status) noexcept {
  return status == SearchStatus::found  ? "found"
         : status == SearchStatus::none ? "none"
                                        : "unknown";
}

std::vector<Reversal> detail::reverse(const ErasedBoard& boards, const ReverseOptions& options,
                                      const Control& control) {
  using namespace search::sat;
  if (options.margin || options.edges == Edges::infinite) {
    throw InputError("a board is searched whole; for a margin or the plane, make it a Pattern");
  }
  require_forwards(options.generations);
  require_duration(options.time_limit);
  require_two_state(options.rule, "reverse");
  require_one_each(options.each_generations.size(), "counts of generations", boards);
  require_one_each(options.each_rule.size(), "rules", boards);
  for (const std::int64_t generations : options.each_generations) {
    require_forwards(generations);
  }
  for (const Rule& rule : options.each_rule) {
    require_two_state(rule, "reverse");
  }
  check_cells(boards);
  if (boards.rows == 0 || boards.columns == 0) {
    return {boards.boards,
            {.status = SearchStatus::found,
             .board = {boards.rows, boards.columns},
             .minimal = options.minimize}};
  }
  return reverse_each(BoardJobs(boards, options), boards.boards, options, control);
}

Reversal reverse(const Pattern& pattern, const ReverseOptions& options, const Control& control) {
  using namespace detail;
  using namespace detail::search::sat;
  if (options.edges != Edges::dead || options.rule != Rule() || !options.each_rule.empty() ||
      !options.each_generations.empty()) {
    throw InputError("a Pattern has its own rule and edges: use with_rule or with_edges");
  }
  Task task(control, {options.threads, options.memory_bytes, options.time_limit});
  require_no_walls(pattern, "reverse");
  const Pattern living = without_marks(pattern);
  const Steps steps = stored_steps(living.rule(), "reverse");
  const Topology& grid = pattern.topology();
  if (traits_of(pattern.rule()).fills_empty_space && (options.margin || !grid.is_finite())) {
    throw InputError("a board under a B0 rule is searched whole, and takes no margin");
  }
  const std::int64_t margin = margin_from(options);
  Reversal result;
  if (options.margin || !grid.is_finite()) {
    result.margin = margin;
  }

  const std::size_t memory_bytes = task.limit_bytes();
  const auto require_room_for = [&](const Bounds& area) {
    require_memory(steps[0].size(approximate(area.width * area.height)).bytes(), memory_bytes,
                   "the search");
  };
  require_room_for(result.margin ? Bounds{} : living.frame());
  require_countable(cells_of(living), memory_bytes);
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  require_room_for(bounds);
  // In an infinite direction the coordinates may not fit in 64 bits, so the pattern is moved to 0.
  const Integer east = grid.width() == 0 ? bounds.x : 0;
  const Integer south = grid.height() == 0 ? bounds.y : 0;
  const PredecessorProblem problem(steps, grid,
                                   box_at(to_int64(bounds.x - east), to_int64(bounds.y - south),
                                          to_int64(bounds.width), to_int64(bounds.height)),
                                   bit_of(pattern.generation(), 0), options);
  require_memory(problem.bytes(), memory_bytes, "the search");

  const Cells target = living.translated(-east, -south).cells();
  Cells found;
  task.measure_progress_by([&] { return task.share_of_time(); });
  task.run_parts(1, [&](int /*part*/, Task& own) {
    found = problem.solve(target, own, result, report_population(options));
  });
  if (result.status == SearchStatus::found) {
    result.pattern = earlier(pattern, Pattern(found).translated(east, south), options.generations);
    require_checked(evolve(without_marks(*result.pattern), options.generations, {.threads = 1}) ==
                    living);
  }
  return result;
}

}  // namespace vivace
