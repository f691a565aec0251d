#include "board/packed_run.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <vector>

#include "board/repeat_finder.hpp"
#include "board/sheet.hpp"
#include "engine/runner.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"

namespace vivace::detail::board {
namespace {

// Both buffers of such a sheet fit in a first-level cache.
constexpr std::int64_t sheet_bytes = std::int64_t{12} << 10U;

// Work is counted in words stepped. Packing or unpacking a word costs about as much as this many.
constexpr std::int64_t packing_cost = 16;

// A few milliseconds of Life, after which the caller's thread looks at its Control.
constexpr std::int64_t round_work = std::int64_t{1} << 23U;

// Less work than this is over before another thread has woken.
constexpr double least_shared_work = 0x1p18;

// The generations between checks for a repeat. A check costs less than one generation. 24 is a
// multiple of 2 and 3, the periods of most ash.
constexpr std::int64_t comparison_interval = 24;

// Runs one group of a batch's boards after another. It can pause after any generation.
class SheetRun {
 public:
  SheetRun(const PackedJob& job, const Sheet::Shape& shape, const kernel::Circuit& circuit,
           std::atomic<std::size_t>& next_board)
      : job_(job),
        circuit_(circuit),
        next_board_(next_board),
        memory_(ceil_divide(shape.words(), kernel::line_words)),
        sheet_(shape, job.wrap, reinterpret_cast<std::uint64_t*>(memory_.data())),
        frame_(job.schedule.frames) {}

  void work(FrameVisitor visit) {
    const std::int64_t words = std::ssize(all_rows());
    for (std::int64_t left = round_work; left > 0 && (is_busy() || load()); left -= words) {
      const std::int64_t target = job_.schedule.at(frame_);
      generation_ += repeats_.skippable(target - generation_);
      if (generation_ < target) {
        step();
      } else {
        visit(frame_++, {first_, count_, sheet_.cells(1), sheet_.shape().pitch()});
        left -= packing_cost * words;
      }
    }
  }

  [[nodiscard]] bool is_busy() const { return frame_ < job_.schedule.frames; }

  // The work left on the current group, measured in whole boards.
  [[nodiscard]] double unfinished() const {
    const double done = static_cast<double>(generation_) / (job_.schedule.last() + 1.0);
    return is_busy() ? static_cast<double>(count_) * (1 - done) : 0;
  }

 private:
  struct alignas(8 * kernel::line_words) Line {
    std::array<std::uint64_t, kernel::line_words> words;
  };

  [[nodiscard]] std::span<std::uint64_t> all_rows() const {
    return sheet_.rows(1, sheet_.shape().rows);
  }

  bool load() {
    const auto room = static_cast<std::size_t>(sheet_.shape().boards);
    first_ = next_board_.fetch_add(room);
    if (first_ >= job_.boards.boards) {
      return false;
    }
    count_ = std::min(room, job_.boards.boards - first_);
    for (std::size_t index = 0; index < count_; ++index) {
      if (!kernel::kernels().pack_rows(kernel::board_at(job_.boards, first_ + index), 0,
                                       sheet_.shape().rows,
                                       sheet_.cells(1, static_cast<std::int64_t>(index)))) {
        throw_at_first_bad_cell(job_.boards);
      }
    }
    frame_ = 0;
    generation_ = 0;
    repeats_.reset();
    return true;
  }

  void step() {
    sheet_.step(circuit_);
    if (++generation_ % comparison_interval == 0) {
      repeats_.look(generation_, all_rows());
    }
  }

  const PackedJob& job_;
  const kernel::Circuit& circuit_;
  std::atomic<std::size_t>& next_board_;
  // The heap reuses its pages. Faulting in fresh pages would cost more than a few generations.
  std::vector<Line> memory_;
  Sheet sheet_;

