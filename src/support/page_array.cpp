#include "support/page_array.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "support/memory.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t page_bytes = 4096;
constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

// Below this, a system call costs more than the copy that it saves.
constexpr std::size_t least_mapped_bytes = std::size_t{128} << 10U;

// ThreadSanitizer does not see `mremap`, and would report races on addresses that it reuses.
#ifdef VIVACE_THREAD_SANITIZER
constexpr bool can_remap = false;
#else
constexpr bool can_remap = true;
#endif

bool is_mapped(std::size_t bytes) { return bytes >= least_mapped_bytes; }

// Whole huge pages, because the kernel aligns only such mappings to huge pages.
std::size_t rounded(std::size_t bytes) {
  if (!is_mapped(bytes)) {
    return bytes;
  }
  const std::size_t unit = bytes > huge_page_bytes / 2 ? huge_page_bytes : page_bytes;
  return (bytes + unit - 1) / unit * unit;
}

void* checked_mapping(void* mapping, std::size_t bytes) {
  if (mapping == MAP_FAILED) {
    throw LimitError(
        fmt::format("the system refused {} of memory", describe_bytes(static_cast<double>(bytes))));
  }
  if (bytes >= huge_page_bytes) {
    madvise(mapping, bytes, MADV_HUGEPAGE);  // Only a hint, so failure is harmless.
  }
  return mapping;
}

void* allocate(std::size_t bytes) {
  if (is_mapped(bytes)) {
    return checked_mapping(
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
  }
  return std::memset(::operator new(bytes, cache_line), 0, bytes);
}

}  // namespace

PageBlock::~PageBlock() {
  if (is_mapped(bytes_)) {
    munmap(data_, bytes_);
  } else {
    ::operator delete(data_, cache_line);
  }
}

void PageBlock::resize(std::size_t bytes) {
  bytes = rounded(bytes);
  if (can_remap && is_mapped(bytes) && is_mapped(bytes_)) {
    data_ = checked_mapping(mremap(data_, bytes_, bytes, MREMAP_MAYMOVE), bytes);
    bytes_ = bytes;
    return;
  }
  PageBlock next;
  next.data_ = allocate(bytes);
  next.bytes_ = bytes;
  if (data_ != nullptr) {
    std::memcpy(next.data_, data_, std::min(bytes, bytes_));
  }
  swap(next);
}

}  // namespace vivace::detail::inline support
