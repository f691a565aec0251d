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
inline std::string listed(std::span<const char* const> names, unsigned chosen,
                          const char* last_joint = " and ") {
  std::string text;
  for (; chosen != 0; chosen &= chosen - 1) {
    const char* const joint = std::has_single_bit(chosen) ? last_joint : ", ";
    text += fmt::format("{}{}", text.empty() ? "" : joint, names[std::countr_zero(chosen)]);
  }
  return text;
}

}  // namespace vivace::detail::check
