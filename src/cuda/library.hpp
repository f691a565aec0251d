#pragma once

#include <fmt/format.h>

#include <string_view>

#include "support/os/library.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::cuda {

/// A function of one of NVIDIA's libraries. Nothing of CUDA is needed to build Vivace, so the
/// functions are declared by their users, with `void*` for a handle and `int` for an enumeration.
template <class Signature>
class Function {
 public:
  /// Throws Error if the library is too old to have it.
  Function(void* library, const char* name)
      : address_(reinterpret_cast<Signature*>(os::find_function(library, name))) {
    if (address_ == nullptr) {
      throw Error(fmt::format("CUDA 11.2 or later is needed, and this one has no {}", name));
    }
  }

  auto operator()(auto... arguments) const { return address_(arguments...); }

 private:
  Signature* address_;
};

}  // namespace vivace::detail::cuda
