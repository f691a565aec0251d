#pragma once

#include <vector>

namespace vivace::bench {

using Rows = std::vector<std::vector<int>>;

/// The steps that a user's own compiler builds, with no `-march`.
struct PlainSteps {
  /// The textbook two-bit loop.
  void (*scalar)(Rows& board);
  /// `life::step`.
  void (*header)(Rows& board);
};

extern const PlainSteps at_o2;
extern const PlainSteps at_o3;

}  // namespace vivace::bench
