// A container or a batch scheduler limits a process through its control group, or one above it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>

namespace vivace::detail {

struct GroupLimits {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  /// The quota of processor time, rounded up.
  int cores = std::numeric_limits<int>::max();
};

/// From either version of control groups. `root` holds `proc` and `sys`.
GroupLimits read_group_limits(const std::filesystem::path& root);

/// Those of this process, read once.
const GroupLimits& group_limits();

}  // namespace vivace::detail
