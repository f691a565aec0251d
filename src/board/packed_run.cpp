#include "board/packed_run.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "board/group_run.hpp"
#include "engine/runner.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"

namespace vivace::detail::board {
namespace {

using Kind = kernel::SliceRule::Kind;
using Numbers = std::vector<std::size_t>;

// Taking a cell in or out costs about as much as stepping it this many times.
constexpr double packing_generations = 16;

// Fewer updates of cells than this are over before another thread has woken.
constexpr double least_shared_updates = 0x1p25;

// Compiling a rule takes about a millisecond. Masks lose that much against a compiled rule in this
// many updates of cells.
constexpr double compiling_updates_of_counts = 0x1p28;
constexpr double compiling_updates_of_table = 0x1p23;

// A caller with only one rule may well call again, and the compiled rule is remembered.
constexpr double likely_calls = 64;

double cells_in_board(const BatchJob& job) {
  return static_cast<double>(job.boards.rows) * static_cast<double>(job.boards.columns);
}

double updates_of(const BatchJob& job, std::span<const std::size_t> numbers) {
  double generations =
      static_cast<double>(job.schedule.last()) * static_cast<double>(numbers.size());
  if (!job.generations.empty()) {
    generations = 0;
    for (const std::size_t board : numbers) {
      generations += static_cast<double>(job.generations[board]);
    }
  }
  return generations * cells_in_board(job);
}

bool repays_compiling(bool is_by_counts, double updates) {
  return updates >= (is_by_counts ? compiling_updates_of_counts : compiling_updates_of_table);
}

class PackedRun {
 public:
  PackedRun(const BatchJob& job, std::size_t boards, Task& task, FrameVisitor visit)
      : job_(job), boards_(static_cast<double>(boards)), task_(task), visit_(visit) {}

  bool run_one_rule(Numbers numbers) {
    const bool is_life = job_.rule == Rule();
    const bool is_by_counts = is_life || count_rule_of(table_of(job_.rule));
    if (is_life || repays_compiling(is_by_counts, likely_calls * updates_of(job_, numbers))) {
      return run_compiled(numbers, job_.rule);
    }
    return run_section(numbers, is_by_counts ? Kind::counts : Kind::table);
  }

  /// A rule is compiled if its boards have enough to do. The rest share groups, and have masks.
  bool run_many_rules(Numbers numbers) {
    const std::span<const RuleList::Key> keys = job_.rules.keys();
    if (job_.rules.others().empty() && !repays_compiling(true, updates_of(job_, numbers))) {
      return run_section(numbers, Kind::counts);
    }
    std::ranges::sort(numbers, {},
                      [&](std::size_t board) { return std::pair(keys[board], board); });
    std::array<Numbers, 2> masked;
    for (auto first = numbers.begin(); first != numbers.end();) {
      const RuleList::Key key = keys[*first];
      const std::span<std::size_t> same(
          first,
          std::find_if(first, numbers.end(), [&](std::size_t it) { return keys[it] != key; }));
      const bool is_by_counts = key < RuleList::first_other;
      if (!repays_compiling(is_by_counts, updates_of(job_, same)) || !fills_vectors(same.size())) {
        masked[is_by_counts ? 0 : 1].insert(masked[is_by_counts ? 0 : 1].end(), same.begin(),
                                            same.end());
      } else if (!run_compiled(same, job_.rules.rule_of(key))) {
        return false;
      }
      first += std::ssize(same);
    }
    return run_section(masked[0], Kind::counts) && run_section(masked[1], Kind::table);
  }

