// The calls of vivace/board.hpp, for two-state boards that lie in an NVIDIA GPU's memory.
#pragma once

#include <cstdint>
#include <vector>

#include "vivace/board.hpp"
#include "vivace/detail/rule_list.hpp"

namespace vivace::detail::board {

/// Bools have 8 bits, integers 8 to 64, floats 16 to 64, and bfloats 16.
struct CellType {
  enum class Kind : std::uint8_t { boolean, integer, floating, bfloat };

  Kind kind;
  int bits;
};

/// The last two axes are a board's rows and columns. Strides count cells.
struct DeviceArray {
  void* cells;
  int device;
  CellType type;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
};

/// A cell is not 0 or 1. The array's own library is best able to say what it is.
class BadCell : public InputError {
 public:
  explicit BadCell(std::int64_t place) : InputError("a cell is not 0 or 1"), place_(place) {}

  /// In reading order, over the whole array.
  [[nodiscard]] std::int64_t place() const noexcept { return place_; }

 private:
  std::int64_t place_;
};

/// Where a call reads and writes. Its work is queued on the CUDA stream `stream`.
struct DeviceJob {
  DeviceArray boards;
  DeviceArray result;
  std::uintptr_t stream;
  /// If this is false, the call may return before the stream has written the result.
  bool waits;
};

// Each call returns false if `control` stops it, and throws LimitError if the GPU has too little
// memory.

/// The result has the shape of the boards, and may be the boards themselves. After a stop, a bad
/// cell or too little memory, it is unchanged.
bool evolve_on_device(const DeviceJob& job, const StepOptions& options, const RuleList& rules,
                      const Control& control);

/// The result has one more axis in front, for the frames.
bool trajectory_on_device(const DeviceJob& job, const TrajectoryOptions& options,
                          const RuleList& rules, const Control& control);

/// The result is `[frame][board]` with no gaps, and holds zeros of 32 or 64 bits.
bool populations_on_device(const DeviceJob& job, const TrajectoryOptions& options,
                           const RuleList& rules, const Control& control);

}  // namespace vivace::detail::board
