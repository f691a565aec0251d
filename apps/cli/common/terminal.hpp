// Standard output and standard error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/os/files.hpp"
#include "support/os/process.hpp"
#include "support/text.hpp"

namespace vivace::cli {

namespace os = detail::os;
using os::TerminalSize;

enum class Stream : std::uint8_t { output, error };

inline constexpr std::string_view erase_rest_of_line = "\x1b[K";

/// Nothing if the stream is not a terminal.
[[nodiscard]] std::optional<TerminalSize> terminal_size(Stream stream);

/// Writes and flushes. Throws IoError.
void print(Stream stream, std::string_view text);

/// Writes to standard error, where a failure is no reason to stop the work.
void print_aside(std::string_view text);

/// An error or a notice, as one line on standard error. The library's options become flags.
void print_message(std::string_view message);

using detail::printable;

}  // namespace vivace::cli
