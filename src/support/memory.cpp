#include "support/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "support/control_group.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {
namespace {

std::size_t machine_bytes() {
  static const std::size_t bytes =
      std::min(group_limits().bytes, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
                                         static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
  return bytes;
}

}  // namespace

std::size_t memory_limit(std::size_t requested) {
  if (requested != 0) {
    return requested;
  }
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min<std::size_t>(machine_bytes(), address_space.rlim_cur) / 2;
}

std::string describe_bytes(double bytes) {
  // An estimate this large may have been capped, so only a lower bound is given.
  if (bytes > 0x1p60) {
    return "over 2^60 bytes";
  }
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
    bytes /= 1024;
  }
  return fmt::format("{:.{}g} {}", bytes, bytes < 999 ? 3 : 4, units[unit]);
}

void require_memory(double bytes, std::size_t limit_bytes, std::string_view what) {
  if (bytes > static_cast<double>(limit_bytes)) {
    throw LimitError(fmt::format("{} needs {}, but the memory limit is {}", what,
                                 describe_bytes(bytes),
                                 describe_bytes(static_cast<double>(limit_bytes))));
  }
}

void throw_out_of_memory(std::size_t limit_bytes) {
  throw LimitError(fmt::format("the pattern does not fit in the memory limit of {}",
                               describe_bytes(static_cast<double>(limit_bytes))));
}

}  // namespace vivace::detail::inline support
