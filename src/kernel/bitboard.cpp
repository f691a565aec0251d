// The kernels of `engine/tiles/bitboard.hpp`, for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/bitboard.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <functional>
#include <numeric>

#include "kernel/window-inl.hpp"
#include "support/integer.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

struct BitboardKernel {
  static constexpr int margin = bitboard_round(lanes);

  /// A window's place on the board. Its first column is bit `shift` of a word.
  struct Place {
    Place(const BitColumns& board, const Box& box)
        : west(board.word_at({box.least.x - margin, box.least.y - margin})),
          east(west + board.column_words()),
          shift(static_cast<int>((box.least.x - margin) & 63)) {}

    // A shift by 64 is undefined, so the eastern word is shifted in two steps.
    HWY_INLINE Words operator()(int row) const {
      const Words beyond = hn::LoadU(WordTag(), east + row);
      return hn::ShiftRightSame(hn::LoadU(WordTag(), west + row), shift) |
             hn::ShiftLeftSame(beyond + beyond, 63 - shift);
    }

    HWY_INLINE void toggle(int row, Words cells) const {
      hn::StoreU(hn::LoadU(WordTag(), west + row) ^ hn::ShiftLeftSame(cells, shift), WordTag(),
                 west + row);
      hn::StoreU(hn::LoadU(WordTag(), east + row) ^
                     hn::ShiftRightSame(hn::ShiftRight<1>(cells), 63 - shift),
                 WordTag(), east + row);
    }

    std::uint64_t* west;
    std::uint64_t* east;
    int shift;
  };

  /// Calls `work.operator()<height>()` for the lowest window that will do for the box.
  HWY_INLINE static auto with_height(const Box& box, const auto& work) {
    const std::int64_t height = box.height() + 2 * margin;
    if constexpr (margin < tile_margin) {
      if (height <= 32) {
        return height <= 24 ? work.template operator()<24>() : work.template operator()<32>();
      }
    }
    if (height <= 48) {
      return height <= 40 ? work.template operator()<40>() : work.template operator()<48>();
    }
    return height <= 56 ? work.template operator()<56>() : work.template operator()<64>();
  }

  static std::size_t run(const CompiledRule& rule, const BitboardJob job) {
    alignas(64) std::array<Window, BitboardJob::most_windows> windows;
    for (std::size_t index = 0; index < job.boxes.size(); ++index) {
      const Place place(job.board, job.boxes[index]);
      with_height(job.boxes[index], [&]<int height>() HWY_ATTR {
        if (rule.circuit(0).is_life()) {
          step_life_north<height>(job.generations, place, windows[index].data());
        } else {
          step_north<height>(rule, job.parity, job.generations, place, windows[index].data());
        }
      });
    }
    std::size_t changed = 0;
    for (std::size_t index = 0; index < job.boxes.size(); ++index) {
      const Box box = job.boxes[index];
      changed += with_height(box, [&]<int height>() HWY_ATTR {
        return write<height - 2 * margin>(Place(job.board, box),
                                          &windows[index][margin - job.generations], box,
                                          job.boxes[changed]);
      });
    }
    return changed;
  }

  /// Returns 1 if a cell of the box changed, and otherwise 0. A cell that an earlier window has
  /// written does not count again.
  template <int height>
  HWY_INLINE static std::size_t write(const Place place, const std::uint64_t* after, const Box& box,
                                      Box& changes) {
    const Words own = broadcast(low_bits(box.width()) << margin);
    const Words own_rows = broadcast(low_bits(box.height()));
    Words row_bits = broadcast(1) << hn::Iota(WordTag(), 0);
    Words columns = broadcast(0);
    Words rows = broadcast(0);
#pragma GCC unroll 12
    for (int row = 0; row < height; row += lanes) {
      const Words changed =
          hn::IfThenElseZero(hn::TestBit(own_rows, row_bits),
                             (hn::LoadU(WordTag(), after + row) ^ place(margin + row)) & own);
      place.toggle(margin + row, changed);
      columns |= changed;
      rows |= hn::IfThenZeroElse(hn::Eq(changed, broadcast(0)), row_bits);
      row_bits = hn::ShiftLeft<lanes>(row_bits);
    }
    const std::uint64_t used_columns = union_of_lanes(columns) >> margin;
    const std::uint64_t used_rows = union_of_lanes(rows);
    changes = Box{{std::countr_zero(used_columns), std::countr_zero(used_rows)},
                  {63 - std::countl_zero(used_columns), 63 - std::countl_zero(used_rows)}}
                  .moved(box.least);
    return used_rows != 0 ? 1 : 0;
  }

  HWY_INLINE static std::uint64_t union_of_lanes(Words value) {
    alignas(64) std::array<std::uint64_t, lanes> words;
    store(value, words.data());
    return std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or());
  }
};

}  // namespace

std::size_t step_bitboard(const CompiledRule& rule, const BitboardJob& job) {
  return BitboardKernel::run(rule, job);
}

// Counting a vector takes seven instructions, so the vectors are first added up in pairs.
std::uint64_t count_bitboard(const BitColumns& board, const Box& hull) {
  Words ones = broadcast(0);
  Words twos = broadcast(0);
  for (std::int64_t x = hull.least.x & -64; x <= hull.most.x; x += 64) {
    const std::uint64_t* const column = board.word_at({x, 0});
    for (std::int64_t y = hull.least.y & -lanes; y <= hull.most.y; y += 2 * lanes) {
      const Sum<Words> sum = add(ones, load(column + y), load(column + y + lanes));
      ones = sum.low;
      twos += hn::PopulationCount(sum.high);
    }
  }
  return hn::GetLane(hn::SumOfLanes(WordTag(), twos + twos + hn::PopulationCount(ones)));
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
