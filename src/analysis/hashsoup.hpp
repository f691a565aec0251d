#pragma once

#include <string_view>

#include "analysis/shape.hpp"

namespace vivace::detail {

/// As apgsearch spells it. Takes any letter case, and throws InputError.
std::string_view symmetry_named(std::string_view symmetry);

/// The cells of `hashsoup`.
Cells hashsoup_cells(std::string_view name, std::string_view symmetry);

}  // namespace vivace::detail
