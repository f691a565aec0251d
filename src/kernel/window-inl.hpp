// The kernel of the tile engine and of HashLife: many generations of 64 x 64 cells, in registers.
//
// A row is one word, so the neighbours to either side are a shift away. While the window is
// stepped, lane i of vector j holds row `i * window_vectors + j`: the rows above and below are in
// the same lane of other vectors, and only the first and last vector need their lanes moved.
// The window's own edges see wrong neighbours, so the exact part shrinks by a cell each generation.
#if defined(VIVACE_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_WINDOW_INL
#undef VIVACE_WINDOW_INL
#else
#define VIVACE_WINDOW_INL
#endif

#include <array>
#include <cstring>
#include <type_traits>

#include "kernel/circuits-inl.hpp"
#include "kernel/lazy_window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::HWY_NAMESPACE {

constexpr int window_vectors = window_side / lanes;

using Window = std::array<Words, window_vectors>;

/// Deals the rows into `piles` piles, one after another, as one deals cards. Dealing rows in their
/// natural order into `window_vectors` piles gives the stepping order, and `lanes` piles undo it.
template <int piles, class Vectors>
HWY_INLINE Vectors deal(const Vectors& rows) {
  if constexpr (piles == 1 || lanes == 1) {
    return rows;
  } else {
    Vectors halves;
#pragma GCC unroll 16
    for (int pair = 0; pair < window_vectors / 2; ++pair) {
      halves[pair] = ConcatEven(WordTag(), rows[2 * pair + 1], rows[2 * pair]);
      halves[window_vectors / 2 + pair] = ConcatOdd(WordTag(), rows[2 * pair + 1], rows[2 * pair]);
    }
    return deal<piles / 2>(halves);
  }
}

HWY_INLINE Row window_row(Words center) {
  return make_row(center + center, center, hn::ShiftRight<1>(center));
}

template <int offset>
HWY_INLINE Row rotate_row(const Row& row) {
  return {rotate_lanes<offset>(row.west),
          rotate_lanes<offset>(row.center),
          rotate_lanes<offset>(row.east),
          {rotate_lanes<offset>(row.sum.low), rotate_lanes<offset>(row.sum.high)}};
}

template <class Logic>
HWY_INLINE void step_window(const Logic& logic, Window& window) {
  const Row first = window_row(window.front());
  const Row below_last = rotate_row<1>(first);
  sweep(
      logic, window_vectors, rotate_row<-1>(window_row(window.back())), first,
      [&](std::int64_t index) HWY_ATTR {
        return index + 1 < window_vectors ? window_row(window[index + 1]) : below_last;
      },
      [&](std::int64_t index, Words next) HWY_ATTR { window[index] = next; });
}

/// Takes and gives rows in their natural order. Cells within `margin` of an edge come out wrong.
template <class Logic>
HWY_INLINE Window advance(const Program& program, int parity, int generations, int margin,
                          Window rows) {
  if constexpr (std::is_same_v<Logic, DiagramCircuit>) {
    LazyWindow lazy;
    std::memcpy(lazy.rows(), static_cast<void*>(&rows), sizeof(rows));
    lazy.advance(program, parity, generations, margin);
    std::memcpy(static_cast<void*>(&rows), lazy.rows(), sizeof(rows));
    return rows;
  } else {
    Window window = deal<window_vectors>(rows);
    for (int generation = 0; generation < generations; ++generation) {
      step_window(Logic(program.circuit(parity + generation)), window);
    }
    return deal<lanes>(window);
  }
}

struct TileKernel {
  static constexpr std::uint64_t own_columns = ((std::uint64_t{1} << tile_side) - 1) << tile_margin;
  static constexpr std::uint64_t western_columns = own_columns & ~(own_columns << tile_margin);
  static constexpr std::uint64_t eastern_columns = own_columns & ~(own_columns >> tile_margin);

  template <class Logic>
  static unsigned run(const Program& program, int parity, int generations,
                      const TilesAround& around, TileRows& next) {
    const Window window = advance<Logic>(program, parity, generations, tile_margin, gather(around));
    const std::uint64_t* before = around[own_tile]->rows.data();
    Words alive = broadcast(0);
    std::array<Words, 3> changes{alive, alive, alive};  // The northern rows, all, the southern.
#pragma GCC unroll 8
    for (int row = 0; row < tile_side; row += lanes) {
      const Words cells = window[(tile_margin + row) / lanes] & broadcast(own_columns);
      const Words changed = cells ^ load(before + row);
      store(cells, next.rows.data() + row);
      alive |= cells;
      changes[0] |= row < tile_margin ? changed : broadcast(0);
      changes[1] |= changed;
      changes[2] |= row >= tile_side - tile_margin ? changed : broadcast(0);
    }
    return tiles_reached(changes[0]) | tiles_reached(changes[1]) << 3U |
           tiles_reached(changes[2]) << 6U | (any(alive) ? tile_alive_bit : 0U);
  }

  HWY_INLINE static Window gather(const TilesAround& around) {
    Window window;
#pragma GCC unroll 8
    for (int index = 0; index < window_vectors; ++index) {
      const int y = index * lanes - tile_margin + tile_side;  // From the northern tiles' top.
      const int west = 3 * (y / tile_side);
      const int row = y % tile_side;
      window[index] = hn::Or3(hn::ShiftRight<tile_side>(load(&around[west]->rows[row])),
                              load(&around[west + 1]->rows[row]),
                              hn::ShiftLeft<tile_side>(load(&around[west + 2]->rows[row])));
    }
    return window;
  }

  // Three bits: the western, middle and eastern tile.
  HWY_INLINE static unsigned tiles_reached(Words changed) {
    return unsigned{any(changed & broadcast(western_columns))} | unsigned{any(changed)} << 1U |
           unsigned{any(changed & broadcast(eastern_columns))} << 2U;
  }
};

struct LeavesKernel {
  using HalfTag = hn::Rebind<std::uint32_t, WordTag>;
  static constexpr int side = window_side / 2;

  template <class Logic>
  static void run(const Program& program, int parity, int generations,
                  const std::array<const std::uint32_t*, 4>& quarters, std::uint32_t* middle) {
    Window window;
#pragma GCC unroll 8
    for (int y = 0; y < window_side; y += lanes) {
      const int west = 2 * (y / side);
      window[y / lanes] = widen(quarters[west] + y % side) |
                          hn::ShiftLeft<side>(widen(quarters[west + 1] + y % side));
    }
    window = advance<Logic>(program, parity, generations, side / 2, window);
#pragma GCC unroll 8
    for (int y = 0; y < side; y += lanes) {
      const Words cells = hn::ShiftRight<side / 2>(window[(side / 2 + y) / lanes]);
      hn::Store(hn::TruncateTo(HalfTag(), cells), HalfTag(), middle + y);
    }
  }

  HWY_INLINE static Words widen(const std::uint32_t* rows) {
    return hn::PromoteTo(WordTag(), hn::Load(HalfTag(), rows));
  }
};

inline unsigned step_tile(const Program& program, int parity, int generations,
                          const TilesAround& around, TileRows& next) {
  return run_kernel<TileKernel>(program.circuit(0).kind, program, parity, generations, around,
                                next);
}

inline void step_leaves(const Program& program, int parity, int generations,
                        const std::array<const std::uint32_t*, 4>& quarters,
                        std::uint32_t* middle) {
  run_kernel<LeavesKernel>(program.circuit(0).kind, program, parity, generations, quarters, middle);
}

}  // namespace vivace::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
