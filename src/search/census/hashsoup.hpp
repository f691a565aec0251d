#pragma once

#include <string_view>

#include "analysis/shape.hpp"
#include "vivace/census.hpp"

namespace vivace::detail {

/// As apgsearch spells it. Takes any letter case, and throws InputError.
std::string_view symmetry_named(std::string_view symmetry);

/// Whether a pattern and its mirror image can run differently, as under a hexagonal rule.
bool tells_left_from_right(const Rule& rule);

/// The cells of `hashsoup`. `is_mirrored` is `tells_left_from_right` of the rule.
Cells hashsoup_cells(std::string_view name, std::string_view symmetry, bool is_mirrored);

/// Throws InputError for a census that is `mirrored`.
void require_apgsearchs_soups(const Census& census);

}  // namespace vivace::detail
