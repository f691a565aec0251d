// Finding the cause of wrong answers. A wrong diagnosis is worse than none.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "check/method.hpp"

namespace vivace::detail::check {

struct Diagnosis {
  std::string cause = "unknown";
  std::string advice{};
  /// A method that gives every one of the answers, if one is known.
  std::optional<Method> method{};
};

/// For the trials of a solution, which all `has_cells`, and of which some are wrong.
[[nodiscard]] Diagnosis diagnose(std::span<const Trial> trials, const Exercise& exercise,
                                 Task& task);

/// For one wrong board. That is little evidence, so a cause is named only if no other fits.
[[nodiscard]] Diagnosis diagnose_one(const Trial& trial, const Exercise& exercise, Task& task);

}  // namespace vivace::detail::check
