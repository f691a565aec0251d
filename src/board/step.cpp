// Stepping the caller's boards, and recording their generations.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "board/batch_run.hpp"
#include "board/in_place.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"
#include "support/memory.hpp"

namespace vivace::detail::board {
namespace {

// Two cells share memory if moving some rows down is the same offset as moving some columns across.
bool cells_overlap(const ErasedBoard& board) {
  if (board.find_row != nullptr) {
    return false;
  }
  const auto down = static_cast<std::size_t>(std::abs(board.row_stride));
  const auto across = static_cast<std::size_t>(std::abs(board.column_stride));
  if (down == 0 || across == 0) {
    return (down == 0 && board.rows > 1) || (across == 0 && board.columns > 1);
  }
  const std::size_t common = std::gcd(down, across);
  return across / common < board.rows && down / common < board.columns;
}

// Boards cannot overlap if each stride exceeds the span of all the smaller ones, as in any slice of
// an array.
bool boards_may_overlap(const ErasedBoard& batch) {
  std::array axes{std::pair(std::abs(batch.board_stride), batch.boards),
                  std::pair(std::abs(batch.row_stride), batch.rows),
                  std::pair(std::abs(batch.column_stride), batch.columns)};
  std::ranges::sort(axes);
  std::ptrdiff_t reach = 0;
  for (const auto& [stride, count] : axes) {
    if (count > 1 && stride <= reach) {
      return true;
    }
    reach += stride * static_cast<std::ptrdiff_t>(count - 1);
  }
  return false;
}

// The boards from `first` on that `states` has cells for.
ErasedBoard boards_for(std::span<const std::uint8_t> states, const ErasedBoard& batch,
                       std::size_t first) {
  ErasedBoard boards = kernel::board_at(batch, first);
  boards.boards = states.size() / (batch.rows * batch.columns);
  return boards;
}

// Holds the results until no error or stop can occur. Only then are the boards overwritten.
class HeldResults {
 public:
  explicit HeldResults(const ErasedBoard& boards) : boards_(boards) {}

  void add(const PackedBoards& packed) {
    if (packed.numbers.size() == boards_.boards) {
      packed.unpack(boards_);
      return;
    }
    const auto last_row = static_cast<std::ptrdiff_t>(boards_.rows - 1) * packed.bits.stride;
    const std::int64_t board_bytes =
        packed.is_flat ? packed.pitch
                       : last_row + 8 * ceil_divide(static_cast<std::int64_t>(boards_.columns), 64);
    Group group{packed,
                {packed.bits.first, packed.board(packed.numbers.size() - 1).first + board_bytes},
                {packed.numbers.begin(), packed.numbers.end()}};
    group.packed.bits.first = group.bytes.data();
    group.packed.numbers = group.numbers;
    const std::scoped_lock lock(mutex_);
    groups_.push_back(std::move(group));
  }

  void add(std::size_t first, std::span<const std::uint8_t> states) {
    if (boards_for(states, boards_, first).boards == boards_.boards) {
      store_states(states, boards_);
    } else {
      states_.emplace_back(first, std::vector(states.begin(), states.end()));
    }
  }

  void write(Task& task) {
    for (const auto& [first, states] : states_) {
      store_states(states, boards_for(states, boards_, first));
    }
    // Fewer cells than this for each thread are written before another thread has woken.
    constexpr std::size_t least_written_cells = std::size_t{1} << 20U;
    const std::size_t useful = std::min(
        groups_.size(), boards_.boards * boards_.rows * boards_.columns / least_written_cells);
    const auto parts = std::clamp<std::size_t>(useful, 1, task.workers().count());
    task.workers().share(static_cast<int>(parts), groups_.size(), 1,
                         [&](std::size_t first, std::size_t end) {
                           for (; first < end; ++first) {
                             groups_[first].packed.unpack(boards_);
                           }
                         });
  }

 private:
  struct Group {
    PackedBoards packed;
    std::vector<std::uint8_t> bytes;
    std::vector<std::size_t> numbers;
  };

