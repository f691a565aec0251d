#pragma once

#include <string_view>

namespace vivace {

/// The library's version, as `major.minor.patch`.
[[nodiscard]] std::string_view version() noexcept;

/// The vector instruction set in use, such as `avx2` or `neon`.
[[nodiscard]] std::string_view vector_target();

}  // namespace vivace