  /// A board at a time, each with all the threads.
  bool run_dense(std::size_t board) {
    const auto grid = job_.wrap ? Topology::torus : Topology::plane;
    const Topology topology = grid(static_cast<std::int64_t>(job_.boards.columns),
                                   static_cast<std::int64_t>(job_.boards.rows));
    const Bounds area = grid_bounds(topology);
    const Schedule schedule = job_.schedule_of(board);
    // Only the dense engine can step the true cells of a B0 rule. `automatic` lets it skip periods.
    static constexpr std::array engines{&engine::dense::engine_entry};
    engine::Runner runner(
        Raster(std::make_shared<BitGrid>(pack(job_.boards, board)), area.x, area.y), 0,
        {kernel::CompiledRule::literal(job_.rule_of(board)), topology, task_.threads(), SIZE_MAX},
        Engine::automatic, engines);
    task_.measure_progress_by(
        [&] { return (done_ + runner.generation().get_d() / (schedule.last() + 1.0)) / boards_; });
    for (std::size_t frame = 0; frame < schedule.frames; ++frame) {
      if (task_.should_stop() || !runner.advance(schedule.at(frame) - runner.generation(), task_)) {
        return false;
      }
      visit_(frame, {{&board, 1}, bit_rows(*runner.cells().rows_of(area)->grid())});
    }
    ++done_;
    return true;
  }

 private:
  /// Fewer cells would leave most of the bits idle, or most of the time to the halo.
  [[nodiscard]] bool fills_vectors(std::size_t boards) const {
    return static_cast<double>(boards) * cells_in_board(job_) >= 0x1p14;
  }

  bool run_compiled(std::span<std::size_t> numbers, const Rule& rule) {
    return run_section(numbers, Kind::circuit, kernel::CompiledRule::literal(rule).circuit(0));
  }

  bool run_section(std::span<std::size_t> numbers, Kind kind, const kernel::Circuit& circuit = {}) {
    if (!job_.generations.empty()) {
      std::ranges::sort(numbers, {},
                        [&](std::size_t it) { return std::pair(job_.generations[it], it); });
    }
    Section section{numbers, kind, circuit};
    const int threads = threads_for(section);
    std::deque<GroupRun> runs;
    for (int thread = 0; thread < threads; ++thread) {
      runs.emplace_back(job_, section, threads);
    }
    task_.measure_progress_by([&] {
      double done = done_ + static_cast<double>(std::min(section.taken.load(), numbers.size()));
      for (const GroupRun& run : runs) {
        done -= run.unfinished();
      }
      return done / boards_;
    });
    while (section.taken < numbers.size() || std::ranges::any_of(runs, &GroupRun::is_busy)) {
      if (task_.should_stop()) {
        return false;
      }
      task_.workers().run(threads, [&](int thread) { runs[thread].work(visit_); });
    }
    done_ += static_cast<double>(numbers.size());
    return true;
  }

  int threads_for(const Section& section) {
    const auto boards = static_cast<double>(section.numbers.size());
    const double work =
        updates_of(job_, section.numbers) * section.rule().relative_cost() +
        packing_generations * (job_.schedule.frames + 1.0) * boards * cells_in_board(job_);
    const double useful = std::min(std::max(1.0, work / least_shared_updates), boards);
    return static_cast<int>(useful < 2 ? useful
                                       : std::min<double>(useful, task_.workers().count()));
  }

  const BatchJob& job_;
  double boards_;
  double done_ = 0;
  Task& task_;
  FrameVisitor visit_;
};

// The dense engine keeps a large board's cells in the cache for many generations, and shares them
// among threads. But it takes tens of microseconds to start.
bool suits_dense_engine(const BatchJob& job, std::span<const std::size_t> numbers) {
  constexpr double beyond_cache = 0x1p22;
  constexpr double least_shared_cells = 0x1p21;
  return cells_in_board(job) >= (numbers.size() == 1 ? least_shared_cells : beyond_cache);
}

}  // namespace

bool run_packed(const BatchJob& job, Numbers numbers, Task& task, FrameVisitor visit) {
  PackedRun run(job, numbers.size(), task, visit);
  if (suits_dense_engine(job, numbers)) {
    return std::ranges::all_of(numbers, [&](std::size_t board) { return run.run_dense(board); });
  }
  return job.has_one_rule() ? run.run_one_rule(std::move(numbers))
                            : run.run_many_rules(std::move(numbers));
}

}  // namespace vivace::detail::board
