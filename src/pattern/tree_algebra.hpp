// The three memoised primitives on quadtrees, and what follows directly from them. Each costs
// about as much as the distinct squares that it meets, and throws as `Task::check`.
//
// HashLife edits its own store with the same code, so that code is in templates: `combiner.hpp`,
// `cutter.hpp` and `prober.hpp`. They take squares from a Reader, and give them to a Writer.
//   - A Reader has `children(id)` and `leaf(id)`. Its `imported(id)` is the id of the same square
//     in the Writer's store. Its `shares_square(id, other)` says whether `id` means the same square
//     to another Reader.
//   - A Writer has `add` and `count_entry_of`, as TreeWriter does.
#pragma once

#include <cstdint>

#include "pattern/quadtree.hpp"
#include "support/task.hpp"
#include "vivace/algebra.hpp"

namespace vivace::detail::inline pattern {

// combine.cpp: two trees, square against square.

/// A small change to a large tree shares that tree's store, and costs only what it changes.
Quadtree combined(const Quadtree& first, const Quadtree& second, Operation operation, Task& task);

Quadtree cropped(const Quadtree& tree, const Bounds& region, Task& task);

// window.cpp: a tree, read at any offset.

/// Up to 32 x 32 offsets: the cell (x, y) of `cells` is (32 column + x, 32 row + y).
struct Stencil {
  Integer column;
  Integer row;
  Leaf cells;
};

enum class Quorum : std::uint8_t { any, all };

/// The places from which any, or all, of the stencil's offsets lead to a live cell of `tree`.
/// With `among`, only its live cells are tried. The stencil must not be empty.
///
/// A series of probes of one tree may share a `memo_size`, which begins at 0. Each then makes its
/// memo at the size that the last one needed. Growing it every time costs `find` up to a fifth.
Quadtree probe(const Quadtree& tree, const Stencil& stencil, Quorum quorum, const Quadtree* among,
               Task& task, std::size_t* memo_size = nullptr);

Quadtree translated(const Quadtree& tree, const Integer& east, const Integer& south, Task& task);

// transform.cpp: a tree, turned or mirrored about the origin.

Quadtree transformed(const Quadtree& tree, Transform transform, Task& task);

Bounds transformed(const Bounds& area, Transform transform);

}  // namespace vivace::detail::inline pattern
