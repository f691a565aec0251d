#pragma once

#include <vector>

namespace vivace::bench {

using Rows = std::vector<std::vector<int>>;

/// Two ways to step a board that users compile themselves. They are built without `-march`, as a
/// user's program would be.
struct PlainSteps {
  /// The textbook loop, which keeps a cell's next state in its second bit.
  void (*scalar)(Rows& board);
  /// `life::step`.
  void (*header)(Rows& board);
};

extern const PlainSteps at_o2;
extern const PlainSteps at_o3;

}  // namespace vivace::bench
