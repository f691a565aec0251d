#pragma once

#include "format/pbm.hpp"
#include "vivace/io.hpp"

namespace vivace::mpi {

/// The rule, grid, generation and metadata that `vivace` would give a picture under these options,
/// as a pattern with no cells. Throws InputError unless the grid is a plane or a plain torus that
/// the picture fills.
[[nodiscard]] Pattern empty_board_of(const detail::format::PbmHeader& picture,
                                     const LoadOptions& options);

/// The same for a pattern that has been read whole.
[[nodiscard]] Pattern empty_board_of(const Pattern& pattern);

}  // namespace vivace::mpi
