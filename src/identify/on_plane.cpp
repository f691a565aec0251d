// Settling on the infinite plane, where ships can leave, so that the whole need never repeat.
#include <algorithm>

#include "identify/settling.hpp"
#include "objects/settler.hpp"

namespace vivace::detail::identify {
namespace {

// Notices that the whole pattern has come back. The Settler shows only every 24th generation, but
// a periodic pattern soon shows one of its first 24 phases at such a moment.
class FirstPhases {
 public:
  FirstPhases(Evolver& evolver, const Cells& start) : evolver_(evolver), start_(start) {
    for (evolver.load(start); evolver.time() < Settler::sample_interval; evolver.advance(1)) {
      populations_.push_back(evolver.population());
    }
    digests_.resize(populations_.size());
  }

  // This compares hashes, so a true result must still be proved.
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

// The period that the clusters have together, if they all move as one and it is within the budget.
std::optional<std::int64_t> common_period(const Ash& ash, std::int64_t budget) {
  Integer period = 1;
  const MovingBox& first = ash.clusters.front().shape->box;
  for (const Cluster& cluster : ash.clusters) {
    const MovingBox& other = cluster.shape->box;
    period = lcm(period, Integer(cluster.shape->object.period()));
    if (other.speed_x != first.speed_x || other.speed_y != first.speed_y || period > budget) {
      return std::nullopt;
    }
  }
  return to_int64(period);
}

}  // namespace

Classification SettlingRun::on_plane(const Cells& start) {
  Evolver evolver(world, world.task.limit_bytes() / 3);
  Settler settler(world, world.task.limit_bytes() / 3 * 2);
  FirstPhases first_phases(evolver, start);
  std::optional<Recurrence> recurrence;
  bool may_recur = true;
  const auto look = [&](const Evolver& now, std::uint64_t population) {
    if (may_recur && first_phases.is_shown_by(now, population)) {
      // If this fails, the pattern has entered a cycle that its start is not part of.
      recurrence = evolver.find_recurrence(start, now.time());
      may_recur = false;
    }
    return observe(now.time(), population) || recurrence;
  };
  const std::optional<Ash> ash = settler.settle(start, budget_, look);
  const std::int64_t lifespan = ash ? settler.lifespan(start, *ash) : 0;
  if (ash && lifespan == 0) {
    const auto period = common_period(*ash, std::max(budget_, Settler::sample_interval));
    recurrence = evolver.find_recurrence(start, period.value_or(0));
  }
  const Bounds frame = pattern.bounds().value_or(Bounds{});
  if (recurrence) {
    std::vector<std::uint64_t> populations;
    for (evolver.load(start); evolver.time() < recurrence->period; evolver.advance(1)) {
      populations.push_back(evolver.population());
    }
    const std::optional<Object> whole = evolver.record(start, *recurrence);
    if (whole && !objects_.add_separated(start, recurrence->period, world, frame)) {
      objects_.add(split(*whole, world), frame);
    }
    return periodic(*recurrence, populations,
                    whole ? std::optional(canonical_form(*whole, world)) : std::nullopt);
  }
  if (!ash) {
    return unresolved(reason_);
  }
  for (const Cluster& cluster : ash->clusters) {
    objects_.add(cluster.shape->parts, frame, cluster.corner, lifespan - ash->time);
  }
  return settled(lifespan, ash->population_at(lifespan));
}

}  // namespace vivace::detail::identify
