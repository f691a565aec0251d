#pragma once

#include <string_view>

#include "objects/cells.hpp"
#include "vivace/census.hpp"

namespace vivace::detail::search::census {

/// Returns the symmetry's name as apgsearch spells it. Letter case is ignored. Throws InputError
/// for an unknown name.
std::string_view symmetry_named(std::string_view symmetry);

/// Whether a pattern and its mirror image can run differently, as under a hexagonal rule.
bool tells_left_from_right(const Rule& rule);

/// The cells of `hashsoup`. For `is_mirrored`, pass the result of `tells_left_from_right`.
Cells hashsoup_cells(std::string_view name, std::string_view symmetry, bool is_mirrored);

/// Throws InputError if `census.mirrored` is set, because its soups are then not apgsearch's.
void require_apgsearchs_soups(const Census& census);

}  // namespace vivace::detail::search::census
