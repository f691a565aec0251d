// What the host passes to the kernels. Both compile this file. NVRTC has no standard headers, so
// no file in this folder uses one.
#pragma once

namespace vivace::detail::cuda {

/// 32 cells of a row. The lowest bit is the western one.
using Word = unsigned;
using Index = long long;

constexpr int word_bits = 32;

/// Four warps, one for each scheduler of a multiprocessor.
constexpr int block_threads = 128;

/// The generations of a pass. With more, a block would need over the 48 KiB of shared memory that
/// every GPU gives it.
constexpr int pass_generations = 12;

/// The cells that a thread packs or unpacks. As bytes, they are one load of the greatest width.
constexpr int thread_cells = 16;

struct Shape {
  Index boards;
  Index rows;
  Index columns;
};

/// Boards at a bit per cell. A row may begin at any bit, and bits between rows may hold anything.
/// `spare_words` before the first row and after the last must be readable.
struct Bits {
  static constexpr Index spare_words = 16;

  Word* words;
  Index board_bits;
  Index row_bits;
};

/// How boards are shared among threads. Each board is cut into strips from top to bottom, and into
/// bands from side to side. A thread has the part of one strip that lies in one band.
struct Division {
  Shape shape;
  Index strips;
  Index band_rows;
};

/// A rule for every board, or for each, which the kernel reads as it runs.
struct RuleWords {
  /// A board's entry is `entries[board * stride]`. It is a CountRule, or the number of a table.
  const Word* entries;
  Index stride;
  /// A table is 512 bits. In the number of a bit, the north-western cell is the lowest digit.
  const Word* tables;
};

struct Pass {
  Division division;
  Bits from;
  /// Its rows begin at whole words.
  Bits to;
  /// The generation that `from` holds, or at least its parity.
  Index first_generation;
  int generations;
  /// If not null, each board stops at its own entry.
  const Index* last_generations;
  RuleWords rules;
};

/// The caller's cells. The last axis comes first here, and strides count cells.
struct Array {
  static constexpr int most_axes = 16;

  void* cells;
  Index size;
  int axes;
  Index sides[most_axes];
  Index strides[most_axes];
};

struct Packing {
  Array from;
  /// Receives every cell in reading order, with no gaps.
  Word* to;
  /// Is lowered to the place, in reading order, of any cell that is not 0 or 1.
  unsigned long long* first_bad;
};

struct Unpacking {
  Shape shape;
  Bits from;
  Array to;
};

struct Counting {
  Division division;
  Bits from;
  /// Each board's sum is added to its entry.
  void* sums;
};

}  // namespace vivace::detail::cuda
