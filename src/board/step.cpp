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

#include "board/in_place.hpp"
#include "board/packed_run.hpp"
#include "board/state_run.hpp"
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

bool wraps(Edges edges) {
  if (edges == Edges::infinite) {
    throw InputError(
        "a board cannot grow: for infinite edges, make it a Pattern, for evolve or a Universe");
  }
  return edges == Edges::wrap;
}

// Holds the results, packed, until no error or stop can occur. Only then are the boards
// overwritten.
class HeldResults {
 public:
  explicit HeldResults(const ErasedBoard& boards) : boards_(boards) {}

  void add(const PackedBoards& packed) {
    if (packed.count == boards_.boards) {
      packed.unpack(boards_);
      return;
    }
    const auto last_row = static_cast<std::ptrdiff_t>(boards_.rows - 1) * packed.bits.stride;
    const std::uint8_t* const end = packed.board(packed.count - 1).first + last_row +
                                    8 * ceil_divide(static_cast<std::int64_t>(boards_.columns), 64);
    Group group{packed, {packed.bits.first, end}};
    group.packed.bits.first = group.bytes.data();
    const std::scoped_lock lock(mutex_);
    groups_.push_back(std::move(group));
  }

  void unpack(Workers& workers) {
    const auto parts = std::clamp<std::size_t>(groups_.size(), 1, workers.count());
    workers.share(static_cast<int>(parts), groups_.size(), 1,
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
  };

  const ErasedBoard& boards_;
  std::mutex mutex_;
  std::vector<Group> groups_;
};

bool record(const ErasedBoard& boards, const TrajectoryOptions& options, const Control& control,
            FrameVisitor visit, StatesVisitor visit_states) {
  const PackedJob job{
      boards, {0, options.every, options.frames()}, options.rule, wraps(options.edges)};
  require_data(boards);
  Task task(control, {.threads = options.threads});
  return kernel::has_no_cells(boards) ||
         (is_two_state(options.rule) ? run_packed(job, task, visit)
                                     : run_states(job, task, visit_states));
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
  const bool wrap = wraps(options.edges);
  require_forwards(options.generations);
  require_data(board);
  require_duration(control.time_limit);
  if (kernel::has_no_cells(board)) {
    return true;
  }
  if (board.boards == 1 ? cells_overlap(board) : boards_may_overlap(board)) {
    throw InputError("the board's strides make its cells share memory");
  }
  if (!is_two_state(options.rule)) {
    require_room_for_states(board, options.rule);
    Task task(control, {.threads = options.threads});
    return run_states({board, {options.generations}, options.rule, wrap}, task,
                      [&](std::size_t /*frame*/, auto states) { store_states(states, board); });
  }
  const bool is_life = options.rule == Rule();
  if (options.generations == 0 && is_life) {
    check_cells(board);
    return true;
  }
  if (options.generations == 1 && is_life && board.boards == 1) {
    step_in_place(board, wrap);
    return true;
  }
  // Life is the same turned or mirrored, so the order of the cells does not matter.
  const PackedJob job{
      is_life ? kernel::in_memory_order(board) : board, {options.generations}, options.rule, wrap};
  Task task(control, {.threads = options.threads});
  HeldResults results(job.boards);
  try {
    if (!run_packed(job, task, [&](auto, const auto& packed) { results.add(packed); })) {
      return false;
    }
  } catch (const InputError&) {
    check_cells(board);  // Names a bad cell by the caller's own rows and columns.
    throw;
  }
  results.unpack(task.workers());
  return true;
}

bool trajectory(const ErasedBoard& board, const ErasedBoard& frames,
                const TrajectoryOptions& options, const Control& control) {
  const Integer needed = Integer(options.frames()) * board.boards * board.rows * board.columns;
  if (needed != frames.columns) {
    throw InputError(fmt::format("the trajectory has {} cells, but there is room for {}",
                                 needed.get_str(), frames.columns));
  }
  require_room_for_states(frames, options.rule);
  ErasedBoard all = frames;
  all.rows = board.rows;
  all.columns = board.columns;
  all.row_stride = static_cast<std::ptrdiff_t>(board.columns);
  all.board_stride = static_cast<std::ptrdiff_t>(board.rows * board.columns);
  return record(
      board, options, control,
      [&](std::size_t frame, const PackedBoards& packed) {
        packed.unpack(kernel::board_at(all, frame * board.boards));
      },
      [&](std::size_t frame, std::span<const std::uint8_t> states) {
        ErasedBoard boards = kernel::board_at(all, frame * board.boards);
        boards.boards = board.boards;
        store_states(states, boards);
      });
}

Matrix<std::int64_t> populations(const ErasedBoard& board, const TrajectoryOptions& options,
                                 const Control& control) {
  const double bytes =
      8.0 * static_cast<double>(options.frames()) * static_cast<double>(board.boards);
  // Asking the system for its memory size would take longer than a small job does.
  if (constexpr double surely_there = 0x1p24; bytes > surely_there) {
    require_memory(bytes, memory_limit(), "the list of populations");
  }
  const unsigned live_bits = has_marks(options.rule) ? 1 : UINT8_MAX;
  Matrix<std::int64_t> counts(options.frames(), board.boards);
  const bool is_done = record(
      board, options, control,
      [&](std::size_t frame, const PackedBoards& packed) {
        for (std::size_t index = 0; index < packed.count; ++index) {
          counts[frame][packed.first + index] =
              count_live(packed.board(index), board.rows, static_cast<std::int64_t>(board.columns));
        }
      },
      [&](std::size_t frame, std::span<const std::uint8_t> states) {
        const std::size_t size = board.rows * board.columns;
        for (std::size_t index = 0; index < board.boards; ++index) {
          counts[frame][index] =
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
