// The lines above a board: its size, its generation, and titles.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail {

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

/// Gives `dialect` the lines of size and generation, and a notice of each title. Throws InputError
/// if the board has another size.
void read_headings(const std::vector<Heading>& headings, std::int64_t rows, std::int64_t columns,
                   Dialect& dialect, const Context& context);

}  // namespace vivace::detail
