// A browser can start no program.
#include "support/os/child.hpp"

#include <system_error>

namespace vivace::detail::inline support::os {
namespace {

[[noreturn]] void refuse() {
  throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

}  // namespace

struct Child::State {};

Child::Child(std::span<const std::string> /*command*/, const std::filesystem::path& /*input*/,
             std::size_t /*memory_bytes*/) {
  refuse();
}

Child::~Child() = default;

std::optional<std::string> Child::wait(std::chrono::milliseconds /*time*/, std::string& /*output*/,
                                       std::string& /*errors*/) {
  refuse();
}

std::filesystem::path make_private_folder() { refuse(); }

const char* python_program() { return "python3"; }

}  // namespace vivace::detail::inline support::os
