// The mistakes that the checker knows.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/method.hpp"

namespace vivace::detail::check {

struct Mistake {
  std::string cause;
  std::string advice;
  /// Makes the mistake in a method.
  std::function<void(Method&)> make;
  /// Only the common forms are tried in pairs, or on a single board, where a rare form could fit by
  /// chance.
  bool is_common = false;
};

/// Where two mistakes give the same answers, the likelier comes first.
[[nodiscard]] std::vector<Mistake> known_mistakes(const Exercise& exercise);

}  // namespace vivace::detail::check
