// The kernel of the tile engine and of HashLife. It steps a window of 64 x 64 cells by many
// generations. The window's edges see wrong neighbours, so the correct part shrinks by one cell on
// each side in each generation.
//
// A row is one word, so a shift gives the neighbours to either side. For stepping, the rows are put
// in a special order: with n vectors, lane i of vector j holds row `i * n + j`. So the next row is
// in the same lane of the next vector.
//
// Each generation is stored one row further north than the last. A vector then depends only on
// itself and the two vectors after it, so the processor can begin a generation before it has ended
// the last.
#if defined(VIVACE_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_WINDOW_INL
#undef VIVACE_WINDOW_INL
#else
#define VIVACE_WINDOW_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

using Window = std::array<std::uint64_t, window_side>;

/// Turns rows from their natural order into the stepping order, or back, by transposing squares of
/// words. If the squares do not come out even, each lane's last square runs on into the next lane's
/// rows.
template <int count>
struct SteppingOrder {
  static constexpr int together = lanes % count == 0 ? count : lanes;
  static constexpr int groups = (count + together - 1) / together;

  static constexpr int row_of(int group, int index) {
    return index * (lanes / together * count) + group * lanes;
  }

  /// `read(row)` gives a vector of rows.
  HWY_INLINE static void enter(const auto& read, Words* vectors) {
#pragma GCC unroll 4
    for (int group = 0; group < groups; ++group) {
      std::array<Words, together> square;
#pragma GCC unroll 8
      for (int index = 0; index < together; ++index) {
        square[index] = read(row_of(group, index));
      }
      deinterleave<together>(square);
#pragma GCC unroll 8
      for (int index = 0; index < together; ++index) {
        if (group * together + index < count) {
          vectors[group * together + index] = square[index];
        }
      }
    }
  }

  /// The squares that run on are written first.
  HWY_INLINE static void leave(const Words* vectors, std::uint64_t* rows) {
#pragma GCC unroll 4
    for (int group = groups - 1; group >= 0; --group) {
      std::array<Words, together> square;
#pragma GCC unroll 8
      for (int index = 0; index < together; ++index) {
        square[index] = vectors[std::min(group * together + index, count - 1)];
      }
      deinterleave<lanes>(square);
#pragma GCC unroll 8
      for (int index = 0; index < together; ++index) {
        hn::StoreU(square[index], WordTag(), rows + row_of(group, index));
      }
    }
  }
};

/// Reads the rows of a Window.
struct WindowRows {
  const std::uint64_t* first;

  HWY_INLINE Words operator()(int row) const { return load(first + row); }
};

HWY_INLINE Row window_row(Words center) {
  return make_row(center + center, center, hn::ShiftRight<1>(center));
}

template <std::size_t count>
HWY_INLINE void step_vectors(std::array<Words, count + 2>& vectors) {
  vectors[count] = next_lanes(vectors[0]);
  vectors[count + 1] = next_lanes(vectors[1]);
  Row above = window_row(vectors[0]);
  Row row = window_row(vectors[1]);
#pragma GCC unroll 8
  for (std::size_t index = 0; index + 1 < count; index += 2) {
    const Row lower = window_row(vectors[index + 2]);
    const Row below = window_row(vectors[index + 3]);
    const TwoRows next = step_life(above, row, lower, below);
    vectors[index] = next.upper;
    vectors[index + 1] = next.lower;
    above = lower;
    row = below;
  }
  if constexpr (count % 2 != 0) {
    vectors[count - 1] = step_life(above, row, window_row(vectors[count + 1]), row).upper;
  }
}

/// Steps `height` rows, as if all south of them were dead, and writes them `generations` further
/// north.
template <int height>
HWY_INLINE void step_life_north(int generations, const auto& read, std::uint64_t* rows) {
  constexpr int count = height / lanes;
  std::array<Words, count + 2> vectors;
  SteppingOrder<count>::enter(read, vectors.data());
  for (int generation = 0; generation < generations; ++generation) {
    step_vectors<count>(vectors);
  }
  SteppingOrder<count>::leave(vectors.data(), rows);
}