  // The current group.
  std::size_t first_ = 0;
  std::size_t count_ = 0;
  std::size_t frame_;
  std::int64_t generation_ = 0;
  RepeatFinder<std::uint64_t> repeats_;
};

double cells_in_board(const PackedJob& job) {
  return static_cast<double>(job.boards.rows) * static_cast<double>(job.boards.columns);
}

int threads_for(const PackedJob& job, const Workers& workers) {
  const auto boards = static_cast<double>(job.boards.boards);
  const double passes = packing_cost * (job.schedule.frames + 1.0) + job.schedule.last();
  const double work = boards * cells_in_board(job) / 64 * passes;
  return static_cast<int>(
      std::clamp<double>(std::min(work / least_shared_work, boards), 1, workers.count()));
}

Sheet::Shape sheet_for(const ErasedBoard& boards, int threads) {
  Sheet::Shape shape{.columns = static_cast<std::int64_t>(boards.columns),
                     .rows = static_cast<std::int64_t>(boards.rows)};
  // A row is a whole number of vectors, of which up to 8 bytes are lost at its ends.
  const std::int64_t vectors = std::max<std::int64_t>(1, sheet_bytes / shape.rows / 64);
  shape.boards = std::clamp<std::int64_t>((64 * vectors - 8) / shape.pitch(), 1,
                                          ceil_divide(boards.boards, threads));
  return shape;
}

bool run_sheets(const PackedJob& job, Task& task, FrameVisitor visit) {
  const kernel::CompiledRule rule = kernel::CompiledRule::literal(job.rule);
  const int threads = threads_for(job, task.workers());
  std::atomic<std::size_t> next_board = 0;
  std::deque<SheetRun> runs;
  for (int thread = 0; thread < threads; ++thread) {
    runs.emplace_back(job, sheet_for(job.boards, threads), rule.circuit(0), next_board);
  }
  task.measure_progress_by([&] {
    auto done = static_cast<double>(std::min(next_board.load(), job.boards.boards));
    for (const SheetRun& run : runs) {
      done -= run.unfinished();
    }
    return done / static_cast<double>(job.boards.boards);
  });
  while (!task.should_stop()) {
    task.workers().run(threads, [&](int thread) { runs[thread].work(visit); });
    if (next_board >= job.boards.boards && std::ranges::none_of(runs, &SheetRun::is_busy)) {
      return true;
    }
  }
  return false;
}

// A board at a time, each with all the threads.
bool run_dense(const PackedJob& job, Task& task, FrameVisitor visit) {
  const auto grid = job.wrap ? Topology::torus : Topology::plane;
  const Topology topology = grid(static_cast<std::int64_t>(job.boards.columns),
                                 static_cast<std::int64_t>(job.boards.rows));
  const Bounds area = grid_bounds(topology);
  // Only the dense engine can step the true cells of a B0 rule. `automatic` lets it skip periods.
  static constexpr std::array engines{&engine::dense::engine_entry};
  const engine::EngineSetup setup{kernel::CompiledRule::literal(job.rule), topology, task.threads(),
                                  SIZE_MAX};
  for (std::size_t board = 0; board < job.boards.boards; ++board) {
    engine::Runner runner(
        Raster(std::make_shared<BitGrid>(pack(job.boards, board)), area.x, area.y), 0, setup,
        Engine::automatic, engines);
    task.measure_progress_by([&] {
      const double done = runner.generation().get_d() / (job.schedule.last() + 1.0);
      return (static_cast<double>(board) + done) / static_cast<double>(job.boards.boards);
    });
    for (std::size_t frame = 0; frame < job.schedule.frames; ++frame) {
      if (task.should_stop() ||
          !runner.advance(job.schedule.at(frame) - runner.generation(), task)) {
        return false;
      }
      visit(frame, {board, 1, bit_rows(*runner.cells().rows_of(area)->grid())});
    }
  }
  return true;
}

// The dense engine has one copy of a board, keeps its rows in the cache for many generations, and
// shares them among threads. But it takes tens of microseconds to start.
bool suits_dense_engine(const PackedJob& job) {
  constexpr double beyond_cache = 0x1p22;
  constexpr double least_cells = 0x1p17;
  constexpr double least_updates = 0x1p25;
  const double cells = cells_in_board(job);
  return cells >= beyond_cache ||
         (job.boards.boards == 1 && cells >= least_cells &&
          cells * static_cast<double>(job.schedule.last()) >= least_updates);
}

}  // namespace

void PackedBoards::unpack(const ErasedBoard& boards) const {
  for (std::size_t index = 0; index < count; ++index) {
    kernel::kernels().unpack_rows(kernel::board_at(boards, first + index), 0,
                                  static_cast<std::int64_t>(boards.rows), board(index));
  }
}

bool run_packed(const PackedJob& job, Task& task, FrameVisitor visit) {
  return suits_dense_engine(job) ? run_dense(job, task, visit) : run_sheets(job, task, visit);
}

}  // namespace vivace::detail::board
