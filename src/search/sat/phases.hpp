// What a solver's answer to a search amounts to.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "search/sat/box_symmetry.hpp"

namespace vivace::detail::sat {

/// The cells in each generation of a period. After the last comes the first again, moved.
using Phases = std::vector<Cells>;

/// A sooner return, which would make the period a shorter one.
struct Shortcut {
  std::int64_t generations;
  Cell move;
};

/// If none of these is taken, the period is exact.
std::vector<Shortcut> shortcuts_of(const SearchOptions& options);

/// Leaves out parts that never come within two cells of the rest, and so do not act on it, as long
/// as the period and the symmetry stay.
Phases without_bystanders(const Phases& phases, const SearchOptions& options,
                          const BoxSymmetry& symmetry);

/// The same for patterns that differ only in place, phase and orientation.
using PhasesKey = std::vector<std::pair<std::int64_t, std::int64_t>>;
PhasesKey key_of(const Phases& phases, const Rule& rule);

}  // namespace vivace::detail::sat
