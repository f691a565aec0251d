#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "pattern/marks.hpp"
#include "pattern/packing.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/background.hpp"
#include "search/predecessor.hpp"
#include "support/memory.hpp"
#include "support/workers.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::sat {
namespace {

void require_checked(bool leads_there) {
  if (!leads_there) {
    throw Error("the solver's predecessor does not lead to the input, which is a fault in Vivace");
  }
}

auto poster(Supervisor& supervisor, const ReverseOptions& options) {
  return [&](std::size_t population) {
    if (options.minimize) {
      supervisor.post(fmt::format("{} cells so far", population));
    }
  };
}

// It is as many generations earlier, or else at the first that has the right background.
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

// The boards of a batch, each on the grid that it is.
class BoardJob {
 public:
  BoardJob(const ErasedBoard& boards, const ReverseOptions& options, const Steps& steps)
      : boards_(boards),
        options_(options),
        area_{-(width() / 2), -(height() / 2), width(), height()},
        problem_(
            steps,
            (options.edges == Edges::wrap ? Topology::torus : Topology::plane)(width(), height()),
            area_, 0, options) {}

  [[nodiscard]] double bytes() const { return problem_.bytes(); }

  Reversal solve(std::size_t index, const Effort& effort,
                 absl::FunctionRef<void(std::size_t)> improved) const {
    const Matrix<std::uint8_t> board = unpack(pack(boards_, index));
    Cells target;
    area_.for_each([&](Cell cell) {
      if (board[cell.y - area_.y][cell.x - area_.x] != 0) {
        target.push_back(cell);
      }
    });
    Reversal result;
    const Cells found = problem_.solve(target, effort, result, improved);
    if (result.status == SearchStatus::found) {
      result.board = {board.rows(), board.columns()};
      for (const Cell cell : found) {
        result.board[cell.y - area_.y][cell.x - area_.x] = 1;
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
  const ReverseOptions& options_;
  Rectangle area_;
  PredecessorProblem problem_;
};

// Threads gain more on boards of their own than in a race on one.
std::vector<Reversal> reverse_each(const BoardJob& job, std::size_t boards,
                                   const ReverseOptions& options, const Control& control) {
  // Room for what a solver learns in its first minutes.
  constexpr double spare_bytes = 64 << 20;
  const std::size_t memory_bytes = memory_limit(options.memory_bytes);
  require_memory(job.bytes(), memory_bytes, "the search");
  const int threads = Workers(options.threads).count();
  const double room = static_cast<double>(memory_bytes) / (2 * job.bytes() + spare_bytes);
  const int at_once = static_cast<int>(
      std::max(1.0, std::min({static_cast<double>(threads), static_cast<double>(boards), room})));

  std::vector<Reversal> results(boards);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const Notice notice = boards == 1 ? options.notice : Notice();
  Supervisor supervisor(control, notice);
  const auto effort = [&] {
    return Effort(supervisor.token(), options.time_limit, threads / at_once,
                  memory_bytes / at_once);
  };
  const auto work = [&] {
    for (std::size_t index = next++; index < boards; index = next++, ++done) {
      results[index] = supervisor.token().stop_requested()
                           ? Reversal{.reason = "interrupted"}
                           : job.solve(index, effort(), poster(supervisor, options));
    }
  };
  const Effort first = effort();
  supervisor.run(at_once, work, [&] {
    return boards == 1 ? first.share_of_time()
                       : static_cast<double>(done) / static_cast<double>(boards);
  });
  return results;
}

}  // namespace
}  // namespace detail::sat

std::string_view status_name(SearchStatus status) noexcept {
  return status == SearchStatus::found  ? "found"
         : status == SearchStatus::none ? "none"
                                        : "unknown";
}

std::vector<Reversal> detail::reverse(const ErasedBoard& boards, const ReverseOptions& options,
                                      const Control& control) {
  using namespace sat;
  if (options.margin || options.edges == Edges::infinite) {
    throw InputError("a board is searched whole; for a margin or the plane, make it a Pattern");
  }
  require_forwards(options.generations);
  require_time(options.time_limit);
  require_two_state(options.rule, "reverse");
  check_cells(boards);
  if (boards.rows == 0 || boards.columns == 0) {
    return {boards.boards,
            {.status = SearchStatus::found,
             .board = {boards.rows, boards.columns},
             .minimal = options.minimize}};
  }
  const RuleClauses clauses(table_of(options.rule));
  const Steps steps{clauses, clauses};
  return reverse_each(BoardJob(boards, options, steps), boards.boards, options, control);
}

Reversal reverse(const Pattern& pattern, const ReverseOptions& options, const Control& control) {
  using namespace detail;
  using namespace detail::sat;
  if (options.edges != Edges::dead || options.rule != Rule()) {
    throw InputError("a Pattern has its own rule and edges: use with_rule or with_edges");
  }
  require_time(options.time_limit);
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

  const std::size_t memory_bytes = memory_limit(options.memory_bytes);
  const auto require_room_for = [&](const Bounds& area) {
    require_memory(steps[0].size(approximate(area.width * area.height)).bytes(), memory_bytes,
                   "the search");
  };
  require_room_for(result.margin ? Bounds{} : living.frame());
  require_countable(cells_of(living), memory_bytes);
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  require_room_for(bounds);
  // Along an infinite side, coordinates may not fit in 64 bits.
  const Integer east = grid.width() == 0 ? bounds.x : 0;
  const Integer south = grid.height() == 0 ? bounds.y : 0;
  const PredecessorProblem problem(
      steps, grid,
      {Integer(bounds.x - east).get_si(), Integer(bounds.y - south).get_si(), bounds.width.get_si(),
       bounds.height.get_si()},
      bit_of(pattern.generation(), 0), options);
  require_memory(problem.bytes(), memory_bytes, "the search");

  const Cells target = living.translated(-east, -south).cells();
  Supervisor supervisor(control, options.notice);
  const Effort effort(supervisor.token(), options.time_limit, Workers(options.threads).count(),
                      memory_bytes);
  Cells found;
  supervisor.run(
      1, [&] { found = problem.solve(target, effort, result, poster(supervisor, options)); },
      [&] { return effort.share_of_time(); });
  if (result.status == SearchStatus::found) {
    result.pattern = earlier(pattern, Pattern(found).translated(east, south), options.generations);
    require_checked(evolve(without_marks(*result.pattern), options.generations, {.threads = 1}) ==
                    living);
  }
  return result;
}

}  // namespace vivace
