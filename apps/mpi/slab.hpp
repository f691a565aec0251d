// A slab is one rank's run of rows from a board with dead or wrapped edges.
//
// A pass of n generations needs the n rows beyond each end of the slab. These rows, the halos, come
// from the ranks above and below. Only the slab's first and last bands read them, so the inner
// bands advance while the halos travel:
//
//   first band     <- rows from the rank above
//   inner bands       shared among the threads
//   last band      <- rows from the rank below
//
// No pass is deeper than the shortest slab, so a halo always comes from a single rank. If the board
// has fewer rows than there are ranks, the last ranks have empty slabs.
#pragma once

#include <mpi.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/dense/bands.hpp"
#include "support/workers.hpp"
#include "vivace/pattern.hpp"
#include "world.hpp"

namespace vivace::mpi {

/// All ranks call the constructor, `advance`, `population` and `bounds` together.
class Slab {
 public:
  /// The cells start dead. The grid must be a finite plane or a plain torus. Throws SharedFailure
  /// if a slab does not fit in memory.
  Slab(const Rule& rule, const Topology& topology, const Resources& resources);

  /// The board's row that is row 0 of `grid()`.
  [[nodiscard]] std::int64_t top() const { return top_; }
  [[nodiscard]] detail::BitGrid& grid() { return *grid_; }
  [[nodiscard]] const detail::BitGrid& grid() const { return *grid_; }

  /// The most generations in a pass. It is the same on every rank.
  [[nodiscard]] int depth() const { return depth_; }

  /// Makes one pass. `parity` is that of the present generation, which matters under a B0 rule.
  void advance(int parity, int generations);

  /// `population` and `bounds` are those of the whole board.
  [[nodiscard]] Integer population() const;
  [[nodiscard]] std::optional<Bounds> bounds() const;

 private:
  [[nodiscard]] int best_depth() const;
  [[nodiscard]] detail::engine::dense::BandEdges band_edges() const;
  void allocate(std::size_t memory_bytes);
  [[nodiscard]] int neighbor(int step) const;
  [[nodiscard]] std::array<MPI_Request, 4> start_exchange(int generations);

  detail::kernel::CompiledRule rule_;
  Topology topology_;
  bool wraps_;
  /// How many ranks have rows.
  std::int64_t owners_;
  std::int64_t top_;
  std::int64_t rows_;
  detail::Workers workers_;
  int depth_ = 1;
  std::shared_ptr<detail::BitGrid> grid_;
  detail::engine::dense::Bands bands_;
};

}  // namespace vivace::mpi
