#pragma once

#include "vivace/universe.hpp"

namespace vivace::detail::engine {

struct UniverseAccess {
  /// As `Runner::is_mid_step`.
  [[nodiscard]] static bool is_mid_step(const Universe& universe);
};

}  // namespace vivace::detail::engine
