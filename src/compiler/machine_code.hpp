#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "compiler/assembly.hpp"
#include "support/os/pages.hpp"

namespace vivace::detail::compiler {

/// An Assembly that is loaded and ready to run.
class MachineCode {
 public:
  /// Returns null if the assembly is empty, or if the system allows no executable memory.
  [[nodiscard]] static std::unique_ptr<MachineCode> load(const Assembly& assembly);

  MachineCode() = default;
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;
  ~MachineCode();

  void run(NeighborLayout layout, const Sweep& sweep) const {
    constexpr std::int64_t word = sizeof(std::uint64_t);
    entries_[static_cast<std::size_t>(layout)](sweep.input, word * sweep.input_stride, sweep.output,
                                               word * sweep.output_stride, sweep.rows);
  }

 private:
  using Entry = os::CodeEntry<const void*, std::int64_t, void*, std::int64_t, std::int64_t>;

  std::span<std::uint8_t> pages_;
  std::array<Entry, layout_count> entries_{};
};

}  // namespace vivace::detail::compiler
