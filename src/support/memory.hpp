#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vivace::detail::inline support {

/// Returns `requested`, unless it is 0. The default is half of `os::usable_bytes`.
std::size_t memory_limit(std::size_t requested = 0);

/// For messages: `512 MiB`, `1.5 GiB`.
std::string describe_bytes(double bytes);

/// Throws LimitError, naming `what` and both sizes, if `bytes` is over `limit_bytes`.
void require_memory(double bytes, std::size_t limit_bytes, std::string_view what);

/// Throws LimitError saying that the pattern has outgrown `limit_bytes`.
[[noreturn]] void throw_out_of_memory(std::size_t limit_bytes);

}  // namespace vivace::detail::inline support
