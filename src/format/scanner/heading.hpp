// The lines above a board: its size, its generation, and titles.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail::format::scanner {

struct Heading {
  enum class Kind : std::uint8_t { title, size, generation };

  explicit Heading(std::string_view line);

  std::string text;
  Kind kind = Kind::title;
  bool has_words = false;
  std::vector<std::int64_t> numbers;
  /// The text before each number, and after the last.
  std::vector<std::string> gaps;
};

void report_title(const Heading& heading, const Context& context);

/// Adds the size and generation lines to `dialect`, so that the output can repeat them. Gives a
/// notice for each title. Throws InputError if the board's size is not the one stated.
void read_headings(const std::vector<Heading>& headings, std::int64_t rows, std::int64_t columns,
                   Dialect& dialect, const Context& context);

}  // namespace vivace::detail::format::scanner
