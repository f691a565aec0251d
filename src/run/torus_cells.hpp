// The cells of a torus as a list, which can be compared with another and moved any distance.
#pragma once

#include <optional>
#include <vector>

#include "objects/flight.hpp"
#include "objects/recurrence.hpp"
#include "pattern/cell_set.hpp"

namespace vivace::detail::run {

struct TorusCells {
  /// The cells are measured from here. It is 0 along a finite side.
  Integer origin_x{};
  Integer origin_y{};
  /// They are reduced, and on a Klein bottle include their mirror images.
  Cells cells{};
  std::vector<std::uint8_t> states{};
};

/// Nothing if the cells lie too far apart for a Cell.
[[nodiscard]] std::optional<TorusCells> list_cells(const CellSet& cells, const Topology& grid,
                                                   const Lattice& lattice);

/// The cells that are on the grid itself.
[[nodiscard]] CellSet cell_set_of(const TorusCells& cells, const Lattice& lattice, int states);

/// A move that takes `earlier` to `later`, if there is one. Unlike `shift_between`, it needs no gap
/// in the pattern and takes a skewed torus, but the move may not be the shortest.
[[nodiscard]] std::optional<Move> move_between(const TorusCells& earlier, const TorusCells& later,
                                               const Lattice& lattice, Task& task);

[[nodiscard]] TorusCells moved(TorusCells cells, Move move, const Lattice& lattice);

/// What `start` has become after `time`, which is within the flight's duration. Nothing if its
/// clusters are then too far apart for a Cell.
[[nodiscard]] std::optional<TorusCells> flown(const TorusCells& start, const Flight& flight,
                                              const Integer& time, const Lattice& lattice);

}  // namespace vivace::detail::run
