// The depth-first search of branches. Each thread has a Walker of its own.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "search/ships/branch.hpp"
#include "search/ships/states.hpp"

namespace vivace::detail::search::ships {

struct WalkPlan {
  /// A path is followed until it has this many rows.
  std::size_t depth = 0;
  /// A path may be dropped if another has had its state. These are the states at which paths have
  /// arrived, and those of earlier walks' `exhausted`.
  const StateSet* arrived = nullptr;
  const StateSet* exhausted = nullptr;
  /// A branch gives at most this many paths. The last one takes the rest of the branch with it.
  std::size_t most_paths = 1;
  /// Whether to cut a branch in several if the walk ends within it, so that threads can share it.
  bool splits = false;
  /// Only a longer path than this is of interest as a partial ship.
  std::size_t longest = 0;
};

/// Between them, the branches here hold all that is left of those that were walked.
struct Walk {
  /// Each has a path of the plan's depth.
  std::vector<Branch> arrived;
  std::vector<Branch> unfinished;
  /// Some states whose paths took long, and were all followed in this walk.
  StateSet exhausted;
  /// A walk ends at its first ship.
  Path ship;
  Path longest;
  std::size_t repeats = 0;
  std::uint64_t work = 0;
  std::size_t walker_bytes = 0;
};

class Walker {
 public:
  virtual ~Walker() = default;

  /// It returns after some tens of milliseconds. The result depends only on the arguments.
  virtual Walk walk(std::span<const Branch> branches, const WalkPlan& plan) = 0;
};

/// Makes walkers that share the tables for one strip.
struct Walkers {
  Walkers(const RuleTable& rule, Speed speed, const Strip& strip);

  std::function<std::unique_ptr<Walker>()> make;
  std::size_t table_bytes = 0;
};

}  // namespace vivace::detail::search::ships
