#include "support/os/linux/control_group.hpp"

#include <climits>
#include <cstdint>
#include <fstream>
#include <utility>
#include <vector>

#include "support/files.hpp"

namespace vivace {
namespace {

namespace fs = std::filesystem;

TEST_F(Files, ControlGroupsOfEitherVersionSetLimits) {
  const auto limits = [&](const char* root,
                          const std::vector<std::pair<const char*, const char*>>& files) {
    for (const auto& [name, text] : files) {
      fs::create_directories((at(root) / name).parent_path());
      std::ofstream(at(root) / name) << text << '\n';
    }
    const auto [bytes, cores] = detail::os::read_group_limits(at(root));
    return std::pair(bytes, cores);
  };
  EXPECT_EQ(limits("two", {{"proc/self/cgroup", "0::/jobs/7"},
                           {"sys/fs/cgroup/jobs/memory.max", "5000"},
                           {"sys/fs/cgroup/jobs/cpu.max", "max 100000"},
                           {"sys/fs/cgroup/jobs/7/memory.max", "max"},
                           {"sys/fs/cgroup/jobs/7/cpu.max", "250000 100000"}}),
            std::pair(5000UL, 3));
  EXPECT_EQ(
      limits("one", {{"proc/self/cgroup", "9:pids:/\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a"},
                     {"sys/fs/cgroup/memory/memory.limit_in_bytes", "7000"},
                     {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                     {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}}),
      std::pair(7000UL, 1));
  EXPECT_EQ(limits("none", {}), std::pair(SIZE_MAX, INT_MAX));
}

}  // namespace
}  // namespace vivace
