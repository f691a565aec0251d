#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/painter.hpp"

namespace vivace::detail::render {

/// The bytes of a PNG file. `drawn_cells` is the chunk of `format/drawn_cells.hpp`.
std::string encode_png(const Pixels& pixels, const std::vector<std::uint8_t>& palette, Task& task,
                       const std::optional<std::string>& drawn_cells = {});

}  // namespace vivace::detail::render
