// How much of the machine this process may use.
#pragma once

#include <cstddef>
#include <functional>

namespace vivace::detail::inline support::os {

/// The least of the machine's memory and each limit on this process, such as a container's.
[[nodiscard]] std::size_t usable_bytes();

/// The cores that this process may run on.
[[nodiscard]] int allowed_cores();

/// The same, but no more than its quota of processor time can keep busy.
[[nodiscard]] int usable_cores();

/// Runs `work` on a stack of 8 MiB or more, waits for it, and passes on what it throws. A walk down
/// the tallest tree needs over 1 MiB, and a `std::thread` has only 512 KiB on macOS.
void run_on_large_stack(const std::function<void()>& work);

/// It changes in the child of a fork.
[[nodiscard]] int process_id();

}  // namespace vivace::detail::inline support::os
