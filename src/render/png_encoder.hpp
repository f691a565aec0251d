#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "render/painter.hpp"

namespace vivace::detail {

/// The bytes of a PNG file.
std::string encode_png(const Pixels& pixels, const std::vector<std::uint8_t>& palette,
                       const Poll& poll);

}  // namespace vivace::detail
