// The part of NVIDIA's driver that Vivace calls. Each function returns 0 for success.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cuda/library.hpp"

namespace vivace::detail::cuda {

/// CUmemPoolProps, for memory on one device.
struct PoolProperties {
  int allocation_type = 1;
  int handle_types = 0;
  int location_type = 1;
  int device = 0;
  std::array<std::uint64_t, 9> unused{};
};

/// An address on the device is a `void*` here. The driver's own type for it is an integer of the
/// same size.
struct Driver {
  static constexpr int out_of_memory = 2;
  static constexpr int multiprocessor_count = 16;
  static constexpr int capability_major = 75;
  static constexpr int capability_minor = 76;
  static constexpr int pool_release_threshold = 4;

  /// Loads and starts the driver, the first time. Throws Error if there is none, or it has no GPU.
  [[nodiscard]] static const Driver& get();

  /// Throws Error unless `status` is 0.
  void check(int status) const;

  void* library;
  Function<int(unsigned)> init{library, "cuInit"};
  Function<int(int*)> version{library, "cuDriverGetVersion"};
  Function<int(int, const char**)> error_string{library, "cuGetErrorString"};
  Function<int(int*, int)> device{library, "cuDeviceGet"};
  Function<int(int*, int, int)> attribute{library, "cuDeviceGetAttribute"};
  Function<int(void**, int)> retain_context{library, "cuDevicePrimaryCtxRetain"};
  Function<int(void*)> push_context{library, "cuCtxPushCurrent_v2"};
  Function<int(void**)> pop_context{library, "cuCtxPopCurrent_v2"};
  Function<int(std::size_t*, std::size_t*)> memory_info{library, "cuMemGetInfo_v2"};
  Function<int(void**, const PoolProperties*)> create_pool{library, "cuMemPoolCreate"};
  Function<int(void*, int, void*)> set_pool_attribute{library, "cuMemPoolSetAttribute"};
  Function<int(void**, std::size_t, void*, void*)> allocate{library, "cuMemAllocFromPoolAsync"};
  Function<int(void*, void*)> free{library, "cuMemFreeAsync"};
  Function<int(void*, unsigned char, std::size_t, void*)> fill{library, "cuMemsetD8Async"};
  Function<int(void*, const void*, std::size_t, void*)> upload{library, "cuMemcpyHtoDAsync_v2"};
  Function<int(void*, const void*, std::size_t, void*)> download{library, "cuMemcpyDtoHAsync_v2"};
  Function<int(void*)> synchronize{library, "cuStreamSynchronize"};
  Function<int(void**, const void*)> load_module{library, "cuModuleLoadData"};
  Function<int(void**, void*, const char*)> find_kernel{library, "cuModuleGetFunction"};
  Function<int(int*, void*, int, std::size_t)> occupancy{
      library, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  Function<int(void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*,
               void**, void**)>
      launch{library, "cuLaunchKernel"};
};

}  // namespace vivace::detail::cuda
