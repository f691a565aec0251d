#include "board/state_run.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "board/repeat_finder.hpp"
#include "engine/states/stepper.hpp"
#include "pattern/packing.hpp"

namespace vivace::detail::board {
namespace {

// Every cell of a board is stepped anyway, so larger pieces lose nothing, and have less margin.
constexpr int least_piece_side = 256;

// Cells per thread: the fewest that repay waking it, and the most between two checks for a stop.
constexpr std::int64_t least_shared_cells = 1 << 16;
constexpr std::int64_t cells_per_poll = 1 << 19;

// Shorter runs do not look for a repeat, and so avoid a copy of the boards.
constexpr std::int64_t first_landmark = 256;

class StateBoards {
 public:
  StateBoards(const BatchJob& job, Task& task)
      : wrapping_{static_cast<std::int64_t>(job.boards.columns),
                  static_cast<std::int64_t>(job.boards.rows), job.wrap},
        reach_(traits_of(job.rule).reach),
        now_(copy_states(job.boards, job.rule)),
        next_(now_.size()),
        task_(task) {
    steppers_.emplace_back(kernel::CompiledRule::of_any_family(job.rule, true));
    const auto threads =
        std::min<std::int64_t>(task_.workers().count(), std::ssize(now_) / least_shared_cells);
    while (std::ssize(steppers_) < threads) {
      steppers_.push_back(steppers_[0].twin());
    }
    const std::int64_t side = std::max(steppers_[0].best_side(), least_piece_side);
    for (std::int64_t y = 0; y < wrapping_.height; y += side) {
      for (std::int64_t x = 0; x < wrapping_.width; x += side) {
        pieces_.push_back(box_at(x, y, side, side).cut_to(wrapping_.grid()));
      }
    }
    count_ = job.boards.boards * pieces_.size();
    batch_ = steppers_.size() * ceil_divide(cells_per_poll, pieces_[0].grown(reach_).size());
  }

  [[nodiscard]] std::span<const std::uint8_t> states() const { return now_; }

  /// Returns false if the task stopped first.
  bool step() {
    for (std::size_t first = 0; first < count_; first += batch_) {
      if (task_.should_stop()) {
        return false;
      }
      std::atomic<std::size_t> next = first;
      task_.workers().run(static_cast<int>(steppers_.size()), [&](int part) {
        for (std::size_t index = 0; (index = next++) < std::min(first + batch_, count_);) {
          step_piece(index / pieces_.size(), pieces_[index % pieces_.size()], steppers_[part]);
        }
      });
    }
    std::swap(now_, next_);
    return true;
  }

 private:
  void step_piece(std::size_t board, const Box& piece, engine::states::StateStepper& stepper) {
    const auto bytes_in = [&](std::vector<std::uint8_t>& all) {
      return engine::states::Bytes{
          all.data() + board * wrapping_.grid().size(), wrapping_.width, {}};
    };
    const engine::states::Bytes window = stepper.begin(piece);
    wrapping_.for_each_image(
        piece.grown(reach_), [&](const Box& part, std::int64_t x, std::int64_t y) {
          engine::states::copy_area(part, bytes_in(now_), window.moved(-x, -y));
        });
    engine::states::copy_area(piece, stepper.step(0), bytes_in(next_));
  }

  engine::states::Wrapping wrapping_;
  int reach_;
  std::vector<std::uint8_t> now_;
  std::vector<std::uint8_t> next_;
  Task& task_;
  std::vector<engine::states::StateStepper> steppers_;
  std::vector<Box> pieces_;
  std::size_t count_ = 0;
  std::size_t batch_ = 0;
};

}  // namespace

bool run_states(const BatchJob& job, Task& task, StatesVisitor visit) {
  StateBoards boards(job, task);
  RepeatFinder<std::uint8_t> repeats;
  std::int64_t done = 0;
  task.measure_progress_by(
      [&] { return static_cast<double>(done) / static_cast<double>(job.schedule.last()); });
  for (std::size_t frame = 0; frame < job.schedule.frames; ++frame) {
    for (const std::int64_t goal = job.schedule.at(frame); done < goal;) {
      if (!boards.step()) {
        return false;
      }
      if (++done >= first_landmark) {
        repeats.look(done, boards.states());
      }
      done += repeats.skippable(goal - done);
    }
    visit(frame, 0, boards.states());
  }
  return true;
}

}  // namespace vivace::detail::board
