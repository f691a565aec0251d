#include "cuda/driver.hpp"

#include <string>

namespace vivace::detail::cuda {
namespace {

std::string describe(const Driver& driver, int status) {
  const char* text = nullptr;
  return driver.error_string(status, &text) == 0 ? text : fmt::format("error {}", status);
}

Driver start_driver() {
  std::string failure;
  void* const library = os::load_library("libcuda.so.1", failure);
  if (library == nullptr) {
    throw Error(fmt::format("NVIDIA's driver could not be loaded ({})", failure));
  }
  const Driver driver{library};
  if (const int status = driver.init(0U); status != 0) {
    throw Error(fmt::format("NVIDIA's driver could not start ({})", describe(driver, status)));
  }
  return driver;
}

}  // namespace

const Driver& Driver::get() {
  static const Driver driver = start_driver();
  return driver;
}

void Driver::check(int status) const {
  if (status != 0) {
    throw Error("the GPU failed: " + describe(*this, status));
  }
}

}  // namespace vivace::detail::cuda
