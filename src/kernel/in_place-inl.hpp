// One generation of Life on the caller's own board, in place, with O(1) extra memory.
//
// A cell is 0 or 1, so its second bit is free:
//
//   bit 0   the state now, which is all that neighbours ever read
//   bit 1   the next state
//
// `mark` sets bit 1 of the cells that will be alive. Once no neighbour needs a row any more,
// `shift_down` moves bit 1 into bit 0. The two take turns on strips of rows, so that a row is
// still in the cache when it is shifted. A lane of a vector holds one cell.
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

/// Steps a board, with vectors of type `Tag` that are no wider than its inner columns.
template <class Tag>
class InPlaceStep {
  using Cell = hn::TFromD<Tag>;
  using OneCell = hn::CappedTag<Cell, 1>;

  static constexpr std::ptrdiff_t width = hn::MaxLanes(Tag());
  static constexpr std::ptrdiff_t beyond_edge = -1;

  // Taller strips read fewer rows twice, but give the prefetcher more streams to follow.
  static constexpr std::ptrdiff_t strip_rows = 8;

 public:
  InPlaceStep(const TypedBoard<Cell>& board, bool wrap) : board_(board), wrap_(wrap) {}

  void run() {
    // A torus's last row reads the first, so the first row is shifted last.
    std::ptrdiff_t unshifted = 1;
    for (std::ptrdiff_t top = 0; top < board_.rows(); top += strip_rows) {
      const std::ptrdiff_t end = std::min(top + strip_rows, board_.rows());
      mark_strip(top, end);
      for (; unshifted + 1 < end; ++unshifted) {
        shift_down(board_.row(unshifted));
      }
    }
    if (unshifted < board_.rows()) {
      shift_down(board_.row(unshifted));
    }
    shift_down(board_.row(0));
  }

 private:
  /// The rows to mark, with one more above and below. A row beyond a dead edge is null.
  struct Strip {
    std::array<Cell*, strip_rows + 2> rows;
    std::ptrdiff_t height;
  };

  /// Some cells of a row, and for each the live cells among itself and the two beside it.
  template <class Lanes>
  struct Cells {
    hn::Vec<Lanes> values;
    hn::Vec<Lanes> live_in_three;
  };

  HWY_INLINE void mark_strip(std::ptrdiff_t top, std::ptrdiff_t end) const {
    Strip strip;
    strip.height = end - top;
    for (std::ptrdiff_t row = top - 1; row <= end; ++row) {
      const std::ptrdiff_t seen = index_seen_at(row, board_.rows());
      strip.rows[row - top + 1] = seen == beyond_edge ? nullptr : board_.row(seen);
    }
    const std::ptrdiff_t last = board_.columns() - 1;
    mark<OneCell>(strip, index_seen_at(-1, last + 1), 0, index_seen_at(1, last + 1));
    for (std::ptrdiff_t next = 1; next < last; next += width) {
      // The final vector overlaps the one before it. Marking a cell twice does no harm.
      const std::ptrdiff_t column = std::min(next, last - width);
      mark<Tag>(strip, column - 1, column, column + 1);
    }
    mark<OneCell>(strip, index_seen_at(last - 1, last + 1), last,
                  index_seen_at(last + 1, last + 1));
  }

  template <class Lanes>
  HWY_INLINE void mark(const Strip& strip, std::ptrdiff_t west, std::ptrdiff_t column,
                       std::ptrdiff_t east) const {
    const Lanes tag;
    auto above = read<Lanes>(strip.rows[0], west, column, east);
    auto cells = read<Lanes>(strip.rows[1], west, column, east);
    for (std::ptrdiff_t row = 1; row <= strip.height; ++row) {
      const auto below = read<Lanes>(strip.rows[row + 1], west, column, east);
      const auto alive = cells.values & hn::Set(tag, 1);
      const auto neighbors =
          above.live_in_three + cells.live_in_three + below.live_in_three - alive;
      // Three neighbours, or two and a live cell: 2 | 1 is also 3.
      const auto lives = hn::Eq(neighbors | alive, hn::Set(tag, 3));
      hn::StoreU(cells.values | hn::IfThenElseZero(lives, hn::Set(tag, 2)), tag,
                 strip.rows[row] + offset(column));
      above = cells;
      cells = below;
    }
  }

