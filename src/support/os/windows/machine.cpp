#include <windows.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/os/limits.hpp"
#include "support/os/pages.hpp"

namespace vivace::detail::inline support::os {

void* map_pages(std::size_t bytes) noexcept {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_pages(void* pages, std::size_t /*bytes*/) noexcept {
  VirtualFree(pages, 0, MEM_RELEASE);
}

void* remap_pages(void* pages, std::size_t bytes, std::size_t new_bytes) noexcept {
  if (new_bytes > bytes) {
    return nullptr;
  }
  if (new_bytes < bytes) {
    discard_pages(static_cast<std::byte*>(pages) + new_bytes, bytes - new_bytes);
  }
  return pages;
}

void discard_pages(void* pages, std::size_t bytes) noexcept {
  VirtualFree(pages, bytes, MEM_DECOMMIT);
}

void unmap_code(void* code, std::size_t bytes) noexcept { unmap_pages(code, bytes); }

void* map_code(std::span<const std::uint8_t> code) noexcept {
  void* const pages = map_pages(code.size());
  if (pages == nullptr) {
    return nullptr;
  }
  std::memcpy(pages, code.data(), code.size());
  if (DWORD before = 0; !VirtualProtect(pages, code.size(), PAGE_EXECUTE_READ, &before)) {
    unmap_pages(pages, code.size());
    return nullptr;
  }
  FlushInstructionCache(GetCurrentProcess(), pages, code.size());
  return pages;
}

// A container or a batch scheduler sets its limits through a job object.
std::size_t usable_bytes() {
  static const std::size_t bytes = [] {
    MEMORYSTATUSEX machine{};
    machine.dwLength = sizeof(machine);
    GlobalMemoryStatusEx(&machine);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof(job),
                              nullptr);
    const auto limit = [&](DWORD flag, std::size_t value) {
      return (job.BasicLimitInformation.LimitFlags & flag) != 0 ? value : SIZE_MAX;
    };
    return std::min<std::size_t>({machine.ullTotalPhys,
                                  limit(JOB_OBJECT_LIMIT_PROCESS_MEMORY, job.ProcessMemoryLimit),
                                  limit(JOB_OBJECT_LIMIT_JOB_MEMORY, job.JobMemoryLimit)});
  }();
  return bytes;
}

// The masks describe one group of at most 64 cores. They differ only if the process is confined.
int allowed_cores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  return own != all ? std::popcount(own)
                    : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

int usable_cores() { return allowed_cores(); }

// Every thread has the stack that the program's header asks for, which is set in Targets.cmake.
void run_on_large_stack(const std::function<void()>& work) { work(); }

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

}  // namespace vivace::detail::inline support::os
