// The values of options, as people type them. Each parser throws InputError with what it expected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "vivace/run.hpp"

namespace vivace::cli {

struct Move {
  Integer dx;
  Integer dy;
};

struct Dimensions {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// `1000`, `1,000`, `1e6` or `2^40`, up to 2^4000.
[[nodiscard]] Integer parse_count(std::string_view text);

/// A count other than 0.
[[nodiscard]] Integer parse_positive_count(std::string_view text);

/// `DX,DY`, such as `20,-5` or `2^100,0`.
[[nodiscard]] Move parse_move(std::string_view text);

/// `X,Y,WIDTH,HEIGHT`, such as `-20,-10,2^8,1e3`.
[[nodiscard]] Bounds parse_region(std::string_view text);

[[nodiscard]] std::string lower_case(std::string text);

/// A file name's extension, in lower case and without its dot.
[[nodiscard]] std::string extension_of(const std::string& path);

/// A count from `least` to `most`.
[[nodiscard]] std::uint64_t parse_count_between(std::string_view text, std::uint64_t least,
                                                std::uint64_t most);

/// A count of generations that are all computed, and so fits in 64 bits.
[[nodiscard]] std::int64_t parse_budget(std::string_view text);

[[nodiscard]] std::uint64_t parse_seed(std::string_view text);

/// `640x480`.
[[nodiscard]] Dimensions parse_dimensions(std::string_view text);
[[nodiscard]] Dimensions parse_dimensions_up_to(std::string_view text, std::uint64_t largest_side);

/// `512M`, `1.5G`, `4GiB` or a number of bytes. Units are powers of 1024.
[[nodiscard]] std::size_t parse_bytes(std::string_view text);

/// `500ms`, `90s`, `10m`, `1.5h`, `2d` or a number of seconds.
[[nodiscard]] Seconds parse_duration(std::string_view text);

/// A duration, or 0 for a limit that is reached at once.
[[nodiscard]] Seconds parse_time_limit(std::string_view text);

/// `0.35` or `35%`.
[[nodiscard]] double parse_share(std::string_view text);

}  // namespace vivace::cli
