// The dense engine, for finite grids. The whole grid is one BitGrid, with a bit for each cell, and
// it is updated in place.
//
// A grid of moderate size with plain edges is copied into bands of columns (column_bands.hpp), and
// written back only when its cells are asked for.
//
// The rows of any other grid are divided into bands, one for each thread (band.hpp). A pass
// advances the whole grid by many generations. It first gives each band its halo, which is a copy
// of the rows just above and below the band. The bands then advance independently, so the threads
// meet only once in a pass.
//
// With dead edges, or on a torus with no shift, a halo is made of whole rows of the grid. On any
// other grid the edges are joined with a twist or a shift. There the cells beyond the edges are
// filled in one by one, and a pass is a single generation.
#pragma once

#include <memory>
#include <optional>

#include "engine/dense/bands.hpp"
#include "engine/dense/column_bands.hpp"
#include "engine/engine.hpp"
#include "support/workers.hpp"

namespace vivace::detail::engine::dense {

class DenseEngine final : public EngineBase {
 public:
  DenseEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  /// About the least memory that the engine needs for a finite grid.
  [[nodiscard]] static double bytes_for(const Topology& topology);

  void advance_to(const Integer& target, Task& task) override;

  /// Shares the grid, which is copied only if the snapshot is still held when the grid is next
  /// written.
  [[nodiscard]] CellSet cells() override;

  [[nodiscard]] Integer population() override { return cells().population(); }
  [[nodiscard]] bool has_room_for_snapshot() const override;
  bool make_room(std::size_t bytes, Task& task) override;

 private:
  void make_bands();
  void own_grid();
  void advance_columns(const Integer& target, Task& task);
  void store_columns();
  void advance_rows(const Integer& target, Task& task);
  void fill_twisted_edges();

  EngineSetup setup_;
  Sides sides_;
  Workers workers_;
  int depth_ = 1;
  std::shared_ptr<BitGrid> grid_;
  /// Empty if there are `columns_`.
  Bands bands_;
  std::optional<ColumnBands> columns_;
  /// Unset until the columns are loaded.
  std::optional<bool> is_cut_for_long_run_;
  bool is_grid_old_ = false;
};

}  // namespace vivace::detail::engine::dense
