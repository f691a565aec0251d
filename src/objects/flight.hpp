// Ships and oscillators on a torus, for as long as none of them meets another.
#pragma once

#include <optional>
#include <vector>

#include "objects/lattice.hpp"
#include "objects/separator.hpp"

namespace vivace::detail::inline objects {

struct Flight {
  /// Each is periodic when it is alone on the plane. Together they are all the cells.
  std::vector<Cluster> clusters;
  /// The generations for which they surely do not affect each other. Nothing means for ever.
  std::optional<Integer> duration;
};

/// Nothing unless the reduced cells fall apart into such clusters.
[[nodiscard]] std::optional<Flight> flight_of(const Cells& cells, const Lattice& lattice,
                                              Separator& separator, Task& task);

}  // namespace vivace::detail::inline objects