  template <class Lanes>
  HWY_INLINE Cells<Lanes> read(const Cell* row, std::ptrdiff_t west, std::ptrdiff_t column,
                               std::ptrdiff_t east) const {
    const Lanes tag;
    if (row == nullptr) {
      return {hn::Zero(tag), hn::Zero(tag)};
    }
    const auto values = hn::LoadU(tag, row + offset(column));
    return {values,
            alive_at(tag, row, west) + (values & hn::Set(tag, 1)) + alive_at(tag, row, east)};
  }

  template <class Lanes>
  HWY_INLINE hn::Vec<Lanes> alive_at(Lanes tag, const Cell* row, std::ptrdiff_t column) const {
    return column == beyond_edge ? hn::Zero(tag)
                                 : hn::LoadU(tag, row + offset(column)) & hn::Set(tag, 1);
  }

  HWY_INLINE void shift_down(Cell* row) const {
    // The final vector overlaps the one before it, so it is read before anything is shifted.
    const std::ptrdiff_t last = board_.columns() - width;
    const auto ending = hn::LoadU(Tag(), row + offset(last));
    for (std::ptrdiff_t column = 0; column < last; column += width) {
      Cell* cells = row + offset(column);
      hn::StoreU(hn::ShiftRight<1>(hn::LoadU(Tag(), cells)), Tag(), cells);
    }
    hn::StoreU(hn::ShiftRight<1>(ending), Tag(), row + offset(last));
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

  [[nodiscard]] HWY_INLINE std::ptrdiff_t offset(std::ptrdiff_t column) const {
    return width == 1 ? column * board_.column_stride() : column;
  }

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
    const std::ptrdiff_t last = board.columns() - width;
    auto seen = hn::Zero(Tag());
    // From the last row up, so that the rows that a step begins with are freshest in the cache.
    for (std::ptrdiff_t index = board.rows() - 1; index >= 0; --index) {
      const auto* row = board.row(index);
      for (std::ptrdiff_t column = 0; column < last; column += width) {
        seen |= hn::LoadU(Tag(), row + column * stride);
      }
      seen |= hn::LoadU(Tag(), row + last * stride);
    }
    return hn::AllTrue(Tag(), hn::Eq(hn::ShiftRight<1>(seen), hn::Zero(Tag())));
  }
};

/// Runs `Job` with the widest vectors that fit between the board's first and last column.
template <class Job, class Cell, class... Arguments>
bool run_widest(const TypedBoard<Cell>& board, Arguments... arguments) {
  using Wide = hn::ScalableTag<Cell>;
  using Narrow = hn::CappedTag<Cell, 16 / sizeof(Cell)>;
  const auto room = static_cast<std::size_t>(
      board.column_stride() == 1 ? std::max<std::ptrdiff_t>(board.columns() - 2, 0) : 0);
  if (room >= hn::MaxLanes(Wide())) {
    return Job::template run<Wide>(board, arguments...);
  }
  if (room >= hn::MaxLanes(Narrow())) {
    return Job::template run<Narrow>(board, arguments...);
  }
  return Job::template run<hn::CappedTag<Cell, 1>>(board, arguments...);
}

inline bool holds_only_bits(const ErasedBoard& board) {
  return visit_typed(board, [](const auto& typed) { return run_widest<HoldsOnlyBits>(typed); });
}

inline void step_board(const ErasedBoard& board, bool wrap) {
  visit_typed(board, [wrap](const auto& typed) { return run_widest<StepBoard>(typed, wrap); });
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
