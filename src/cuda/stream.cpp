#include "cuda/stream.hpp"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>
#include <mutex>

#include "cuda/driver.hpp"
#include "cuda/nvrtc.hpp"
#include "support/integer.hpp"
#include "support/memory.hpp"

namespace vivace::detail::cuda {
namespace {

// Freed memory up to this size is kept for the next call, which then need not get it from the
// driver again. It is enough for a million small boards.
constexpr std::uint64_t kept_bytes = std::uint64_t{256} << 20U;

}  // namespace

class Stream::Device {
 public:
  /// A Device is never destroyed, since the driver may shut down first when the process ends.
  static Device& numbered(int number) {
    static std::mutex mutex;
    static auto* const devices = new std::map<int, Device>;
    const std::scoped_lock lock(mutex);
    return devices->try_emplace(number, number).first->second;
  }

  explicit Device(int number) {
    require_compiler();
    driver.check(driver.device(&handle_, number));
    driver.check(driver.retain_context(&context_, handle_));
    const PoolProperties properties{.device = number};
    call(driver.create_pool, &pool, &properties);
    std::uint64_t threshold = kept_bytes;
    call(driver.set_pool_attribute, pool, Driver::pool_release_threshold, &threshold);
  }

  /// Calls the driver in this device's context, and puts the caller's own context back.
  int attempt(const auto& function, auto... arguments) const {
    int status = driver.push_context(context_);
    if (status == 0) {
      status = function(arguments...);
      void* popped = nullptr;
      driver.pop_context(&popped);
    }
    return status;
  }

  void call(const auto& function, auto... arguments) const {
    driver.check(attempt(function, arguments...));
  }

  Kernel kernel(const std::string& source) {
    const std::scoped_lock lock(mutex_);
    Kernel& known = kernels_[source];
    if (known.function == nullptr) {
      const std::string code = compile(
          source, 10 * attribute(Driver::capability_major) + attribute(Driver::capability_minor));
      void* module = nullptr;
      void* function = nullptr;
      int blocks = 0;
      call(driver.load_module, &module, code.data());
      call(driver.find_kernel, &function, module, "run");
      call(driver.occupancy, &blocks, function, block_threads, std::size_t{0});
      known = {function, Index{blocks} * block_threads * attribute(Driver::multiprocessor_count)};
    }
    return known;
  }

  const Driver& driver = Driver::get();
  void* pool = nullptr;

 private:
  [[nodiscard]] int attribute(int which) const {
    int value = 0;
    driver.check(driver.attribute(&value, which, handle_));
    return value;
  }

  int handle_ = 0;
  void* context_ = nullptr;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, Kernel> kernels_;
};

Stream::Stream(int device, std::uintptr_t handle)
    : device_(&Device::numbered(device)), handle_(std::bit_cast<void*>(handle)) {}

Kernel Stream::kernel(const std::string& source, const std::string& type) const {
  return device_->kernel(fmt::format(
      "{}\nusing namespace vivace::detail::cuda;\nusing Kernel = {};\nVIVACE_ENTRY(Kernel)\n",
      source, type));
}

void Stream::launch(const Kernel& kernel, Index threads, const void* arguments) const {
  std::array<void*, 2> parameters{const_cast<void*>(arguments), &threads};
  const auto blocks = static_cast<unsigned>(ceil_divide(threads, block_threads));
  device_->call(device_->driver.launch, kernel.function, blocks, 1U, 1U, unsigned{block_threads},
                1U, 1U, 0U, handle_, parameters.data(), nullptr);
}

void Stream::fill(void* memory, unsigned char byte, std::size_t bytes) const {
  device_->call(device_->driver.fill, memory, byte, bytes, handle_);
}

// The driver has copied ordinary memory by the time that it returns.
void Stream::upload(void* memory, std::span<const std::byte> bytes) const {
  device_->call(device_->driver.upload, memory, bytes.data(), bytes.size(), handle_);
}

void Stream::download(std::span<std::byte> bytes, const void* memory) const {
  device_->call(device_->driver.download, bytes.data(), memory, bytes.size(), handle_);
  wait();
}

void Stream::wait() const { device_->call(device_->driver.synchronize, handle_); }

std::shared_ptr<void> Stream::allocate(std::size_t bytes, std::string_view what) const {
  const Driver& driver = device_->driver;
  void* memory = nullptr;
  const int status = device_->attempt(driver.allocate, &memory, bytes, device_->pool, handle_);
  if (status == Driver::out_of_memory) {
    std::size_t free = 0;
    std::size_t total = 0;
    wait();  // The pool then gives back what it took for the attempt.
    device_->call(driver.memory_info, &free, &total);
    throw LimitError(fmt::format("{} needs {} on the GPU, but only {} is free there", what,
                                 describe_bytes(static_cast<double>(bytes)),
                                 describe_bytes(static_cast<double>(free))));
  }
  driver.check(status);
  // The pool gives memory back to the driver only when a stream is waited for.
  std::shared_ptr<void> owner(memory, [device = device_, handle = handle_, bytes](void* freed) {
    device->attempt(device->driver.free, freed, handle);
    if (bytes > kept_bytes) {
      device->attempt(device->driver.synchronize, handle);
    }
  });
  fill(memory, 0, bytes);
  return owner;
}

}  // namespace vivace::detail::cuda
