#include "identify/whole.hpp"

#include "analysis/analysis_run.hpp"
#include "analysis/evolver.hpp"
#include "analysis/growth.hpp"
#include "analysis/names.hpp"
#include "identify/figures.hpp"
#include "identify/periods.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"
#include "vivace/io.hpp"

namespace vivace::detail {
namespace {

// Cells in all phases. The figures of this many take about five seconds.
constexpr double most_cells_followed = 5e7;

struct Move {
  Integer dx;
  Integer dy;
};

// On the plane this lists no cells, so it serves giants.
std::optional<Move> move_after(const Timeline& timeline, const Pattern& pattern,
                               const Integer& generations) {
  if (generations % timeline.world.stride != 0) {
    return std::nullopt;
  }
  const Pattern later = timeline.evolved(pattern, generations);
  if (pattern.topology() != Topology() || later.empty() || pattern.empty()) {
    const std::optional<Cell> shift = shift_between(pattern, later);
    return shift ? std::optional(Move{shift->x, shift->y}) : std::nullopt;
  }
  const Bounds from = pattern.bounds().value_or(Bounds{});
  const Bounds to = later.bounds().value_or(Bounds{});
  const Move move{to.x - from.x, to.y - from.y};
  const bool turns_triangles =
      traits_of(pattern.rule()).is_triangular && (move.dx + move.dy) % 2 != 0;
  return !turns_triangles && pattern.population() == later.population() &&
                 pattern.translated(move.dx, move.dy, {timeline.memory_bytes()},
                                    timeline.control) == later
             ? std::optional(move)
             : std::nullopt;
}

bool can_follow(const Pattern& pattern, const Integer& period, double most_cells) {
  return pattern.topology() == Topology() && is_two_state(pattern.rule()) &&
         approximate(pattern.population() * period) <= most_cells &&
         bit_length(pattern.bounds().value_or(Bounds{}).width) < 60 &&
         bit_length(pattern.bounds().value_or(Bounds{}).height) < 60;
}

Recurrence recurrence_of(const Identity& identity) {
  return {identity.period.get_si(), {identity.dx.get_si(), identity.dy.get_si()}};
}

// What a periodic pattern's phases give, if they are few enough to hold.
template <class Result>
Result from_phases(const Timeline& timeline, const Pattern& pattern, const Identity& identity,
                   Result (*describe)(const Cycle&, const World&)) {
  if (!can_follow(pattern, identity.period, max_cycle_cells)) {
    return {};
  }
  World world(pattern);
  world.poll = timeline.world.poll;
  const std::optional<Cycle> cycle =
      Evolver(world, timeline.memory_bytes())
          .record(local_cells(pattern, timeline.memory_bytes(), world.poll),
                  recurrence_of(identity));
  return cycle ? describe(*cycle, world) : Result{};
}

void follow(const Timeline& timeline, const Pattern& pattern, Identity& identity) {
  if (can_follow(pattern, identity.period, most_cells_followed)) {
    World world(pattern);
    world.poll = timeline.world.poll;
    add_figures(local_cells(pattern, timeline.memory_bytes(), world.poll), recurrence_of(identity),
                world, 2 * timeline.memory_bytes(), identity);
  }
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
    const std::int64_t laps = ceil_divide(timeline.time() - time, identity.period.get_si());
    all = all | timeline.evolved(cells, laps * identity.period - (timeline.time() - time))
                    .translated(-laps * identity.dx, -laps * identity.dy, {timeline.memory_bytes()},
                                timeline.control);
  }
  return all;
}

std::int64_t settling_time(const Timeline& timeline, const std::vector<Clump>& ash) {
  const auto has_settled = [&](const Pattern& pattern, std::int64_t time) {
    return timeline.mismatch(pattern, traced_to(timeline, ash, time), {}).empty();
  };
  std::int64_t early = 0;
  std::int64_t late = has_settled(timeline.start, 0) ? 0 : timeline.time();
  for (Pattern unsettled = timeline.start; late - early > 1;) {
    const std::int64_t middle = early + (late - early) / 2;
    const Pattern then = timeline.evolved(unsettled, middle - early);
    if (has_settled(then, middle)) {
      late = middle;
    } else {
      early = middle;
      unsettled = then;
    }
  }
  return late;
}

// Empty if any clump is too large to take apart.
std::vector<ObjectCount> objects_of(const Timeline& timeline, const std::vector<Clump>& ash) {
  std::vector<std::string> codes;
  for (const auto& [cells, identity] : ash) {
    const std::vector<std::string> own = from_phases(timeline, cells, identity, object_codes);
    if (own.empty()) {
      return {};
    }
    codes.insert(codes.end(), own.begin(), own.end());
  }
  return object_table(codes);
}

// 0 if there are only ships.
Integer standing_period(const std::vector<ObjectCount>& objects) {
  Integer period = 1;
  bool has_any = false;
  for (const ObjectCount& object : objects) {
    has_any = has_any || !is_ship(object.apgcode);
    for (const std::string_view prefix : {"xp", "ov_p"}) {
      if (object.apgcode.starts_with(prefix)) {
        period = lcm(period, Integer(std::stol(object.apgcode.substr(prefix.size()))));
      }
    }
  }
  return has_any ? period : 0;
}

// From the last three samples that are a doubling apart.
std::optional<double> power_of(const Analysis& analysis) {
  const auto level = [&](int from_last) {
    return approximate(analysis.growth.rbegin()[from_last].population);
  };
  return analysis.growth.size() > 4 ? growth_power(std::array{level(3), level(2), level(1)})
                                    : std::nullopt;
}

}  // namespace

