// Where macOS differs from Linux.
#include <fcntl.h>
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "support/os/files.hpp"
#include "support/os/limits.hpp"
#include "support/os/pages.hpp"
#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {

void* map_pages(std::size_t bytes) noexcept {
  void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void* remap_pages(void* pages, std::size_t bytes, std::size_t new_bytes) noexcept {
  if (new_bytes < bytes) {
    unmap_pages(static_cast<std::byte*>(pages) + new_bytes, bytes - new_bytes);
  }
  return new_bytes <= bytes ? pages : nullptr;
}

// Code that is not signed belongs in MAP_JIT pages. On Apple silicon each thread sees those as
// either writable or executable, and chooses which.
void* map_code(std::span<const std::uint8_t> code) noexcept {
  void* const pages = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE | PROT_EXEC,
                           MAP_PRIVATE | MAP_ANON | MAP_JIT, -1, 0);
  if (pages == MAP_FAILED) {
    return nullptr;
  }
  pthread_jit_write_protect_np(0);
  std::memcpy(pages, code.data(), code.size());
  pthread_jit_write_protect_np(1);
  sys_icache_invalidate(pages, code.size());
  // An Intel Mac has no such choice, so there the pages themselves stop being writable.
  if (pthread_jit_write_protect_supported_np() == 0) {
    mprotect(pages, code.size(), PROT_READ | PROT_EXEC);
  }
  return pages;
}

std::size_t machine_bytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

int allowed_cores() { return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)); }

int usable_cores() { return allowed_cores(); }

// Some file systems, such as those on a network, refuse F_FULLFSYNC.
int flush_to_disk(int descriptor) {
  return fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor);
}

void make_malloc_frugal() {}

// One process cannot set another's limits here. By default no core is dumped.
void limit_child(pid_t /*child*/, std::size_t /*memory_bytes*/) {}

const char* opener_program() { return "open"; }

std::filesystem::path golly_rules_folder() { return "/Applications/Golly/Rules"; }

}  // namespace vivace::detail::inline support::os
