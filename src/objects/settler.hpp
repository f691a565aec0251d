#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "objects/separator.hpp"

namespace vivace::detail::inline objects {

/// The separate clusters that a pattern has settled into, as they are `time` generations after its
/// start.
struct Ash {
  std::int64_t time = 0;
  std::vector<Cluster> clusters;

  /// The clusters' cells at another time, had they always been there.
  [[nodiscard]] Cells cells_at(std::int64_t moment) const;
  [[nodiscard]] std::uint64_t population_at(std::int64_t moment) const;
};

/// Runs cells on the infinite plane until they have settled. When the population begins to repeat,
/// a Separator is asked to prove that the cells have settled. Every call may throw LimitError or
/// StopError.
class Settler {
 public:
  /// The generations between samples of the population.
  static constexpr std::int64_t sample_interval = Evolver::look_interval;

  /// Is given each sample, and returns true to give up.
  using Observer = absl::FunctionRef<bool(const Evolver& evolver, std::uint64_t population)>;

  Settler(const World& world, std::size_t memory_bytes);

  /// Returns nothing if `budget` generations are not enough, or if `observe` ends the run.
  [[nodiscard]] std::optional<Ash> settle(const Cells& start, std::int64_t budget,
                                          Observer observe);

  /// The first generation at which `start` consists of the clusters of `ash` and nothing else.
  /// The last call of `settle` must have given that ash for that start.
  [[nodiscard]] std::int64_t lifespan(const Cells& start, const Ash& ash);

  /// As the last call of `settle` left them.
  [[nodiscard]] const Evolver& evolver() const { return evolver_; }
  [[nodiscard]] std::span<const std::uint64_t> populations() const { return populations_; }

 private:
  [[nodiscard]] std::int64_t steady_samples() const;
  [[nodiscard]] std::int64_t last_resort_samples() const;

  Evolver evolver_;
  Separator separator_;
  std::vector<std::uint64_t> populations_;
};

}  // namespace vivace::detail::inline objects
