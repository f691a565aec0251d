// Shared libraries that are loaded only if they are needed.
#pragma once

#include <string>

namespace vivace::detail::inline support::os {

/// Loads a library for good, by the name that the system's loader knows. Returns null if it cannot,
/// with the cause in `failure`. Only Linux has libraries that Vivace asks for.
[[nodiscard]] void* load_library(const std::string& name, std::string& failure);

/// Null if the library lacks it.
[[nodiscard]] void* find_function(void* library, const char* name);

}  // namespace vivace::detail::inline support::os
