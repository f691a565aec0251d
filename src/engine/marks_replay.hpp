// A History or Super rule has extra states, called marks, that record where cells have been. Unless
// the pattern has walls (state 6), its live cells follow the plain two-state rule, which runs many
// times faster. So a Universe runs only the live cells. If a snapshot's marks are ever read, the
// same generations are run again with all the states.
#pragma once

#include <memory>

#include "pattern/pattern_data.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail::engine {

/// Works out the marks of a pattern's later generations. Copies share the work that they have done.
class MarksReplay {
 public:
  /// If the marks of `start` are themselves not yet known, this shares the run that will find them.
  MarksReplay(const Pattern& start, const UniverseOptions& options);

  /// The cells `generations` after the start, of which `live` are the live ones.
  [[nodiscard]] CellSet after(const Integer& generations, const CellSet& live) const;

 private:
  class SharedRun;
  class Snapshot;

  std::shared_ptr<SharedRun> run_;
  /// The generations from the beginning of the shared run to `start`.
  Integer elapsed_;
  UniverseOptions options_;
};

}  // namespace vivace::detail::engine
