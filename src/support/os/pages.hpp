// Memory that comes straight from the system, for large arrays and for machine code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace vivace::detail::inline support::os {

/// A multiple of the size of a page on every system. So are the sizes that `remap_pages` and
/// `discard_pages` take.
constexpr std::size_t page_bytes = std::size_t{64} << 10U;

/// Linux backs a mapping of a multiple of this size with huge pages.
constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

/// Zeroed pages, which take memory only once they are touched. Null if the system refuses them.
[[nodiscard]] void* map_pages(std::size_t bytes) noexcept;

/// Frees all the pages of one `map_pages` or `remap_pages`.
void unmap_pages(void* pages, std::size_t bytes) noexcept;

/// Changes the size of a mapping without a copy, and returns its new address. Pages that it gains
/// are zeroed. Returns null, and changes nothing, if the system cannot do that.
[[nodiscard]] void* remap_pages(void* pages, std::size_t bytes, std::size_t new_bytes) noexcept;

/// Gives back the memory of some whole pages of a mapping. They may not be used again.
void discard_pages(void* pages, std::size_t bytes) noexcept;

/// A copy of `code` that can be run, and is never writable while it can. Null if the system allows
/// no such memory. Under WebAssembly `code` is a module, whose functions get consecutive addresses.
[[nodiscard]] void* map_code(std::span<const std::uint8_t> code) noexcept;
void unmap_code(void* code, std::size_t bytes) noexcept;

/// The type of a function in such code. On x86-64 it follows the System V convention on every
/// system, and the compiler makes each call from Windows' own convention.
template <class... Arguments>
#ifdef _WIN64
using CodeEntry = void(__attribute__((sysv_abi)) *)(Arguments...);
#else
using CodeEntry = void (*)(Arguments...);
#endif

}  // namespace vivace::detail::inline support::os
