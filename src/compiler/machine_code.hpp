#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "compiler/assembly.hpp"

namespace vivace::detail {

/// An assembly for this processor, in pages that are first writable and then executable, never
/// both.
class MachineCode {
 public:
  /// Null if it is empty, or the system allows no executable memory.
  [[nodiscard]] static std::unique_ptr<MachineCode> load(const Assembly& assembly);

  MachineCode() = default;
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;
  ~MachineCode();

  void run(Lineup lineup, const Sweep& sweep) const {
    constexpr std::ptrdiff_t word = sizeof(std::uint64_t);
    entries_[static_cast<std::size_t>(lineup)](sweep.input, word * sweep.input_stride, sweep.output,
                                               word * sweep.output_stride, sweep.rows);
  }

 private:
  using Entry = void (*)(const void*, std::ptrdiff_t, void*, std::ptrdiff_t, std::int64_t);

  std::span<std::uint8_t> pages_;
  std::array<Entry, lineup_count> entries_{};
};

}  // namespace vivace::detail
