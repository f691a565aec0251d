#include "vivace/version.hpp"

#include "kernel/kernels.hpp"

namespace vivace {

std::string_view version() noexcept { return VIVACE_VERSION; }

std::string_view vector_target() { return detail::kernel::kernels().name; }

}  // namespace vivace
