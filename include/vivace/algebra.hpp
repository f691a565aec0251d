// The types for moving, turning, combining and finding patterns. The calls are in pattern.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vivace {

/// A turn or reflection about the origin, and where it takes the cell (x, y).
enum class Transform : std::uint8_t {
  identity,
  rotate_90,       ///< Clockwise, to (-y, x).
  rotate_180,      ///< To (-x, -y).
  rotate_270,      ///< To (y, -x).
  flip_x,          ///< To (-x, y).
  flip_y,          ///< To (x, -y).
  transpose,       ///< To (y, x).
  anti_transpose,  ///< To (-y, -x).
};

/// `rotate-90`, `flip-x` and so on.
[[nodiscard]] std::string_view transform_name(Transform transform);

/// The inverse of `transform_name`, in any letter case, with `-` or `_`. Throws InputError.
[[nodiscard]] Transform transform_named(std::string_view name);

/// Which cells `combine` keeps: `a | b`, `a & b`, `a ^ b` or `a - b`.
enum class Operation : std::uint8_t { bit_or, bit_and, bit_xor, minus };

/// `or`, `and`, `xor` or `minus`, in any letter case. Throws InputError.
[[nodiscard]] Operation operation_named(std::string_view name);

struct AlgebraOptions {
  /// The memory limit for the operands and the result together. 0 means half of the memory
  /// available.
  std::size_t memory_bytes = 0;
};

struct FindOptions {
  /// Match the needle, which is the pattern to look for, only in its given orientation and phase.
  bool exact = false;
  /// As in AlgebraOptions.
  std::size_t memory_bytes = 0;
};

}  // namespace vivace
