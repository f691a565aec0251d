// The kernels that turn the caller's cells into bits, and back. A Cell is the unsigned type of the
// caller's size, and `one` is how the caller's type stores a 1.
#pragma once

#include "bits.hpp"

namespace vivace::detail::cuda {

/// A thread's cells, where they can be moved by the widest loads and stores.
template <class Cell>
struct alignas(16) Chunk {
  Cell at[thread_cells];
};

/// The `count` cells from `first` on, if they are a whole Chunk, and otherwise null.
template <class Cell>
Chunk<Cell>* chunk_at(const Array& array, Index first, int count) {
  Cell* const cells = static_cast<Cell*>(array.cells) + first;
  const bool is_whole = array.axes == 1 && array.strides[0] == 1 && count == thread_cells &&
                        reinterpret_cast<Index>(cells) % alignof(Chunk<Cell>) == 0;
  return is_whole ? reinterpret_cast<Chunk<Cell>*>(cells) : nullptr;
}

/// Calls `visit(index, cell)` for the `count` cells from `first` on.
template <class Cell, class Visit>
void for_each_cell(const Array& array, Index first, int count, Visit visit) {
  for (int index = 0; index < count;) {
    Index place = first + index;
    const int end = index + clamped(array.sides[0] - place % array.sides[0], count - index);
    Index offset = 0;
    // Registers cannot hold an array whose index is not a constant.
#pragma unroll
    for (int axis = 0; axis < Array::most_axes; ++axis) {
      if (axis == array.axes) {
        break;
      }
      offset += place % array.sides[axis] * array.strides[axis];
      place /= array.sides[axis];
    }
    for (; index < end; ++index, offset += array.strides[0]) {
      visit(index, static_cast<Cell*>(array.cells)[offset]);
    }
  }
}

/// `sign` is the bit that a float's zero may have. If `is_bool`, any other value than 0 is a 1.
template <class Cell, Cell one, Cell sign, bool is_bool>
struct Pack {
  using Arguments = Packing;

  static void run(const Packing& job, Index thread) {
    const Index first = thread * thread_cells;
    const int count = clamped(job.from.size - first, thread_cells);
    Word alive = 0;
    Word ones = 0;
    const auto read = [&](int index, Cell cell) {
      alive |= (cell | sign) != sign ? Word{1} << index : 0;
      ones |= cell == one ? Word{1} << index : 0;
    };
    if (const Chunk<Cell>* const whole = chunk_at<Cell>(job.from, first, count)) {
      const Chunk<Cell> chunk = *whole;
#pragma unroll
      for (int index = 0; index < thread_cells; ++index) {
        read(index, chunk.at[index]);
      }
    } else {
      for_each_cell<Cell>(job.from, first, count, read);
    }
    reinterpret_cast<unsigned short*>(job.to)[thread] = static_cast<unsigned short>(alive);
    // If every thread had a bad cell and waited its turn to say so, the error would be slow.
    if (const Word bad = alive & ~ones;
        !is_bool && bad != 0 && static_cast<unsigned long long>(first) < *job.first_bad) {
      atomic_min<unsigned long long>(job.first_bad, first + count_ones(~bad & (bad - 1)));
    }
  }
};

template <class Cell, Cell one>
struct Unpack {
  using Arguments = Unpacking;

  static void run(const Unpacking& job, Index thread) {
    // The first thread may have fewer cells, so that the others' are aligned. Most frames of a
    // trajectory need that.
    const Index lead = reinterpret_cast<Index>(job.to.cells) % alignof(Chunk<Cell>) / sizeof(Cell);
    const Index first = thread > 0 ? thread * thread_cells - lead : 0;
    const int count =
        clamped(lesser((thread + 1) * thread_cells - lead, job.to.size) - first, thread_cells);
    const Word alive = gather(job, first, count);
    const auto write = [&](int index, Cell& cell) { cell = (alive >> index & 1) != 0 ? one : 0; };
    if (Chunk<Cell>* const whole = chunk_at<Cell>(job.to, first, count)) {
      Chunk<Cell> chunk;
#pragma unroll
      for (int index = 0; index < thread_cells; ++index) {
        write(index, chunk.at[index]);
      }
      *whole = chunk;
    } else {
      for_each_cell<Cell>(job.to, first, count, write);
    }
  }

 private:
  static Word gather(const Unpacking& job, Index first, int count) {
    Index x = first % job.shape.columns;
    Index y = first / job.shape.columns % job.shape.rows;
    Index board = first / job.shape.columns / job.shape.rows;
    Word alive = 0;
    for (int filled = 0; filled < count; x = 0) {
      const int taken = clamped(job.shape.columns - x, count - filled);
      alive |= (BitReader(job.from, board, y, x)[0] & lowest(taken)) << filled;
      filled += taken;
      if (++y == job.shape.rows) {
        y = 0;
        ++board;
      }
    }
    return alive;
  }
};

}  // namespace vivace::detail::cuda
