#include "common/terminal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>

#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

std::FILE* file_of(Stream stream) { return stream == Stream::output ? stdout : stderr; }

bool write_all(Stream stream, std::string_view text) {
  std::FILE* file = file_of(stream);
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

}  // namespace

std::optional<TerminalSize> terminal_size(Stream stream) {
  const std::optional<TerminalSize> size = os::terminal_size(file_of(stream));
  // A serial line, or a new pseudo-terminal, has no size.
  if (size && (size->columns == 0 || size->rows == 0)) {
    return TerminalSize{.columns = 80, .rows = 24};
  }
  return size;
}

void print(Stream stream, std::string_view text) {
  if (!write_all(stream, text)) {
    const std::error_code cause(errno, std::generic_category());
    throw IoError(
        fmt::format("cannot write to standard {}", stream == Stream::output ? "output" : "error"),
        cause);
  }
}

void print_aside(std::string_view text) { write_all(Stream::error, text); }

void print_message(std::string_view message) {
  print_aside(fmt::format("vivace: {}\n", printable(spell_options(message, OptionStyle::flag))));
}

}  // namespace vivace::cli
