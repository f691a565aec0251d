// The little that the files of this folder need from the folder of each system.
#pragma once

#include <cstddef>

namespace vivace::detail::inline support::os {

/// The machine's memory, or the limit of a container if that is less.
[[nodiscard]] std::size_t machine_bytes();

/// As `fsync`, and it also empties the disk's own cache.
int flush_to_disk(int descriptor);

/// Keeps `malloc` from reserving addresses that it does not use.
void make_malloc_frugal();

/// The program that opens a file as a double click would.
[[nodiscard]] const char* opener_program();

}  // namespace vivace::detail::inline support::os
