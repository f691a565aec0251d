#pragma once

#include "vivace/universe.hpp"

namespace vivace::detail::run {

struct UniverseAccess {
  /// As `Runner::is_mid_step`.
  [[nodiscard]] static bool is_mid_step(const Universe& universe);
};

}  // namespace vivace::detail::run
