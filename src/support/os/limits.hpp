// How much of the machine this process may use.
#pragma once

#include <cstddef>

namespace vivace::detail::inline support::os {

/// The least of the machine's memory and each limit on this process, such as a container's.
[[nodiscard]] std::size_t usable_bytes();

/// The cores that this process may run on.
[[nodiscard]] int allowed_cores();

/// The same, but no more than its quota of processor time can keep busy.
[[nodiscard]] int usable_cores();

/// It changes in the child of a fork.
[[nodiscard]] int process_id();

}  // namespace vivace::detail::inline support::os
