// WebAssembly has one heap, which never shrinks. Its pages start as zeros, and take no memory until
// they are touched. Touching or copying hundreds of megabytes would keep the page waiting for a
// second, so large arrays do neither.
#include "support/os/pages.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace vivace::detail::inline support::os {
namespace {

// Addresses outside `malloc`, in which one array can grow in place.
struct Region {
  std::byte* start = nullptr;
  /// The bytes after these have never been used.
  std::size_t dirty_bytes = 0;
  bool is_taken = false;
};

// A region holds all that an engine may use. HashLife has two arrays that grow, and a third region
// leaves `malloc` nearly half of the addresses.
constexpr std::size_t region_bytes = std::size_t{768} << 20U;
std::array<Region, 3> regions;

// A smaller array is copied in a few milliseconds.
constexpr std::size_t least_bytes_in_region = std::size_t{16} << 20U;

Region* region_at(const void* pages) {
  const auto found = std::ranges::find(regions, pages, &Region::start);
  return found != regions.end() ? &*found : nullptr;
}

Region* take_region() {
  const auto found = std::ranges::find(regions, false, &Region::is_taken);
  if (found == regions.end()) {
    return nullptr;
  }
  if (found->start == nullptr) {
    const auto start = reinterpret_cast<std::uintptr_t>(sbrk(region_bytes + page_bytes));
    if (start == UINTPTR_MAX) {
      return nullptr;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    found->start = reinterpret_cast<std::byte*>((start / page_bytes + 1) * page_bytes);
  }
  found->is_taken = true;
  return &*found;
}

}  // namespace

// Beyond the old end of the heap, `malloc` has written only its notes at the ends of the block.
void* map_pages(std::size_t bytes) noexcept {
  const auto old_end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  auto* const pages = static_cast<std::byte*>(memalign(64, bytes));
  if (pages != nullptr) {
    const auto start = reinterpret_cast<std::uintptr_t>(pages);
    const std::size_t edge = std::min(bytes, page_bytes);
    std::memset(pages, 0, std::min(bytes, std::max(old_end, start) - start + edge));
    std::memset(pages + bytes - edge, 0, edge);
  }
  return pages;
}

void unmap_pages(void* pages, std::size_t /*bytes*/) noexcept {
  if (Region* const region = region_at(pages)) {
    region->is_taken = false;
  } else {
    std::free(pages);
  }
}

void* remap_pages(void* pages, std::size_t bytes, std::size_t new_bytes) noexcept {
  if (new_bytes > region_bytes) {
    return nullptr;
  }
  Region* region = region_at(pages);
  if (region == nullptr) {
    region = new_bytes > std::max(bytes, least_bytes_in_region) ? take_region() : nullptr;
    if (region == nullptr) {
      return new_bytes == bytes ? pages : nullptr;
    }
    std::memcpy(region->start, pages, bytes);
    std::free(pages);
  }
  if (const std::size_t end = std::min(new_bytes, region->dirty_bytes); end > bytes) {
    std::memset(region->start + bytes, 0, end - bytes);
  }
  region->dirty_bytes = std::max(region->dirty_bytes, new_bytes);
  return region->start;
}

void discard_pages(void* /*pages*/, std::size_t /*bytes*/) noexcept {}

}  // namespace vivace::detail::inline support::os
