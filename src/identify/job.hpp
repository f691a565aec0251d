#pragma once

#include "objects/timeline.hpp"

namespace vivace::detail::identify {

/// What the stages of one call of `identify` share.
struct Job {
  /// It takes the reports of progress. The timeline has a stage of it, with a share of the memory.
  Task& task;
  /// On the infinite plane, its start is centred on the origin.
  Timeline timeline;
  bool keeps_places;
  /// Until this is set, a lack of memory means that the input itself is too large.
  bool has_begun = false;
};

}  // namespace vivace::detail::identify
