// Where Linux differs from macOS. It builds with glibc and with musl.
#include <absl/base/config.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "support/os/files.hpp"
#include "support/os/limits.hpp"
#include "support/os/linux/control_group.hpp"
#include "support/os/pages.hpp"
#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {
namespace {

// ThreadSanitizer does not see `mremap`, and would report races on addresses that it reuses.
#ifdef ABSL_HAVE_THREAD_SANITIZER
constexpr bool can_remap = false;
#else
constexpr bool can_remap = true;
#endif

void* with_huge_pages(void* mapping, std::size_t bytes) {
  if (mapping == MAP_FAILED) {
    return nullptr;
  }
  if (bytes >= huge_page_bytes) {
    madvise(mapping, bytes, MADV_HUGEPAGE);  // Only a hint, so failure is harmless.
  }
  return mapping;
}

}  // namespace

void* map_pages(std::size_t bytes) noexcept {
  return with_huge_pages(
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
}

void* remap_pages(void* pages, std::size_t bytes, std::size_t new_bytes) noexcept {
  return can_remap ? with_huge_pages(mremap(pages, bytes, new_bytes, MREMAP_MAYMOVE), new_bytes)
                   : nullptr;
}

void* map_code(std::span<const std::uint8_t> code) noexcept {
  auto* const pages = static_cast<char*>(map_pages(code.size()));
  if (pages == nullptr) {
    return nullptr;
  }
  std::ranges::copy(code, pages);
  __builtin___clear_cache(pages, pages + code.size());
  if (mprotect(pages, code.size(), PROT_READ | PROT_EXEC) != 0) {
    unmap_pages(pages, code.size());
    return nullptr;
  }
  return pages;
}

std::size_t machine_bytes() {
  return std::min(group_limits().bytes, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
                                            static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
}

int allowed_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

int usable_cores() { return std::min(allowed_cores(), group_limits().cores); }

int flush_to_disk(int descriptor) { return fsync(descriptor); }

void make_malloc_frugal() {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);  // Each further arena of glibc's reserves 64 MiB.
#endif
}

// A call fails only if the child has ended, or already has a lower limit.
void limit_child(pid_t child, std::size_t memory_bytes) {
  const rlimit nothing{0, 0};
  prlimit(child, RLIMIT_CORE, &nothing, nullptr);
  if (const rlimit memory{memory_bytes, memory_bytes}; memory_bytes != 0) {
    prlimit(child, RLIMIT_DATA, &memory, nullptr);
  }
}

const char* opener_program() { return "xdg-open"; }

std::filesystem::path golly_rules_folder() { return "/usr/share/golly/Rules"; }

}  // namespace vivace::detail::inline support::os
