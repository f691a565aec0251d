#pragma once

#include <optional>
#include <string_view>

#include "vivace/pattern.hpp"

namespace vivace::detail::search::census {

/// The cells that a code spells. Returns nothing if it spells none, or is too long to show.
[[nodiscard]] std::optional<Pattern> pattern_of_code(std::string_view code);

}  // namespace vivace::detail::search::census
