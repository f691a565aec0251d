// What the files of this folder share, and the little that they need from each system's folder.
#pragma once

#include <sys/types.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

extern "C" char** environ;  // No header declares it on macOS.

namespace vivace::detail::inline support::os {

auto checked(auto result) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return result;
}

inline bool was_interrupted(ssize_t result) { return result < 0 && errno == EINTR; }

/// The machine's memory, or the limit of a container if that is less.
[[nodiscard]] std::size_t machine_bytes();

/// As `fsync`, and it also empties the disk's own cache.
int flush_to_disk(int descriptor);

/// Keeps `malloc` from reserving addresses that it does not use.
void make_malloc_frugal();

/// Keeps a child from dumping core, and within `memory_bytes` unless that is 0.
void limit_child(pid_t child, std::size_t memory_bytes);

/// The program that opens a file as a double click would.
[[nodiscard]] const char* opener_program();

}  // namespace vivace::detail::inline support::os
