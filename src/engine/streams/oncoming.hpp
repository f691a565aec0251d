#pragma once

#include "kernel/circuit.hpp"
#include "pattern/cell_set.hpp"

namespace vivace::detail::engine::streams {

/// Whether much of a pattern is streams of ships that pass each other in opposite directions. It
/// reads a few sample squares, in a few milliseconds at most.
bool has_oncoming_streams(const CellSet& cells, const kernel::CompiledRule& rule);

}  // namespace vivace::detail::engine::streams