/// The same for a whole window, but only its correct rows are stepped, which saves a quarter of the
/// work of 16 generations. It is for vectors of two lanes. The second lane has the southern half
/// upside down, so both halves lose a row from their first vector in each generation.
template <class Vector>
HWY_INLINE void step_life_folded(int generations, std::uint64_t* rows) {
  const WordTag tag;
  int count = window_side / 2;
  std::array<Vector, window_side / 2 + 1> vectors;
  for (int row = 0; row < count; row += 2) {
    const Vector north = load(rows + row);
    const Vector south = Reverse(tag, Vector(load(rows + window_side - 2 - row)));
    vectors[row] = InterleaveLower(tag, north, south);
    vectors[row + 1] = InterleaveUpper(tag, north, south);
  }
  for (; count > window_side / 2 - generations; --count) {
    vectors[count] = Reverse(tag, vectors[count - 1]);
    sweep(
        count - 1, window_row(vectors[0]), window_row(vectors[1]),
        [&](std::int64_t row) HWY_ATTR { return window_row(vectors[row + 2]); },
        [&](std::int64_t row, Words cells) HWY_ATTR { vectors[row] = cells; });
  }
  for (int row = 0; row < count; ++row) {
    rows[row] = GetLane(vectors[row]);
    rows[2 * count - 1 - row] = GetLane(Reverse(tag, vectors[row]));
  }
}

/// As `step_life_north`, for a compiled circuit, which goes back and forth between two buffers.
template <int height>
HWY_NOINLINE void step_north(const CompiledRule& rule, int parity, int generations, const auto read,
                             std::uint64_t* rows) {
  constexpr int count = height / lanes;
  std::array<std::array<Words, count + 2>, 2> buffers;
  SteppingOrder<count>::enter(read, buffers[0].data());
  for (int generation = 0; generation < generations; ++generation) {
    auto& input = buffers[generation % 2];
    auto& output = buffers[1 - generation % 2];
    input[count] = next_lanes(input[0]);
    input[count + 1] = next_lanes(input[1]);
    rule.circuit(parity + generation)
        .run(compiler::NeighborLayout::window,
             {reinterpret_cast<const std::uint64_t*>(input.data()), lanes,
              reinterpret_cast<std::uint64_t*>(output.data()), lanes, count});
  }
  SteppingOrder<count>::leave(buffers[generations % 2].data(), rows);
}

/// Looks for 32 rows that will hold all the window's cells for `tile_margin` generations, as the
/// cells spread and are moved north. Returns the first of those rows, or -1. A lone ship or the
/// thin fringe of a pattern fits in 32 rows, and then costs half as much.
HWY_INLINE int busy_half(const Window& window) {
  unsigned bands = 0;  // A bit for each `tile_margin` rows with a live cell.
#pragma GCC unroll 8
  for (int top = 0; top < window_side; top += tile_margin) {
    Words live = broadcast(0);
#pragma GCC unroll 8
    for (int row = top; row < top + tile_margin; row += lanes) {
      live |= load(&window[row]);
    }
    bands |= unsigned{any(live)} << (top / tile_margin);
  }
  const int first = std::clamp(std::countr_zero(bands) - 2, 0, 4);
  return bands >> first <= 0xfU ? first * tile_margin : -1;
}

