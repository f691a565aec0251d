#include "support/page_array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "support/memory.hpp"
#include "support/os/pages.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {
namespace {

constexpr std::align_val_t cache_line{64};

// Below this, a system call costs more than the copy that it saves.
constexpr std::size_t least_mapped_bytes = std::size_t{128} << 10U;

bool is_mapped(std::size_t bytes) { return bytes >= least_mapped_bytes; }

// Whole huge pages, because the kernel aligns only such mappings to huge pages.
std::size_t rounded(std::size_t bytes) {
  if (!is_mapped(bytes)) {
    return bytes;
  }
  const std::size_t unit = bytes > os::huge_page_bytes / 2 ? os::huge_page_bytes : os::page_bytes;
  return (bytes + unit - 1) / unit * unit;
}

void* allocate(std::size_t bytes) {
  if (!is_mapped(bytes)) {
    return std::memset(::operator new(bytes, cache_line), 0, bytes);
  }
  void* const pages = os::map_pages(bytes);
  if (pages == nullptr) {
    throw LimitError(
        fmt::format("the system refused {} of memory", describe_bytes(static_cast<double>(bytes))));
  }
  return pages;
}

// Each piece is given back as soon as it is copied, so the move takes hardly more memory than one
// block. A piece of zeros is not copied, so room that was never touched still takes none.
void move_pages(std::byte* from, std::byte* to, std::size_t bytes) {
  constexpr std::size_t piece = 2 * os::page_bytes;
  for (std::size_t done = 0; done < bytes; done += piece) {
    const std::size_t size = std::min(piece, bytes - done);
    const std::byte* const first = from + done;
    if (*first != std::byte{0} || std::memcmp(first, first + 1, size - 1) != 0) {
      std::memcpy(to + done, first, size);
    }
    os::discard_pages(from + done, size);
  }
}

}  // namespace

PageBlock::~PageBlock() {
  if (is_mapped(bytes_)) {
    os::unmap_pages(data_, bytes_);
  } else {
    ::operator delete(data_, cache_line);
  }
}

void PageBlock::resize(std::size_t bytes) {
  bytes = rounded(bytes);
  const bool stays_mapped = is_mapped(bytes) && is_mapped(bytes_);
  if (void* const pages = stays_mapped ? os::remap_pages(data_, bytes_, bytes) : nullptr) {
    data_ = pages;
    bytes_ = bytes;
    return;
  }
  PageBlock next;
  next.data_ = allocate(bytes);
  next.bytes_ = bytes;
  if (stays_mapped) {
    move_pages(static_cast<std::byte*>(data_), static_cast<std::byte*>(next.data_),
               std::min(bytes, bytes_));
  } else if (data_ != nullptr) {
    std::memcpy(next.data_, data_, std::min(bytes, bytes_));
  }
  swap(next);
}

}  // namespace vivace::detail::inline support
