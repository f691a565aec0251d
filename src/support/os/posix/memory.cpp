#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <future>

#include "support/os/limits.hpp"
#include "support/os/pages.hpp"
#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {

void unmap_pages(void* pages, std::size_t bytes) noexcept { munmap(pages, bytes); }

void unmap_code(void* code, std::size_t bytes) noexcept { unmap_pages(code, bytes); }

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

void run_on_large_stack(const std::function<void()>& work) {
  using Job = std::packaged_task<void()>;
  Job job(work);
  std::future<void> result = job.get_future();
  const auto run = [](void* started) -> void* {
    (*static_cast<Job*>(started))();
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{8} << 20U);
  if (pthread_t thread{}; pthread_create(&thread, &attributes, run, &job) == 0) {
    pthread_join(thread, nullptr);
  } else {
    job();
  }
  pthread_attr_destroy(&attributes);
  result.get();
}

}  // namespace vivace::detail::inline support::os
