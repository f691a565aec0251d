#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/cycle.hpp"
#include "support/watch.hpp"
#include "vivace/analysis.hpp"

namespace vivace::detail {

/// One call of `analyze`: what it was given, and the notes that it keeps for its answer.
/// Times count generations from the pattern's own.
class AnalysisRun {
 public:
  AnalysisRun(const Pattern& subject, const AnalysisOptions& options, const Control& control);

  AnalysisRun(const AnalysisRun&) = delete;
  AnalysisRun& operator=(const AnalysisRun&) = delete;

  /// Notes a population. Returns true if the pattern has grown too much to go on.
  bool observe(std::int64_t time, std::uint64_t population);

  [[nodiscard]] bool interrupted();

  [[nodiscard]] Analysis unresolved() const;
  [[nodiscard]] Analysis out_of_memory();

  /// For a pattern that is gone, or has become `codes`, at `time`.
  [[nodiscard]] Analysis settled(std::int64_t time, std::uint64_t population,
                                 const std::vector<std::string>& codes) const;

  /// For a pattern that is periodic from the start. `cycle` is missing if it is too large to hold.
  [[nodiscard]] Analysis periodic(const Recurrence& recurrence,
                                  const std::vector<std::uint64_t>& populations,
                                  const std::optional<Cycle>& cycle) const;

  /// Notes where the objects of a cycle lie at `time`, moved by `corner`, if that was asked for.
  void place_objects(const Cycle& cycle, const World& then, Cell corner = {},
                     std::int64_t time = 0);

  const Pattern& pattern;
  /// Its `poll` throws StopError once the run is interrupted.
  World world;
  const std::int64_t budget;
  const std::size_t memory_bytes;
  std::optional<std::vector<PlacedObject>> places;

 private:
  struct Sample {
    std::int64_t time;
    std::uint64_t population;
  };

  Watch watch_;
  std::vector<Sample> growth_;
  Sample latest_;
  const char* reason_ = "budget";
};

/// How far `later` has moved, if it is `earlier` again.
std::optional<Cell> shift_between(const Pattern& earlier, const Pattern& later);

Analysis analyze_on_plane(AnalysisRun& run);
Analysis analyze_on_grid(AnalysisRun& run);

}  // namespace vivace::detail