  const ErasedBoard& boards_;
  std::mutex mutex_;
  std::vector<Group> groups_;
  std::vector<std::pair<std::size_t, std::vector<std::uint8_t>>> states_;
};

bool record(const BatchJob& job, unsigned threads, const Control& control, FrameVisitor visit,
            StatesVisitor visit_states) {
  Task task(control, {.threads = threads});
  return kernel::has_no_cells(job.boards) || run_batch(job, task, visit, visit_states);
}

std::int64_t count_live(kernel::ConstBitRows bits, std::size_t rows, std::int64_t columns) {
  std::int64_t count = 0;
  for (; rows > 0; --rows, bits.first += rows > 0 ? bits.stride : 0) {
    for (std::int64_t column = 0; column < columns; column += 64) {
      std::uint64_t word = 0;
      std::memcpy(&word, bits.first + column / 8, sizeof word);
      count += std::popcount(word & low_bits(columns - column));
    }
  }
  return count;
}

}  // namespace

bool step(const ErasedBoard& board, const StepOptions& options, const Control& control) {
  return step(board, options, RuleList(options.each_rule), control);
}

bool trajectory(const ErasedBoard& board, const ErasedBoard& frames,
                const TrajectoryOptions& options, const Control& control) {
  return trajectory(board, frames, options, RuleList(options.each_rule), control);
}

Matrix<std::int64_t> populations(const ErasedBoard& board, const TrajectoryOptions& options,
                                 const Control& control) {
  return populations(board, options, RuleList(options.each_rule), control);
}

bool step(const ErasedBoard& board, const StepOptions& options, const RuleList& rules,
          const Control& control) {
  BatchJob job = stepping_job(board, options, rules);
  require_data(board);
  require_duration(control.time_limit);
  if (kernel::has_no_cells(board)) {
    return true;
  }
  if (board.boards == 1 ? cells_overlap(board) : boards_may_overlap(board)) {
    throw InputError("the board's strides make its cells share memory");
  }
  const bool is_life = job.has_one_rule() && options.rule == Rule();
  if (is_life && job.generations.empty() && options.generations == 0) {
    check_cells(board);
    return true;
  }
  if (is_life && job.generations.empty() && options.generations == 1 && board.boards == 1) {
    step_in_place(board, job.wrap);
    return true;
  }
  require_room_for_states(board, rule_with_most_states(job));
  if (is_life) {
    // Life is the same turned or mirrored, so the order of the cells does not matter.
    job.boards = kernel::in_memory_order(board);
  }
  Task task(control, {.threads = options.threads});
  HeldResults results(job.boards);
  try {
    if (!run_batch(
            job, task, [&](auto /*frame*/, const auto& packed) { results.add(packed); },
            [&](auto /*frame*/, std::size_t first, auto states) { results.add(first, states); })) {
      return false;
    }
  } catch (const InputError&) {
    if (is_life) {
      check_cells(board);  // Names a bad cell by the caller's own rows and columns.
    }
    throw;
  }
  results.write(task);
  return true;
}

bool trajectory(const ErasedBoard& board, const ErasedBoard& frames,
                const TrajectoryOptions& options, const RuleList& rules, const Control& control) {
  const BatchJob job = recording_job(board, options, rules);
  require_data(board);
  const Integer needed = Integer(options.frames()) * board.boards * board.rows * board.columns;
  if (needed != frames.columns) {
    throw InputError(fmt::format("the trajectory has {} cells, but there is room for {}",
                                 needed.get_str(), frames.columns));
  }
  require_room_for_states(frames, rule_with_most_states(job));
  ErasedBoard all = frames;
  all.rows = board.rows;
  all.columns = board.columns;
  all.row_stride = static_cast<std::ptrdiff_t>(board.columns);
  all.board_stride = static_cast<std::ptrdiff_t>(board.rows * board.columns);
  return record(
      job, options.threads, control,
      [&](std::size_t frame, const PackedBoards& packed) {
        packed.unpack(kernel::board_at(all, frame * board.boards));
      },
      [&](std::size_t frame, std::size_t first, std::span<const std::uint8_t> states) {
        store_states(states, boards_for(states, all, frame * board.boards + first));
      });
}

Matrix<std::int64_t> populations(const ErasedBoard& board, const TrajectoryOptions& options,
                                 const RuleList& rules, const Control& control) {
  const BatchJob job = recording_job(board, options, rules);
  require_data(board);
  const double bytes =
      8.0 * static_cast<double>(options.frames()) * static_cast<double>(board.boards);
  // Asking the system for its memory size would take longer than a small job does.
  if (constexpr double surely_there = 0x1p24; bytes > surely_there) {
    require_memory(bytes, memory_limit(), "the list of populations");
  }
  const std::size_t size = board.rows * board.columns;
  Matrix<std::int64_t> counts(options.frames(), board.boards);
  const bool is_done = record(
      job, options.threads, control,
      [&](std::size_t frame, const PackedBoards& packed) {
        const std::size_t rows = packed.is_flat ? 1 : board.rows;
        for (std::size_t index = 0; index < packed.numbers.size(); ++index) {
          counts[frame][packed.numbers[index]] =
              count_live(packed.board(index), rows, static_cast<std::int64_t>(size / rows));
        }
      },
      [&](std::size_t frame, std::size_t first, std::span<const std::uint8_t> states) {
        const unsigned live_bits = has_marks(job.rule_of(first)) ? 1 : UINT8_MAX;
        for (std::size_t index = 0; index < states.size() / size; ++index) {
          counts[frame][first + index] =
              std::ranges::count_if(states.subspan(index * size, size),
                                    [&](unsigned state) { return (state & live_bits) != 0; });
        }
      });
  if (!is_done) {
    throw StopError(control.why_stopped());
  }
  return counts;
}

}  // namespace vivace::detail::board

std::size_t vivace::TrajectoryOptions::frames() const {
  detail::require_forwards(generations);
  if (every < 1) {
    throw InputError("every must be at least 1");
  }
  // With 32-bit addresses, a count that is cut short here is still too large for any memory.
  return static_cast<std::size_t>(std::min<std::uint64_t>(generations / every, SIZE_MAX - 1)) + 1;
}
