#include "support/os/library.hpp"

namespace vivace::detail::inline support::os {

void* load_library(const std::string& /*name*/, std::string& failure) {
  failure = "Vivace does that only on Linux";
  return nullptr;
}

void* find_function(void* /*library*/, const char* /*name*/) { return nullptr; }

}  // namespace vivace::detail::inline support::os
