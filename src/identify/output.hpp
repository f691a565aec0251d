#pragma once

#include <optional>

#include "identify/diagram.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// The gun, puffer or rake that a proved diagram shows. Nothing unless exactly one node makes
/// objects without taking any in, and each stream or trail is known objects or a wick.
std::optional<Identity> identify_engine(Timeline& timeline, const Diagram& diagram);

}  // namespace vivace::detail::identify
