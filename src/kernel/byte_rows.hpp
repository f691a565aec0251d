// The data of the kernels that keep a byte for each cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace vivace::detail::kernel {

/// A row's stride is a multiple of `byte_row_unit`. A buffer has `byte_slack` spare bytes at its
/// end.
constexpr std::ptrdiff_t byte_row_unit = 32;
constexpr std::ptrdiff_t byte_slack = 64;

struct ByteRows {
  const std::uint8_t* first;
  std::ptrdiff_t stride;
  std::int64_t columns;
  std::int64_t rows;
};

/// 1 for each state that is wanted. The last entry stands for all higher states too.
using StateFilter = std::array<std::uint8_t, 16>;

/// From `west` and `north` up to, but without, `east` and `south`.
struct Changes {
  std::int64_t west;
  std::int64_t north;
  std::int64_t east;
  std::int64_t south;
};

}  // namespace vivace::detail::kernel
