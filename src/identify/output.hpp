#pragma once

#include <optional>

#include "identify/diagram.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// Says which gun, puffer or rake a proved diagram (diagram.hpp) shows. Exactly one node must send
/// out objects while it receives none. Each link must be either separate objects or a wick.
/// Otherwise the call returns nothing.
std::optional<Identity> identify_engine(Timeline& timeline, const Diagram& diagram);

}  // namespace vivace::detail::identify
