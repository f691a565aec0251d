#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>

#include "support/os/limits.hpp"
#include "support/os/pages.hpp"
#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {

void unmap_pages(void* pages, std::size_t bytes) noexcept { munmap(pages, bytes); }

// New pages take the place of the old, so that no other mapping can come to lie in the gap.
void discard_pages(void* pages, std::size_t bytes) noexcept {
  static_cast<void>(mmap(pages, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0));
}

std::size_t usable_bytes() {
  static const std::size_t machine = machine_bytes();
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min<rlim_t>(machine, address_space.rlim_cur);
}

}  // namespace vivace::detail::inline support::os
