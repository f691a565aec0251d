#include "support/memory.hpp"

#include <fmt/format.h>

#include <array>

#include "support/os/limits.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {

std::size_t memory_limit(std::size_t requested) {
  return requested != 0 ? requested : os::usable_bytes() / 2;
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
  return fmt::format("{:.{}g} {}", bytes, bytes < 999 ? 3 : 4,
                     unit == 0 && bytes == 1 ? "byte" : units[unit]);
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
