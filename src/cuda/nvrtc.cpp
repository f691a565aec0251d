#include "cuda/nvrtc.hpp"

#include <absl/cleanup/cleanup.h>

#include <array>

#include "cuda/driver.hpp"
#include "embedded/cuda.hpp"

namespace vivace::detail::cuda {
namespace {

constexpr int oldest_cuda = 11;

struct Nvrtc {
  using Texts = const char* const*;

  void* library;
  Function<int(void**, const char*, const char*, int, Texts, Texts)> create{library,
                                                                            "nvrtcCreateProgram"};
  Function<int(void**)> destroy{library, "nvrtcDestroyProgram"};
  Function<int(void*, int, Texts)> compile{library, "nvrtcCompileProgram"};
  Function<int(void*, std::size_t*)> log_size{library, "nvrtcGetProgramLogSize"};
  Function<int(void*, char*)> log{library, "nvrtcGetProgramLog"};
  Function<int(void*, std::size_t*)> code_size{library, "nvrtcGetCUBINSize"};
  Function<int(void*, char*)> code{library, "nvrtcGetCUBIN"};
};

// A driver runs code from its own major version of CUDA, and from any earlier one.
Nvrtc load_nvrtc() {
  const Driver& driver = Driver::get();
  int version = 0;
  driver.check(driver.version(&version));
  const int newest = version / 1000;
  std::string failure;
  for (int major = newest; major >= oldest_cuda; --major) {
    const auto name = fmt::format("libnvrtc.so.{}{}", major, major == oldest_cuda ? ".2" : "");
    if (void* const library = os::load_library(name, failure)) {
      return {library};
    }
  }
  throw Error(fmt::format(
      "NVIDIA's compiler NVRTC could not be loaded: install libnvrtc.so.{} from the CUDA toolkit, "
      "or add its folder to LD_LIBRARY_PATH",
      newest));
}

const Nvrtc& nvrtc() {
  static const Nvrtc loaded = load_nvrtc();
  return loaded;
}

std::string fetch(void* program, const auto& get_size, const auto& get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string bytes(size, '\0');
  get(program, bytes.data());
  return bytes;
}

}  // namespace

void require_compiler() { nvrtc(); }

std::string compile(const std::string& source, int capability) {
  using namespace embedded;
  constexpr std::array names{"advance.hpp",    "arguments.hpp", "bits.hpp",      "counting.hpp",
                             "data_rules.hpp", "packing.hpp",   "primitives.cuh"};
  // They are literals, so they end in a null.
  const std::array texts{advance_hpp.data(),   arguments_hpp.data(),  bits_hpp.data(),
                         counting_hpp.data(),  data_rules_hpp.data(), packing_hpp.data(),
                         primitives_cuh.data()};
  const std::string architecture = fmt::format("--gpu-architecture=sm_{}", capability);
  const std::array options{architecture.c_str(), "--std=c++17",
                           "--device-as-default-execution-space"};
  const Nvrtc& compiler = nvrtc();
  void* program = nullptr;
  if (compiler.create(&program, source.c_str(), "vivace.cu", int{names.size()}, texts.data(),
                      names.data()) != 0) {
    throw Error("NVRTC could not start");
  }
  const absl::Cleanup destroy = [&] { compiler.destroy(&program); };
  if (compiler.compile(program, int{options.size()}, options.data()) != 0) {
    const std::string log = fetch(program, compiler.log_size, compiler.log);
    throw Error(fmt::format("NVRTC could not compile for a GPU of compute capability {}.{}: {}",
                            capability / 10, capability % 10,
                            log.substr(0, log.find_first_of(std::string_view("\n\0", 2)))));
  }
  return fetch(program, compiler.code_size, compiler.code);
}

}  // namespace vivace::detail::cuda
