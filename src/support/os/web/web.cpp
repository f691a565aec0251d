// WebAssembly, with Emscripten's C library. It has one thread.
#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>
#include <unistd.h>

#include "support/os/files.hpp"
#include "support/os/limits.hpp"
#include "support/os/pages.hpp"
#include "support/os/posix/differences.hpp"

// The address of a function is its place in the program's table of functions. Every module has
// equally many functions, so it can take the places of any that was unmapped.
// clang-format off
EM_JS(void*, vivace_add_module, (const std::uint8_t* bytes, std::size_t size), {
  try {
    const code = new WebAssembly.Module(HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size));
    const functions = Object.values(new WebAssembly.Instance(code, {a: {m: wasmMemory}}).exports);
    const first = (Module.freePlaces || []).pop() || wasmTable.grow(functions.length);
    functions.forEach((each, index) => wasmTable.set(first + index, each));
    return first;
  } catch (refused) {
    return 0;
  }
})
EM_JS(void, vivace_remove_module, (void* first), { (Module.freePlaces ||= []).push(first); })
EM_JS_DEPS(vivace_modules, "$wasmTable");
// clang-format on

namespace vivace::detail::inline support::os {

void* map_code(std::span<const std::uint8_t> code) noexcept {
  return vivace_add_module(code.data(), code.size());
}

void unmap_code(void* code, std::size_t /*bytes*/) noexcept { vivace_remove_module(code); }

// Half of the addresses. The rest is for arrays to grow into.
std::size_t usable_bytes() { return std::size_t{2} << 30U; }

int allowed_cores() { return 1; }

int usable_cores() { return 1; }

void run_on_large_stack(const std::function<void()>& work) { work(); }

int process_id() { return getpid(); }

int flush_to_disk(int descriptor) { return fsync(descriptor); }

// A page has no such folder. The tests find it, since Node.js shows them the machine's files.
std::filesystem::path golly_rules_folder() { return "/usr/share/golly/Rules"; }

}  // namespace vivace::detail::inline support::os
