// Takes the place of NVIDIA's driver and of NVRTC, so that the tests of the GPU run without one.
// A kernel's source is compiled by the host's compiler, and the device's memory is the host's. All
// work is done at once, so a wrong order among streams shows only on a real GPU.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "primitives.hpp"

// Nothing here uses the kernels. They are included so that the linter reads them.
#include "counting.hpp"
#include "data_rules.hpp"
#include "packing.hpp"

namespace {

namespace fs = std::filesystem;

constexpr int failed = 1;
constexpr int out_of_memory = 2;
constexpr int no_device = 100;
constexpr int no_context = 201;
constexpr std::size_t device_bytes = std::size_t{256} << 20U;

thread_local int contexts = 0;

struct Program {
  fs::path folder;
  void* library = nullptr;
};

template <class Value>
int answer(Value* place, Value value) {
  *place = value;
  return 0;
}

int in_context(const auto& work) {
  if (contexts == 0) {
    return no_context;
  }
  work();
  return 0;
}

}  // namespace

extern "C" {

int cuInit(unsigned /*flags*/) {
  const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
  return visible != nullptr && *visible == '\0' ? no_device : 0;
}

// No real NVRTC has this version, so none is taken for this one.
int cuDriverGetVersion(int* version) { return answer(version, 99'000); }

int cuGetErrorString(int status, const char** text) {
  return answer<const char*>(text, status == no_device ? "no device" : "a wrong call");
}

int cuDeviceGet(int* device, int number) { return number == 0 ? answer(device, 0) : failed; }
int cuDeviceGetAttribute(int* value, int /*which*/, int /*device*/) { return answer(value, 2); }
int cuDevicePrimaryCtxRetain(void** /*context*/, int /*device*/) { return 0; }
int cuCtxPushCurrent_v2(void* /*context*/) { return answer(&contexts, contexts + 1); }
int cuCtxPopCurrent_v2(void** /*context*/) { return answer(&contexts, contexts - 1); }
int cuMemGetInfo_v2(std::size_t* free, std::size_t* /*total*/) {
  return answer(free, device_bytes);
}
int cuMemPoolCreate(void** /*pool*/, const void* /*properties*/) { return 0; }
int cuMemPoolSetAttribute(void* /*pool*/, int /*which*/, void* /*value*/) { return 0; }
int cuStreamSynchronize(void* /*stream*/) { return 0; }

int cuMemAllocFromPoolAsync(void** memory, std::size_t bytes, void* /*pool*/, void* /*stream*/) {
  return bytes > device_bytes ? out_of_memory : in_context([&] { *memory = std::malloc(bytes); });
}

int cuMemFreeAsync(void* memory, void* /*stream*/) {
  return in_context([&] { std::free(memory); });
}

int cuMemsetD8Async(void* memory, unsigned char byte, std::size_t bytes, void* /*stream*/) {
  return in_context([&] { std::memset(memory, byte, bytes); });
}

int cuMemcpyHtoDAsync_v2(void* to, const void* from, std::size_t bytes, void* /*stream*/) {
  return in_context([&] { std::memcpy(to, from, bytes); });
}

int cuMemcpyDtoHAsync_v2(void* to, const void* from, std::size_t bytes, void* /*stream*/) {
  return in_context([&] { std::memcpy(to, from, bytes); });
}

// The code of a program is the handle of its library.
int cuModuleLoadData(void** module, const void* code) {
  return in_context([&] { std::memcpy(static_cast<void*>(module), code, sizeof *module); });
}

int cuModuleGetFunction(void** function, void* module, const char* name) {
  return answer(function, dlsym(module, name));
}

int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void* /*function*/, int /*threads*/,
                                                std::size_t /*shared_bytes*/) {
  return answer(blocks, 2);
}

int cuLaunchKernel(void* function, unsigned blocks, unsigned /*y*/, unsigned /*z*/,
                   unsigned threads, unsigned /*block_y*/, unsigned /*block_z*/,
                   unsigned /*shared_bytes*/, void* /*stream*/, void** parameters,
                   void** /*extra*/) {
  using vivace::detail::cuda::Index;
  const auto run = reinterpret_cast<void (*)(void**, Index)>(function);
  return blocks == 0 ? failed : in_context([&] { run(parameters, Index{blocks} * threads); });
}

int nvrtcCreateProgram(Program** program, const char* source, const char* /*name*/, int count,
                       const char* const* headers, const char* const* names) {
  std::string folder = fs::temp_directory_path() / "vivace-kernel-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return failed;
  }
  std::ofstream(folder + "/kernel.cpp") << source;
  for (int index = 0; index < count; ++index) {
    std::ofstream(folder + "/" + names[index]) << headers[index];
  }
  return answer(program, new Program{folder});
}

int nvrtcCompileProgram(Program* program, int /*count*/, const char* const* /*options*/) {
  const std::string command = "cd '" + program->folder.string() +
                              "' && " VIVACE_COMPILER " -shared -fPIC kernel.cpp -o kernel.so";
  if (std::system(command.c_str()) == 0) {
    program->library = dlopen((program->folder / "kernel.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  return program->library != nullptr ? 0 : failed;
}

int nvrtcDestroyProgram(Program** program) {
  fs::remove_all((*program)->folder);
  delete *program;
  return 0;
}

// The compiler has already written its errors to the terminal.
int nvrtcGetProgramLogSize(Program* /*program*/, std::size_t* size) {
  return answer<std::size_t>(size, 1);
}
int nvrtcGetProgramLog(Program* /*program*/, char* log) { return answer(log, '\0'); }

int nvrtcGetCUBINSize(Program* /*program*/, std::size_t* size) {
  return answer(size, sizeof(void*));
}

int nvrtcGetCUBIN(Program* program, char* code) {
  std::memcpy(code, static_cast<void*>(&program->library), sizeof program->library);
  return 0;
}
}
