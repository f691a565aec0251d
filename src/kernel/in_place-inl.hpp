// One generation of Life on the caller's own board, in place, with O(1) extra memory.
//
// A cell is 0 or 1, so its second bit is free:
//
//   bit 0   the state now, which is all that neighbours ever read
//   bit 1   the next state
//
// `mark` sets bit 1 of the cells that will be alive. One row behind it, where no neighbour needs
// bit 0 any more, `shift_down` moves bit 1 into bit 0. A lane of a vector holds one cell.
#if defined(VIVACE_IN_PLACE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_IN_PLACE_INL
#undef VIVACE_IN_PLACE_INL
#else
#define VIVACE_IN_PLACE_INL
#endif

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernel/typed_board.hpp"
#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

/// Calls `visit(index)` for vectors that cover `count` cells. The last may overlap the one before.
template <std::ptrdiff_t width>
HWY_INLINE void for_each_vector(std::ptrdiff_t count, const auto& visit) {
#pragma GCC unroll 2
  for (std::ptrdiff_t index = 0; index < count - width; index += width) {
    visit(index);
  }
  visit(count - width);
}

/// Steps a board, with vectors of type `Tag` that are no wider than a row.
template <class Tag>
class InPlaceStep {
  using Cell = hn::TFromD<Tag>;
  using Cells = hn::Vec<Tag>;

  static constexpr std::ptrdiff_t width = hn::MaxLanes(Tag());
  static constexpr std::ptrdiff_t beyond_edge = -1;

  /// A row is marked a piece at a time, so that its sums take a fixed 2 KiB of the stack.
  static constexpr std::ptrdiff_t piece = 2048 / sizeof(Cell);

 public:
  InPlaceStep(const TypedBoard<Cell>& board, bool wrap) : board_(board), wrap_(wrap) {}

  void run() const {
    const std::ptrdiff_t last = board_.rows() - 1;
    for (std::ptrdiff_t row = 0; row <= last; ++row) {
      const Rows rows{row_seen_at(row - 1), board_.row(row), row_seen_at(row + 1),
                      board_.row(std::min(row + 2, last))};
      for (std::ptrdiff_t next = 0; next < board_.columns(); next += piece) {
        const std::ptrdiff_t first = std::min(next, board_.columns() - width);
        mark(rows, first, std::min(piece, board_.columns() - first));
      }
      if (row > 1) {
        shift_down(board_.row(row - 1));
      }
    }
    // The first row has waited until now, because on a torus the last row reads it.
    shift_down(board_.row(0));
    if (last > 0) {
      shift_down(board_.row(last));
    }
  }

 private:
  /// `mask` picks out the state now. Beyond a dead edge it is 0, and any row will do.
  struct SeenRow {
    const Cell* cells;
    Cell mask;
  };

  struct Rows {
    SeenRow above;
    Cell* own;
    SeenRow below;
    const Cell* upcoming;
  };

  /// Marks `count` cells from column `first` on. Marking a cell twice does no harm. Each of the
  /// two loops fetches half of the upcoming row, so that memory is never idle.
  HWY_INLINE void mark(const Rows rows, std::ptrdiff_t first, std::ptrdiff_t count) const {
    // For each column, and one more on either side, the live cells among the three rows.
    HWY_ALIGN std::array<Cell, piece + 2 * width> buffer;
    Cell* const sums = &buffer[width];
    sums[-1] = sum_at(rows, index_seen_at(first - 1, board_.columns()));
    sums[count] = sum_at(rows, index_seen_at(first + count, board_.columns()));
    for_each_vector<width>(count, [&](std::ptrdiff_t index) HWY_ATTR {
      const std::ptrdiff_t at = offset(first + index);
      store(alive(rows.above, at) + alive({rows.own, 1}, at) + alive(rows.below, at), sums + index);
      __builtin_prefetch(rows.upcoming + offset(first + index / 2), 0, 2);
    });
    for_each_vector<width>(count, [&](std::ptrdiff_t index) HWY_ATTR {
      const std::ptrdiff_t at = offset(first + index);
      const Cells self = alive({rows.own, 1}, at);
      const Cells neighbors =
          load(sums + index - 1) + load(sums + index) + load(sums + index + 1) - self;
      // Three neighbours, or two and a live cell: 2 | 1 is also 3.
      const auto lives = hn::Eq(neighbors | self, all(3));
      store(self | hn::IfThenElseZero(lives, all(2)), rows.own + at);
      __builtin_prefetch(rows.upcoming + offset(first + (count + index) / 2), 0, 2);
    });
  }