/// Steps the window, and returns a pointer to what was row `margin`. Cells within `margin` of an
/// edge come out wrong.
template <int margin>
HWY_INLINE const std::uint64_t* advance(const CompiledRule& rule, int parity, int generations,
                                        Window& window) {
  const int top = margin == tile_margin ? busy_half(window) : -1;
  if (!rule.circuit(0).is_life()) {
    top >= 0 ? step_north<window_side / 2>(rule, parity, generations, WindowRows{&window[top]},
                                           &window[top])
             : step_north<window_side>(rule, parity, generations, WindowRows{window.data()},
                                       window.data());
  } else if (top >= 0) {
    step_life_north<window_side / 2>(generations, WindowRows{&window[top]}, &window[top]);
  } else if constexpr (lanes == 2) {
    step_life_folded<Words>(generations, window.data());
  } else {
    step_life_north<window_side>(generations, WindowRows{window.data()}, window.data());
  }
  return &window[margin - generations];
}

struct TileKernel {
  static constexpr std::uint64_t western_columns = own_columns & ~(own_columns << tile_margin);
  static constexpr std::uint64_t eastern_columns = own_columns & ~(own_columns >> tile_margin);

  static unsigned run(const CompiledRule& rule, int parity, int generations,
                      const TilesAround& around, TileRows& next) {
    alignas(64) Window window;
    gather(around, window);
    const std::uint64_t* after = advance<tile_margin>(rule, parity, generations, window);
    const std::uint64_t* before = around[own_tile]->rows.data();
    Words alive = broadcast(0);
    std::array<Words, 3> changes{alive, alive, alive};  // The northern rows, all, the southern.
#pragma GCC unroll 16
    for (int row = 0; row < tile_side; row += lanes) {
      const Words cells = hn::LoadU(WordTag(), after + row) & broadcast(own_columns);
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

  HWY_INLINE static void gather(const TilesAround& around, Window& window) {
#pragma GCC unroll 16
    for (int top = 0; top < window_side; top += lanes) {
      const int y = top - tile_margin + tile_side;  // From the northern tiles' top.
      const int west = 3 * (y / tile_side);
      const int row = y % tile_side;
      store(hn::Or3(hn::ShiftRight<tile_side>(load(&around[west]->rows[row])),
                    load(&around[west + 1]->rows[row]),
                    hn::ShiftLeft<tile_side>(load(&around[west + 2]->rows[row]))),
            &window[top]);
    }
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

  static void run(const CompiledRule& rule, int parity, int generations,
                  const LeafQuarters& quarters, std::uint32_t* middle) {
    alignas(64) Window window;
    gather(quarters, window);
    scatter(advance<side / 2>(rule, parity, generations, window), middle);
  }

  static void run_walled(const CompiledRule& rule, int parity, int generations,
                         const LeafQuarters& quarters, const LeafQuarters& walls,
                         std::uint32_t* middle) {
    alignas(64) Window window;
    alignas(64) Window dead;
    gather(quarters, window);
    gather(walls, dead);
    for (int done = 1; done <= generations; ++done) {
      advance<side / 2>(rule, parity + done - 1, 1, window);
      for (int y = done; y < window_side; ++y) {
        window[y - done] &= ~dead[y];
      }
    }
    scatter(&window[side / 2 - generations], middle);
  }

  HWY_INLINE static void gather(const LeafQuarters& quarters, Window& window) {
#pragma GCC unroll 16
    for (int y = 0; y < window_side; y += lanes) {
      const int west = 2 * (y / side);
      store(widen(quarters[west] + y % side) |
                hn::ShiftLeft<side>(widen(quarters[west + 1] + y % side)),
            &window[y]);
    }
  }

  HWY_INLINE static void scatter(const std::uint64_t* after, std::uint32_t* middle) {
#pragma GCC unroll 16
    for (int y = 0; y < side; y += lanes) {
      const Words cells = hn::ShiftRight<side / 2>(hn::LoadU(WordTag(), after + y));
      hn::Store(hn::TruncateTo(HalfTag(), cells), HalfTag(), middle + y);
    }
  }

  HWY_INLINE static Words widen(const std::uint32_t* rows) {
    return hn::PromoteTo(WordTag(), hn::Load(HalfTag(), rows));
  }
};

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
