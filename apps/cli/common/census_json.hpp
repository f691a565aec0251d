// A census as JSON. People keep this text to resume from, so docs/census.md fixes its keys.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vivace/census.hpp"

namespace vivace::cli {

/// As <vivace/census.hpp> states.
constexpr std::int64_t largest_census_side = 1024;

/// One line, with its line end.
[[nodiscard]] std::string census_to_json(const Census& census);

/// Throws InputError unless the text is a whole census that agrees with itself.
[[nodiscard]] Census census_from_json(std::string_view text);

/// The same for a file, or `-` for standard input. Also throws IoError.
[[nodiscard]] Census load_census(const std::string& path);

}  // namespace vivace::cli
