// The search of one strip, on all threads.
//
// It goes in rounds, each some rows deeper than the last, so short ships come first. A round walks
// every branch to the round's depth. While there is room, each path that gets there becomes a
// branch of its own. Otherwise a branch stays whole, and waits at the first such path. So memory
// decides only how broad the search is, and no path is ever dropped for lack of it.
#pragma once

#include <functional>
#include <optional>

#include "search/ships/walker.hpp"
#include "support/task.hpp"

namespace vivace::detail::search::ships {

/// All that is left to search in a strip.
struct Frontier {
  Strip strip;
  /// The rows of the sequence that this round reaches.
  std::size_t depth = 1;
  std::vector<Branch> branches{Branch{}};
};

class StripSearch {
 public:
  /// The lists of branches and states aim to stay within `planned_bytes`. The search adds to `work`
  /// as it goes.
  StripSearch(const RuleTable& rule, Speed speed, Frontier frontier, std::size_t planned_bytes,
              std::atomic<std::uint64_t>& work);

  /// Returns the next ship, or nothing once the strip is done. It stops the task if that has too
  /// little memory. After a stop it throws StopError, and can be called again. Several times a
  /// second it calls `on_pause` on this thread, which may call the functions below.
  std::optional<Path> next_ship(Task& task, const std::function<void()>& on_pause);

  [[nodiscard]] const Strip& strip() const { return strip_; }
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] const Path& longest() const { return longest_; }
  [[nodiscard]] Frontier frontier() const;

 private:
  void begin_round();
  void walk_all(Task& task, const std::function<void()>& on_pause);
  void collect(Walk walk, std::size_t branches);
  void drop_repeats();
  [[nodiscard]] std::size_t bytes() const;

  Speed speed_;
  Strip strip_;
  Walkers walkers_;
  std::size_t planned_bytes_;
  std::atomic<std::uint64_t>& work_;

  std::size_t depth_;
  /// The rows that this round adds.
  std::size_t stride_ = 1;
  /// The first `walked_` of `waiting_` are done with. What they left is in the other two lists.
  std::vector<Branch> waiting_;
  std::size_t walked_ = 0;
  std::vector<Branch> unfinished_;
  std::vector<Branch> arrived_;
  /// The states of the first `recorded_` of `arrived_` are in `arrived_states_`.
  std::size_t recorded_ = 0;
  StateSet arrived_states_;
  StateSet exhausted_;
  /// What the walks that are under way add to `exhausted_`.
  StateSet newly_exhausted_;
  std::size_t repeats_ = 0;

  std::optional<Path> ship_;
  Path longest_;
  std::size_t walker_bytes_ = 0;
};

}  // namespace vivace::detail::search::ships
