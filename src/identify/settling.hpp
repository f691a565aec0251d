// The first stage in finding out what a pattern is. It runs every generation of the pattern, until
// the pattern repeats or has become separate objects. `analyze` is this stage alone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "identify/object_list.hpp"

namespace vivace::detail::identify {

/// What this stage learns of a pattern. An Analysis and an Identity are each made from this.
struct Classification {
  Identity identity;
  /// These two are as in Analysis.
  Integer population{};
  std::vector<PopulationSample> growth{};
  /// Whether the pattern repeats as a whole, so that `identity.period` covers any ships too.
  bool repeats_whole = false;
  /// A phase of a periodic pattern that runs the same on the infinite plane, at an even generation.
  /// It is empty if there is none, or if the pattern is too large.
  Cells alone{};
};

/// The kind, period and move of a pattern that is back after `period` generations and no sooner.
Identity periodic_identity(const Integer& period, const Move& move);

Identity unresolved_identity(Reason reason);

/// Gives up after `budget` generations. A stop, or a lack of memory, also gives `unresolved`.
/// Throws LimitError if the pattern is too large to begin with.
Classification run_until_settled(const Pattern& pattern, std::int64_t budget, bool keeps_places,
                                 Task& task);

/// One call of `run_until_settled`. Times count generations from the pattern's own.
class SettlingRun {
 public:
  SettlingRun(const Pattern& subject, std::int64_t generations, bool keeps_places, Task& task);

  /// The two ways to run. Which one applies depends on `world.is_two_state_plane()`.
  Classification on_plane(const Cells& start);
  Classification on_grid();

  [[nodiscard]] Classification unresolved(Reason reason) const;
  [[nodiscard]] bool has_begun() const { return latest_.time > 0; }

  /// For a pattern that is gone at `time`, or that then consists of the objects that were listed.
  [[nodiscard]] Classification settled(std::int64_t time, std::uint64_t population);

  const Pattern& pattern;
  const World world;

 private:
  struct Sample {
    std::int64_t time;
    std::uint64_t population;
  };

  /// Notes a population. Returns true if the pattern has grown too much to go on.
  bool observe(std::int64_t time, std::uint64_t population);

  /// For a pattern that is periodic from the start. `populations` has one entry for each phase.
  /// There is no `form` if the pattern is too large to hold.
  [[nodiscard]] Classification periodic(const Recurrence& recurrence,
                                        std::span<const std::uint64_t> populations,
                                        std::optional<CanonicalForm> form);

  std::int64_t budget_;
  ObjectList objects_;
  std::vector<Sample> growth_;
  Sample latest_;
  /// Why the run will have ended, if it ends with no answer.
  Reason reason_ = Reason::budget;
};

}  // namespace vivace::detail::identify
