#include "compiler/machine_code.hpp"

#include <algorithm>

#include "support/os/pages.hpp"

namespace vivace::detail::compiler {

std::unique_ptr<MachineCode> MachineCode::load(const Assembly& assembly) {
  auto code = std::make_unique<MachineCode>();
  void* const pages = assembly.bytes.empty() ? nullptr : os::map_code(assembly.bytes);
  if (pages == nullptr) {
    return nullptr;
  }
  code->pages_ = {static_cast<std::uint8_t*>(pages), assembly.bytes.size()};
  std::ranges::transform(assembly.entries, code->entries_.begin(), [&](std::size_t offset) {
    return reinterpret_cast<Entry>(&code->pages_[offset]);
  });
  return code;
}

MachineCode::~MachineCode() {
  if (!pages_.empty()) {
    os::unmap_code(pages_.data(), pages_.size());
  }
}

}  // namespace vivace::detail::compiler
