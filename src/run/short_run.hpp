#pragma once

#include <optional>

#include "vivace/pattern.hpp"

namespace vivace::detail::run {

/// Runs a small two-state pattern near the origin of the infinite plane for a few hundred
/// generations, straight on a Bitboard. Setting up a Universe would take ten times as long as the
/// stepping. The run is too brief to need stopping. Returns nothing for any other job.
[[nodiscard]] std::optional<Pattern> evolve_if_short(const Pattern& pattern,
                                                     const Integer& generations);

}  // namespace vivace::detail::run
