// A GPU's queue of work, its memory and its kernels. Any call may throw Error if the GPU fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "cuda/kernels/arguments.hpp"

namespace vivace::detail::cuda {

struct Kernel {
  void* function = nullptr;
  /// How many of its threads the GPU runs at a time.
  Index resident_threads = 0;
};

/// Names a CUDA stream, which it does not own. Work is done in the order in which it is queued.
/// Only `download` and `wait` wait for it.
class Stream {
 public:
  /// CUDA's name for the calling thread's own stream.
  static constexpr std::uintptr_t per_thread = 2;

  /// The stream must belong to the device's primary context, as those of all the array libraries
  /// do. Throws Error if there is no such GPU, no driver or no NVRTC.
  Stream(int device, std::uintptr_t handle);

  /// The kernel `type`, which `source` defines or includes. It is compiled only once, and is kept
  /// until the process ends.
  [[nodiscard]] Kernel kernel(const std::string& source, const std::string& type) const;

  /// `arguments` is a Kernel::Arguments.
  void launch(const Kernel& kernel, Index threads, const void* arguments) const;

  void fill(void* memory, unsigned char byte, std::size_t bytes) const;
  void upload(void* memory, std::span<const std::byte> bytes) const;
  void download(std::span<std::byte> bytes, const void* memory) const;
  void wait() const;

  /// Memory that is freed when the work that is queued by then has been done. It is at first all
  /// zeros. Throws LimitError, with `what` in the message, if there is too little.
  [[nodiscard]] std::shared_ptr<void> allocate(std::size_t bytes, std::string_view what) const;

  template <class Value>
  [[nodiscard]] std::shared_ptr<const Value> copy_of(std::span<const Value> values,
                                                     std::string_view what) const {
    const std::shared_ptr<void> memory = allocate(values.size_bytes(), what);
    upload(memory.get(), std::as_bytes(values));
    return std::static_pointer_cast<const Value>(memory);
  }

 private:
  class Device;

  Device* device_;
  void* handle_;
};

}  // namespace vivace::detail::cuda
