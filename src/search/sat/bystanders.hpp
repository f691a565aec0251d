// A solver may add parts that have nothing to do with the pattern, such as a block beside an
// oscillator. Those are bystanders, and a search takes them out.
#pragma once

#include <vector>

#include "objects/object.hpp"
#include "search/sat/box_symmetry.hpp"

namespace vivace::detail::search::sat {

/// The sooner returns that would make the period of the search a shorter one. A pattern that has
/// none of them has exactly that period.
std::vector<Recurrence> shorter_recurrences(const SearchOptions& options);

/// Leaves out the parts that never come within two cells of the rest, and so do not act on it, as
/// long as the period and the symmetry stay the same.
Object without_bystanders(const Object& object, const SearchOptions& options,
                          const BoxSymmetry& symmetry);

}  // namespace vivace::detail::search::sat
