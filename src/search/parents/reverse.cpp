#include <algorithm>
#include <map>
#include <utility>

#include "format/true_cells.hpp"
#include "pattern/marks.hpp"
#include "pattern/packing.hpp"
#include "pattern/pattern_data.hpp"
#include "search/driver.hpp"
#include "search/parents/parent_search.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::search::parents {
namespace {

using sat::PredecessorProblem;
using sat::RuleClauses;
using sat::Steps;

// A problem that is too large for the solver is refused, but only after its periodic start has been
// tried if it has no more live cells than this. That takes under a second.
constexpr int most_cells_for_start = 100'000;

// Without a limit, a search for the nearest board would seldom end.
std::optional<Seconds> time_limit_of(const ReverseOptions& options, const Control& control,
                                     std::size_t boards) {
  const bool has_limit = options.time_limit || (boards == 1 && control.time_limit);
  constexpr Seconds default_nearest_time{10};
  return options.nearest && !has_limit ? default_nearest_time : options.time_limit;
}

// Finds predecessors for the boards of a batch. Each board is a whole finite grid.
class BoardJob {
 public:
  BoardJob(const ErasedBoard& boards, ReverseOptions options, const RuleClauses& clauses)
      : boards_(boards),
        options_(std::move(options)),
        steps_{clauses, clauses},
        area_(box_at(-(width() / 2), -(height() / 2), width(), height())),
        problem_(steps_, grid(), area_, 0, options_) {}
  BoardJob(const BoardJob&) = delete;
  BoardJob& operator=(const BoardJob&) = delete;

  /// A search for the nearest board does without the solver if that does not fit.
  [[nodiscard]] double bytes() const { return options_.nearest ? 0 : problem_.bytes(); }

  [[nodiscard]] double area() const { return area_.area(); }

  Reversal solve(std::size_t index, Task& task) const {
    const Matrix<std::uint8_t> board = unpack(pack(boards_, index));
    const Pattern target = format::as_true_cells(
        Pattern(board.view()).with_edges(options_.edges).with_rule(options_.rule));
    Reversal result = find_parent(target, problem_, options_, task);
    if (const std::optional<Pattern> found = std::exchange(result.pattern, std::nullopt)) {
      result.board = found->board().cells;
    }
    return result;
  }

 private:
  [[nodiscard]] Topology grid() const {
    return (options_.edges == Edges::wrap ? Topology::torus : Topology::plane)(width(), height());
  }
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
      own.notice = boards.boards == 1 ? own.notice : nullptr;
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
  const std::optional<Seconds> time_limit = time_limit_of(options, control, boards);
  Task task(control,
            {options.threads, options.memory_bytes, boards == 1 ? time_limit : std::nullopt});
  if (boards != 1 || jobs[0].area() > most_cells_for_start) {
    require_memory(jobs.most_bytes(), task.limit_bytes(), "the search");
  }
  const int threads = task.workers().count();
  const double room =
      static_cast<double>(task.limit_bytes()) / (2 * jobs.most_bytes() + spare_bytes);
  const int at_once = static_cast<int>(
      std::max(1.0, std::min({static_cast<double>(threads), static_cast<double>(boards), room})));
  const Limits for_each_board{static_cast<unsigned>(threads / at_once),
                              task.limit_bytes() / at_once, time_limit};
  const auto make_worker = [&](Task& own) {
    return [&](std::uint64_t index) {
      Task board(own, for_each_board);
      return jobs[index].solve(index, board);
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
  while (results.size() < boards) {
    // After a stop, this gives the empty board at once.
    Task board(task, for_each_board);
    results.push_back(options.nearest
                          ? jobs[results.size()].solve(results.size(), board)
                          : Reversal{.reason = std::string(reason_name(*task.reason()))});
  }
  return results;
}

}  // namespace
}  // namespace detail::search::parents

std::string_view status_name(SearchStatus status) noexcept {
  return status == SearchStatus::found  ? "found"
         : status == SearchStatus::none ? "none"
                                        : "unknown";
}

std::vector<Reversal> detail::reverse(const ErasedBoard& boards, const ReverseOptions& options,
                                      const Control& control) {
  using namespace search::parents;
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
             .minimal = options.minimize,
             .errors = options.nearest ? std::optional<std::uint64_t>(0) : std::nullopt}};
  }
  return reverse_each(BoardJobs(boards, options), boards.boards, options, control);
}

Reversal reverse(const Pattern& pattern, const ReverseOptions& options, const Control& control) {
  using namespace detail;
  using namespace detail::search::parents;
  using namespace detail::search::sat;
  if (options.edges != Edges::dead || options.rule != Rule() || !options.each_rule.empty() ||
      !options.each_generations.empty()) {
    throw InputError("a Pattern has its own rule and edges: use with_rule or with_edges");
  }
  Task task(control, {options.threads, options.memory_bytes, time_limit_of(options, control, 1)});
  require_no_walls(pattern, "reverse");
  const Pattern living = without_marks(pattern);
  const Steps steps = stored_steps(living.rule(), "reverse");
  const Topology& grid = pattern.topology();
  if (traits_of(pattern.rule()).fills_empty_space && (options.margin || !grid.is_finite())) {
    throw InputError("a board under a B0 rule is searched whole, and takes no margin");
  }
  const std::int64_t margin = margin_from(options);
  const bool has_margin = options.margin || !grid.is_finite();

  const std::size_t memory_bytes = task.limit_bytes();
  const auto require_room_for = [&](const Bounds& area) {
    require_memory(steps[0].size(approximate(area.width * area.height)).bytes(), memory_bytes,
                   "the search");
  };
  require_room_for(has_margin || options.nearest ? Bounds{} : living.frame());
  require_countable(cells_of(living), memory_bytes);
  const bool tries_start = options.nearest || living.population() <= most_cells_for_start;
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  require_room_for(tries_start ? Bounds{} : bounds);
  if (std::max(bounds.width, bounds.height) > Topology::max_side) {
    throw LimitError("the pattern must be at most 2,000,000,000 cells across");
  }
  // In an infinite direction the coordinates may not fit in 64 bits, so the pattern is moved to 0.
  const Integer east = grid.width() == 0 ? bounds.x : 0;
  const Integer south = grid.height() == 0 ? bounds.y : 0;
  const PredecessorProblem problem(steps, grid,
                                   box_at(to_int64(bounds.x - east), to_int64(bounds.y - south),
                                          to_int64(bounds.width), to_int64(bounds.height)),
                                   bit_of(pattern.generation(), 0), options);
  require_memory(tries_start ? 0 : problem.bytes(), memory_bytes, "the search");

  const Pattern target = living.translated(-east, -south);
  Reversal result;
  task.measure_progress_by([&] { return task.share_of_time(); });
  task.run_parts(
      1, [&](int /*part*/, Task& own) { result = find_parent(target, problem, options, own); });
  if (result.pattern) {
    result.pattern = earlier(pattern, result.pattern->translated(east, south), options.generations);
  }
  result.margin = has_margin ? std::optional(margin) : std::nullopt;
  return result;
}

}  // namespace vivace
