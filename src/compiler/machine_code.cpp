#include "compiler/machine_code.hpp"

#include <asmjit/core.h>

#include <algorithm>

#include "support/integer.hpp"

namespace vivace::detail::compiler {

std::unique_ptr<MachineCode> MachineCode::load(const Assembly& assembly) {
  namespace memory = asmjit::VirtMem;
  const std::int64_t page = memory::info().pageSize;
  const std::size_t size = ceil_divide(std::ssize(assembly.bytes), page) * page;
  auto code = std::make_unique<MachineCode>();
  void* pages = nullptr;
  if (size == 0 ||
      memory::alloc(&pages, size, memory::MemoryFlags::kAccessRW) != asmjit::kErrorOk) {
    return nullptr;
  }
  code->pages_ = {static_cast<std::uint8_t*>(pages), size};
  std::ranges::copy(assembly.bytes, code->pages_.begin());
  if (memory::protect(pages, size, memory::MemoryFlags::kAccessRX) != asmjit::kErrorOk) {
    return nullptr;
  }
  memory::flushInstructionCache(pages, size);
  std::ranges::transform(assembly.entries, code->entries_.begin(), [&](std::size_t offset) {
    return asmjit::ptr_as_func<Entry>(&code->pages_[offset]);
  });
  return code;
}

MachineCode::~MachineCode() {
  if (!pages_.empty()) {
    asmjit::VirtMem::release(pages_.data(), pages_.size());
  }
}

}  // namespace vivace::detail::compiler
