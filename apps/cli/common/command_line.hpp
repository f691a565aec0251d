#pragma once

#include <string>

#include "common/command.hpp"

namespace vivace::cli {

/// A command to run or, for `--help` and `--version`, a reply to print.
struct Request {
  const Command* command = nullptr;
  Arguments arguments{};
  std::string reply{};
};

/// Prints nothing. Throws UsageError.
[[nodiscard]] Request parse_command_line(const CommandTable& program, int argc,
                                         const char* const* argv);

}  // namespace vivace::cli
