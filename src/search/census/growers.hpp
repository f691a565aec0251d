// Names the contents of a soup that never settles, as Catagolue does. The names rest on populations
// alone, so unlike the rest of a census they are not proved.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "objects/growth.hpp"
#include "objects/settler.hpp"

namespace vivace::detail::search::census {

constexpr std::string_view pathological = "PATHOLOGICAL";

/// Whether a code is one for what could not be classified.
inline bool is_unclassified(std::string_view code) {
  return code == pathological || code.starts_with("zz_");
}

/// The `yl` code of a population that is taken at every generation, if its gain has come to repeat.
std::optional<std::string> linear_code(Populations populations);

/// The codes for the soup that `settler` has just given up on: one for each thing that grows, and
/// those of the objects that were there before its growth became regular. Empty if nothing
/// grows. `exploded` says that it gained too many cells to go on.
std::vector<std::string> codes_of_growth(const Cells& soup, const Settler& settler, bool exploded,
                                         const World& world);

}  // namespace vivace::detail::search::census
