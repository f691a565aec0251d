#include "support/os/library.hpp"

#include <dlfcn.h>

namespace vivace::detail::inline support::os {

void* load_library(const std::string& name, std::string& failure) {
  void* const library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    failure = dlerror();
  }
  return library;
}

void* find_function(void* library, const char* name) { return dlsym(library, name); }

}  // namespace vivace::detail::inline support::os
