// Reads the limits that a container or a batch scheduler sets through Linux's control groups.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>

namespace vivace::detail::inline support::os {

struct GroupLimits {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  /// The quota of processor time, rounded up.
  int cores = std::numeric_limits<int>::max();
};

/// Reads either version of control groups. `root` is the folder that holds `proc` and `sys`.
GroupLimits read_group_limits(const std::filesystem::path& root);

/// The limits of this process. They are read once.
const GroupLimits& group_limits();

}  // namespace vivace::detail::inline support::os
