#include "identify/whole.hpp"

#include "identify/figures.hpp"
#include "identify/settling.hpp"
#include "objects/evolver.hpp"
#include "objects/growth.hpp"
#include "support/integer.hpp"

namespace vivace::detail::identify {
namespace {

// The most cells, over all phases, for which the figures are worked out. They take five seconds.
constexpr double most_cells_followed = 5e7;

// Whether an Evolver can run a period of the pattern, with at most so many cells in all.
bool can_follow(const Pattern& pattern, const Integer& period, double most_cells) {
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  return approximate(pattern.population() * period) <= most_cells &&
         std::max(bit_length(bounds.width), bit_length(bounds.height)) < 60;
}

Recurrence recurrence_of(const Identity& identity) {
  return {to_int64(identity.period), {to_int64(identity.dx), to_int64(identity.dy)}};
}

// A part of the present pattern that recurs by itself.
struct Clump {
  Pattern cells;
  Identity identity;
};

// The clumps at an earlier time, had they always been there.
Pattern traced_to(const Timeline& timeline, const std::vector<Clump>& ash, std::int64_t time) {
  Pattern all;
  for (const auto& [cells, identity] : ash) {
    const std::int64_t laps = ceil_divide(timeline.time() - time, to_int64(identity.period));
    all = all | timeline.evolved(cells, laps * identity.period - (timeline.time() - time))
                    .translated(-laps * identity.dx, -laps * identity.dy, {timeline.memory_bytes()},
                                timeline.control());
  }
  return all;
}

// Lists the objects of a clump, in their places `time` generations later. Returns false if the
// clump is too large to take apart.
bool add_objects(const Timeline& timeline, const Clump& clump, std::int64_t time,
                 ObjectList& objects) {
  const bool is_ordinary =
      clump.identity.period <= ordinary_period && can_follow(clump.cells, 1, most_cells_listed);
  const bool is_small = can_follow(clump.cells, clump.identity.period, max_object_cells);
  if (!is_ordinary && !is_small) {
    return false;
  }
  const World world(clump.cells, timeline.world.task);
  const Bounds frame = clump.cells.bounds().value_or(Bounds{});
  const Cells cells = local_cells(clump.cells, timeline.memory_bytes(), world.task);
  const Recurrence recurrence = recurrence_of(clump.identity);
  if (objects.add_separated(cells, recurrence.period, world, frame, time)) {
    return true;
  }
  const std::optional<Object> whole =
      is_small ? Evolver(world, timeline.memory_bytes()).record(cells, recurrence) : std::nullopt;
  if (whole) {
    objects.add(split(*whole, world), frame, {}, time);
  }
  return whole.has_value();
}

// From the last three samples that are a doubling apart.
std::optional<double> power_of(const std::vector<PopulationSample>& growth) {
  const auto level = [&](int from_last) {
    return approximate(growth.rbegin()[from_last].population);
  };
  return growth.size() > 4 ? growth_power(std::array{level(3), level(2), level(1)}) : std::nullopt;
}

}  // namespace

std::optional<Identity> whole_recurrence(const Timeline& timeline, const Pattern& pattern,
                                         const Integer& period) {
  Task& task = timeline.world.task;
  const auto move_after = [&](const Integer& generations) {
    return generations % timeline.world.stride == 0
               ? shift_between(pattern, timeline.evolved(pattern, generations), task)
               : std::nullopt;
  };
  std::optional<Move> move = move_after(period);
  if (!move) {
    return std::nullopt;
  }
  // On a grid a move may have wrapped round, so it says nothing about the number of laps.
  const Integer laps =
      pattern.topology() == Topology() ? Integer(gcd(period, gcd(move->dx, move->dy))) : period;
  const Integer least = least_period(period, laps, task, [&](const Integer& part) {
    const std::optional<Move> sooner = move_after(part);
    move = sooner ? sooner : move;
    return sooner.has_value();
  });
  return periodic_identity(least, *move);
}

Identity with_figures(const Job& job, Identity identity) {
  const Timeline& timeline = job.timeline;
  const World& world = timeline.world;
  const bool is_small = can_follow(timeline.start, identity.period, max_object_cells);
  if (!world.is_two_state_plane()) {
    const Identity fuller = is_small ? by_settling(job, to_int64(identity.period)) : identity;
    return fuller.period == identity.period ? fuller : identity;
  }
  if (ObjectList objects(true);
      job.keeps_places && add_objects(timeline, {timeline.start, identity}, 0, objects)) {
    objects.move_into(identity);
  }
  if (can_follow(timeline.start, identity.period, most_cells_followed)) {
    const Cells cells = local_cells(timeline.start, timeline.memory_bytes(), world.task);
    const Recurrence recurrence = recurrence_of(identity);
    if (const std::optional<Object> whole =
            is_small ? Evolver(world, timeline.memory_bytes()).record(cells, recurrence)
                     : std::nullopt) {
      identity.apgcode = canonical_form(*whole, world).apgcode;
    }
    add_figures(cells, recurrence, world, 2 * timeline.memory_bytes(), identity);
  }
  return identity;
}

Identity traced_back(const Job& job, const std::vector<Pattern>& clumps, std::int64_t period) {
  const Timeline& timeline = job.timeline;
  std::vector<Clump> ash;
  for (const Pattern& cells : clumps) {
    if (!cells.empty()) {
      ash.push_back({cells, whole_recurrence(timeline, cells, period).value()});
    }
  }
  const std::int64_t time = settling_time(
      timeline.start, timeline.time(),
      [&](const Pattern& pattern, std::int64_t from, std::int64_t to) {
        return timeline.evolved(pattern, to - from);
      },
      [&](const Pattern& pattern, std::int64_t then) {
        return timeline.mismatch(pattern, traced_to(timeline, ash, then), {}).empty();
      });
  if (time == 0 && ash.size() == 1) {
    return with_figures(job, ash.front().identity);
  }
  Identity identity;
  for (const Clump& clump : ash) {
    const bool stands = clump.identity.kind != PatternKind::spaceship;
    identity = stands || ash.size() == 1 ? clump.identity : identity;
  }
  identity.kind = ash.empty() ? PatternKind::dies : PatternKind::settles;
  identity.settles_at = timeline.start.generation() + time;
  ObjectList objects(job.keeps_places);
  if (std::ranges::all_of(ash, [&](const Clump& clump) {
        return add_objects(timeline, clump, time - timeline.time(), objects);
      })) {
    objects.move_into(identity);
  }
  return identity;
}

Identity by_settling(const Job& job, std::int64_t budget) {
  const Timeline& timeline = job.timeline;
  Task stage(job.task, Limits{.memory_bytes = 2 * timeline.memory_bytes()});
  Classification found = run_until_settled(timeline.start, budget, job.keeps_places, stage);
  job.task.poll();
  if (found.identity.kind == PatternKind::unresolved && !timeline.world.grid.is_finite()) {
    const std::optional<double> power = power_of(found.growth);
    return power ? growing(power) : found.identity;
  }
  if (!found.alone.empty() &&
      approximate(found.identity.period * found.alone.size()) <= most_cells_followed) {
    add_figures(found.alone, recurrence_of(found.identity),
                World(Pattern().with_rule(timeline.world.rule), stage), stage.limit_bytes(),
                found.identity);
  }
  return found.identity;
}

Identity growing(std::optional<double> power) {
  if (!power) {
    return unresolved_identity(Reason::budget);
  }
  // The limits lie between the powers that occur: 1/2, 1, log 3 / log 2 for replicators, and 2.
  const char* const slow = *power < 0.75 ? "sublinear" : "linear";
  const char* const fast = *power < 1.75 ? "superlinear" : "quadratic";
  return {.kind = PatternKind::grows, .order = *power < 1.3 ? slow : fast};
}

}  // namespace vivace::detail::identify