  HWY_INLINE void shift_down(Cell* row) const {
    // Here an overlap would shift twice, so the final vector is read first.
    const std::ptrdiff_t last = board_.columns() - width;
    const Cells ending = load(row + offset(last));
#pragma GCC unroll 4
    for (std::ptrdiff_t column = 0; column < last; column += width) {
      store(hn::ShiftRight<1>(load(row + offset(column))), row + offset(column));
    }
    store(hn::ShiftRight<1>(ending), row + offset(last));
  }

  HWY_INLINE static Cells alive(SeenRow row, std::ptrdiff_t at) {
    return load(row.cells + at) & all(row.mask);
  }

  [[nodiscard]] HWY_INLINE Cell sum_at(const Rows& rows, std::ptrdiff_t column) const {
    Cell sum = 0;
    for (const SeenRow row : {rows.above, SeenRow{rows.own, 1}, rows.below}) {
      sum += column == beyond_edge ? 0 : row.cells[offset(column)] & row.mask;
    }
    return sum;
  }

  /// The row or column that is seen at `index`, which is at most one step off the board.
  [[nodiscard]] HWY_INLINE std::ptrdiff_t index_seen_at(std::ptrdiff_t index,
                                                        std::ptrdiff_t size) const {
    if (index >= 0 && index < size) {
      return index;
    }
    const std::ptrdiff_t opposite = index < 0 ? size - 1 : 0;
    return wrap_ ? opposite : beyond_edge;
  }

  [[nodiscard]] HWY_INLINE SeenRow row_seen_at(std::ptrdiff_t index) const {
    const std::ptrdiff_t row = index_seen_at(index, board_.rows());
    return row == beyond_edge ? SeenRow{board_.row(0), 0} : SeenRow{board_.row(row), 1};
  }

  /// Only single cells may have gaps between them.
  [[nodiscard]] HWY_INLINE std::ptrdiff_t offset(std::ptrdiff_t column) const {
    return width == 1 ? column * board_.column_stride() : column;
  }

  HWY_INLINE static Cells all(Cell value) { return hn::Set(Tag(), value); }
  HWY_INLINE static Cells load(const Cell* cells) { return hn::LoadU(Tag(), cells); }
  HWY_INLINE static void store(Cells values, Cell* cells) { hn::StoreU(values, Tag(), cells); }

  const TypedBoard<Cell> board_;
  const bool wrap_;
};

struct StepBoard {
  template <class Tag>
  static bool run(const TypedBoard<hn::TFromD<Tag>>& board, bool wrap) {
    InPlaceStep<Tag>(board, wrap).run();
    return true;
  }
};

struct HoldsOnlyBits {
  template <class Tag>
  static bool run(const TypedBoard<hn::TFromD<Tag>>& board) {
    constexpr std::ptrdiff_t width = hn::MaxLanes(Tag());
    const std::ptrdiff_t stride = width == 1 ? board.column_stride() : 1;
    auto seen = hn::Zero(Tag());
    // From the last row up, so that the rows that a step begins with are freshest in the cache.
    // Reading several rows side by side draws a third more from memory than reading one.
    std::array<const hn::TFromD<Tag>*, 6> rows{};
    for (std::ptrdiff_t next = board.rows(); next > 0;) {
      for (auto& row : rows) {
        row = board.row(std::max<std::ptrdiff_t>(--next, 0));
      }
      for_each_vector<width>(board.columns(), [&](std::ptrdiff_t column) HWY_ATTR {
        for (const auto* row : rows) {
          seen |= hn::LoadU(Tag(), row + column * stride);
        }
      });
    }
    return hn::AllTrue(Tag(), hn::Eq(hn::ShiftRight<1>(seen), hn::Zero(Tag())));
  }
};

/// Runs `Job` with the widest vectors that fit in a row.
template <class Job, class Cell, class... Arguments>
bool run_widest(const TypedBoard<Cell>& board, Arguments... arguments) {
  using Wide = hn::ScalableTag<Cell>;
  using Narrow = hn::CappedTag<Cell, 16 / sizeof(Cell)>;
  const auto room = static_cast<std::size_t>(board.column_stride() == 1 ? board.columns() : 1);
  if (room >= hn::MaxLanes(Wide())) {
    return Job::template run<Wide>(board, arguments...);
  }
  if (room >= hn::MaxLanes(Narrow())) {
    return Job::template run<Narrow>(board, arguments...);
  }
  return Job::template run<hn::CappedTag<Cell, 1>>(board, arguments...);
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