std::optional<Identity> whole_recurrence(const Timeline& timeline, const Pattern& pattern,
                                         const Integer& period) {
  std::optional<Move> move = move_after(timeline, pattern, period);
  if (!move) {
    return std::nullopt;
  }
  // On a grid a move may have wrapped round.
  const Integer laps =
      pattern.topology() == Topology() ? Integer(gcd(period, gcd(move->dx, move->dy))) : period;
  const Integer least = least_period(period, laps, timeline.world.poll, [&](const Integer& part) {
    const std::optional<Move> sooner = move_after(timeline, pattern, part);
    move = sooner ? sooner : move;
    return sooner.has_value();
  });
  const auto standing = least == 1 ? Identity::Kind::still_life : Identity::Kind::oscillator;
  return Identity{.kind = move->dx != 0 || move->dy != 0 ? Identity::Kind::spaceship : standing,
                  .period = least,
                  .dx = move->dx,
                  .dy = move->dy};
}

Identity with_figures(const Timeline& timeline, Identity identity) {
  const bool is_small =
      approximate(timeline.start.population() * identity.period) <= max_cycle_cells;
  if (is_small && !timeline.is_on_two_state_plane()) {
    const Identity analysis = analyzed(timeline, identity.period.get_si());
    return analysis.period == identity.period ? analysis : identity;
  }
  identity.apgcode = from_phases(timeline, timeline.start, identity, apgcode_of);
  identity.name = common_name(identity.apgcode);
  follow(timeline, timeline.start, identity);
  return identity;
}

Identity traced_back(const Timeline& timeline, const std::vector<Pattern>& clumps,
                     std::int64_t period) {
  std::vector<Clump> ash;
  for (const Pattern& cells : clumps) {
    if (!cells.empty()) {
      ash.push_back({cells, whole_recurrence(timeline, cells, period).value()});
    }
  }
  const std::int64_t time = settling_time(timeline, ash);
  if (time == 0 && ash.size() == 1) {
    return with_figures(timeline, ash.front().identity);
  }
  Identity identity;
  for (const Clump& clump : ash) {
    const bool stands = clump.identity.kind != Identity::Kind::spaceship;
    identity = stands || ash.size() == 1 ? clump.identity : identity;
  }
  identity.kind = ash.empty() ? Identity::Kind::dies : Identity::Kind::settles;
  identity.settles_at = timeline.start.generation() + time;
  identity.objects = objects_of(timeline, ash);
  return identity;
}

Identity analyzed(const Timeline& timeline, std::int64_t budget) {
  const Analysis analysis =
      analyze(timeline.start, {budget, 2 * timeline.memory_bytes()}, timeline.control);
  timeline.world.poll();
  Identity identity{.kind = static_cast<Identity::Kind>(analysis.kind),
                    .period = analysis.period,
                    .dx = analysis.dx,
                    .dy = analysis.dy,
                    .apgcode = analysis.apgcode,
                    .name = analysis.name,
                    .min_population = analysis.min_population,
                    .max_population = analysis.max_population,
                    .settles_at = analysis.settles_at};

  if (analysis.kind == Analysis::Kind::unresolved) {
    identity = growing(timeline.world.grid.is_finite() ? std::nullopt : power_of(analysis));
    if (identity.kind == Identity::Kind::unresolved && analysis.reason == "memory") {
      identity.reason = analysis.reason;
    }
  } else if (analysis.kind == Analysis::Kind::settles) {
    identity.objects = analysis.objects;
    identity.period = analysis.period != 0 ? analysis.period : standing_period(analysis.objects);
  } else if (analysis.apgcode.starts_with('x')) {
    // A code stands for the same object on the plane, even if this one is on a grid.
    follow(timeline, parse(analysis.apgcode).with_rule(timeline.world.rule), identity);
  }
  return identity;
}

Identity growing(std::optional<double> power) {
  if (!power) {
    return {.reason = "budget"};
  }
  // The bounds lie between the powers that occur: 1/2, 1, log 3 / log 2 for replicators, and 2.
  const char* const slow = *power < 0.75 ? "sublinear" : "linear";
  const char* const fast = *power < 1.75 ? "superlinear" : "quadratic";
  return {.kind = Identity::Kind::grows, .order = *power < 1.3 ? slow : fast};
}

}  // namespace vivace::detail
