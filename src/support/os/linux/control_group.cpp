#include "support/os/linux/control_group.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

namespace vivace::detail::inline support::os {
namespace {

// Where there is no limit, a file is missing or holds `max` or -1.
void tighten(const std::filesystem::path& group, GroupLimits& limits) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (std::size_t bytes = 0; std::ifstream(group / name) >> bytes) {
      limits.bytes = std::min(limits.bytes, bytes);
    }
  }
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) {
    limits.cores = static_cast<int>(std::min<double>(limits.cores, std::ceil(quota / period)));
  }
}

}  // namespace

GroupLimits read_group_limits(const std::filesystem::path& root) {
  GroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is `number:controllers:path`. Version 2 has no controllers there.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory" &&
        controllers.find("cpu") == std::string::npos) {
      continue;
    }
    // A container sees its own group at the top, whatever the path says.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    tighten(group, limits);
    for (const auto& part : std::filesystem::path(path).relative_path()) {
      tighten(group /= part, limits);
    }
  }
  return limits;
}

const GroupLimits& group_limits() {
  static const GroupLimits limits = read_group_limits("/");
  return limits;
}

}  // namespace vivace::detail::inline support::os
