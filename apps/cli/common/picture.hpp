#pragma once

#include <string>

#include "common/terminal.hpp"
#include "vivace/pattern.hpp"

namespace vivace::cli {

/// The pattern's finite grid, or else its live cells, drawn in block characters inside a box.
/// Empty if that does not fit in `room`.
[[nodiscard]] std::string picture(const Pattern& pattern, TerminalSize room);

}  // namespace vivace::cli
