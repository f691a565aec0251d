// Phrases that the checker's sentences share.
#pragma once

#include <fmt/format.h>

#include <array>
#include <bit>
#include <span>
#include <string>

namespace vivace::detail::check {

/// The nine cells in reading order, as seen from the middle one.
inline constexpr std::array<const char*, 9> neighbor_names{"above left", "above",  "above right",
                                                           "left",       "itself", "right",
                                                           "below left", "below",  "below right"};

/// The names whose bits are set in `chosen`, as in `top, left and right`.
inline std::string listed(std::span<const char* const> names, unsigned chosen) {
  std::string text;
  for (; chosen != 0; chosen &= chosen - 1) {
    const char* const joint = std::has_single_bit(chosen) ? " and " : ", ";
    text += fmt::format("{}{}", text.empty() ? "" : joint, names[std::countr_zero(chosen)]);
  }
  return text;
}

/// As in `no live neighbours` or `1 live neighbour`.
inline std::string live_neighbors_text(int count) {
  return count == 0 ? "no live neighbours"
                    : fmt::format("{} live neighbour{}", count, count == 1 ? "" : "s");
}

}  // namespace vivace::detail::check
