// Without walls, the live cells of a History or Super pattern follow its two-state rule, which runs
// many times faster. So a Universe runs those alone, and a snapshot's marks are worked out only if
// they are read, by running the same generations again with all the states.
#pragma once

#include <memory>

#include "pattern/pattern_data.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {

/// How to work out the marks of a pattern's later generations. Copies share what they have done.
class MarksReplay {
 public:
  /// If the marks of `start` are themselves put off, this goes on from the same beginning.
  MarksReplay(const Pattern& start, const UniverseOptions& options);

  /// The cells `generations` after the start, of which `live` are the live ones.
  [[nodiscard]] CellSet after(const Integer& generations, const CellSet& live) const;

 private:
  class Course;
  class Snapshot;

  std::shared_ptr<Course> course_;
  /// From the beginning of the course to the start.
  Integer elapsed_;
  UniverseOptions options_;
};

}  // namespace vivace::detail
