// Analysis on the infinite plane, where ships can leave and the whole need never repeat.
#include <algorithm>

#include "analysis/analysis_run.hpp"
#include "analysis/settler.hpp"

namespace vivace::detail {
namespace {

// Tells when the whole pattern has come back, though the Settler shows only every 24th generation:
// a periodic pattern soon shows one of its first 24.
class FirstPhases {
 public:
  FirstPhases(Evolver& evolver, const Cells& start, const Poll& poll)
      : evolver_(evolver), start_(start) {
    for (evolver.load(start); evolver.time() < Settler::sample_interval; evolver.advance(1)) {
      poll();
      populations_.push_back(evolver.population());
    }
    digests_.resize(populations_.size());
  }

  // A hint, to be proved.
  bool is_shown_by(const Evolver& later, std::uint64_t population) {
    std::optional<std::uint64_t> shown;
    for (std::int64_t time = 0; time < std::min(later.time(), Settler::sample_interval); ++time) {
      if (populations_[time] == population) {
        shown = shown ? shown : digest(later);
        if (shown == digest_at(time)) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  static std::uint64_t digest(const Evolver& evolver) {
    std::uint64_t sum = 0;
    for (const Cell& cell : shape_of(evolver.cells()).cells) {
      sum += fold_bits(cell.x, cell.y);
    }
    return sum;
  }

  std::uint64_t digest_at(std::int64_t time) {
    if (!digests_[time]) {
      evolver_.load(start_);
      evolver_.advance(time);
      digests_[time] = digest(evolver_);
    }
    return *digests_[time];
  }

  Evolver& evolver_;
  const Cells& start_;
  std::vector<std::uint64_t> populations_;
  std::vector<std::optional<std::uint64_t>> digests_;
};

Analysis describe_periodic(AnalysisRun& run, Evolver& evolver, const Cells& start,
                           const Recurrence& recurrence) {
  std::vector<std::uint64_t> populations;
  for (evolver.load(start); evolver.time() < recurrence.period; evolver.advance(1)) {
    run.world.poll();
    populations.push_back(evolver.population());
  }
  const std::optional<Cycle> cycle = evolver.record(start, recurrence);
  if (cycle) {
    run.place_objects(*cycle, run.world);
  }
  return run.periodic(recurrence, populations, cycle);
}

Analysis describe_ash(AnalysisRun& run, const Ash& ash, std::int64_t lifespan) {
  std::vector<std::string> codes;
  for (const Cluster& cluster : ash.clusters) {
    codes.insert(codes.end(), cluster.periodic->codes.begin(), cluster.periodic->codes.end());
    run.place_objects(cluster.periodic->cycle, run.world, cluster.corner, lifespan - ash.time);
  }
  return run.settled(lifespan, ash.cells_at(lifespan).size(), codes);
}

// If the clusters all move as one, their common period, when that is within the budget.
std::optional<std::int64_t> common_period(const Ash& ash, std::int64_t budget) {
  Integer period = 1;
  const Periodic& first = *ash.clusters.front().periodic;
  for (const Cluster& cluster : ash.clusters) {
    const Periodic& other = *cluster.periodic;
    period = lcm(period, other.cycle.phases.size());
    if (other.speed_x != first.speed_x || other.speed_y != first.speed_y || period > budget) {
      return std::nullopt;
    }
  }
  return period.get_si();
}

Analysis investigate(AnalysisRun& run, const Cells& start) {
  const auto interrupted = [&] { return run.interrupted(); };
  Evolver evolver(run.world, run.memory_bytes / 3);
  Settler settler(run.world, run.memory_bytes / 3 * 2);
  FirstPhases first_phases(evolver, start, run.world.poll);
  std::optional<Recurrence> recurrence;
  bool may_recur = true;
  const auto observe = [&](const Evolver& now, std::uint64_t population) {
    if (may_recur && first_phases.is_shown_by(now, population)) {
      // If this fails, the pattern has entered a cycle that its start is not part of.
      recurrence = evolver.find_recurrence(start, now.time(), interrupted);
      may_recur = false;
    }
    return run.observe(now.time(), population) || recurrence;
  };
  const std::optional<Ash> ash = settler.settle(start, run.budget, observe, interrupted);
  const std::int64_t lifespan = ash ? settler.lifespan(start, *ash, interrupted) : 0;
  if (ash && lifespan == 0) {
    const auto period = common_period(*ash, std::max(run.budget, Settler::sample_interval));
    recurrence = evolver.find_recurrence(start, period.value_or(0), interrupted);
  }
  if (recurrence) {
    return describe_periodic(run, evolver, start, *recurrence);
  }
  return ash && !interrupted() ? describe_ash(run, *ash, lifespan) : run.unresolved();
}

}  // namespace

Analysis analyze_on_plane(AnalysisRun& run) {
  const Cells start = local_cells(run.pattern, run.memory_bytes, run.world.poll);
  try {
    return investigate(run, start);
  } catch (const LimitError&) {
    return run.out_of_memory();
  }
}

}  // namespace vivace::detail
