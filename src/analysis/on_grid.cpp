// Analysis on a bounded grid, or under a rule of another family than the two-state one. The whole
// pattern is watched for a repeat, by Brent's method.
#include <algorithm>

#include "analysis/analysis_run.hpp"
#include "analysis/names.hpp"
#include "pattern/apgcode.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {
namespace {

// A moved copy is recognised through lists of cells, which for more would cost far more than a
// step. A crowd that moves is then found when it has gone all the way round.
constexpr int most_moving_cells = 2000;

// The pattern at successive times.
class Walk {
 public:
  Walk(const AnalysisRun& run, std::int64_t start)
      : universe_(run.pattern, {.memory_bytes = run.memory_bytes / 4}) {
    advance(start);
  }

  void advance(std::int64_t generations) {
    now_.reset();
    universe_.advance(generations);
    time += generations;
  }

  const Pattern& now() { return now_ ? *now_ : now_.emplace(universe_.pattern()); }
  [[nodiscard]] Integer population() const { return universe_.population(); }

  std::int64_t time = 0;

 private:
  Universe universe_;
  std::optional<Pattern> now_;
};

// Whether the states agree too, when the live cells are the same but for that move.
bool has_same_states(const Pattern& earlier, const Pattern& later, Cell shift) {
  const Topology& grid = earlier.topology();
  const auto along = [](std::int64_t place, std::int64_t side) {
    return side == 0 ? place : floor_modulo(place, side);
  };
  const auto listed = [&](const Pattern& pattern, const Quadtree& plane, Cell move) {
    Cells cells = PatternAccess::make({.cells = plane, .rule = pattern.rule()}).cells();
    for (Cell& cell : cells) {
      cell = {along(cell.x + move.x, grid.width()), along(cell.y + move.y, grid.height())};
    }
    sort_cells(cells);
    return cells;
  };
  return std::ranges::equal(cells_of(earlier).planes(), cells_of(later).planes(),
                            [&](const Quadtree& first, const Quadtree& second) {
                              return listed(earlier, first, shift) == listed(later, second, {});
                            });
}

bool may_have_moved(const Pattern& earlier, const Pattern& later) {
  if (earlier.topology() != Topology()) {
    return !earlier.topology().is_finite() || earlier.population() <= most_moving_cells;
  }
  const Bounds first = earlier.bounds().value_or(Bounds{});
  const Bounds second = later.bounds().value_or(Bounds{});
  return first != second && first.width == second.width && first.height == second.height;
}

std::optional<Recurrence> find_recurrence(AnalysisRun& run) {
  Walk walk(run, 0);
  Pattern landmark = run.pattern;
  std::int64_t landmark_time = 0;
  while (walk.time < run.budget && !run.interrupted()) {
    walk.advance(run.world.stride);
    const Integer population = walk.population();
    const auto shift_from = [&](const Pattern& earlier) {
      return earlier.population() == population ? shift_between(earlier, walk.now()) : std::nullopt;
    };
    // The start is a landmark too, so that a period may take up the whole budget.
    if (const auto shift = shift_from(run.pattern)) {
      return Recurrence{walk.time, *shift};
    }
    if (const auto shift = shift_from(landmark)) {
      return Recurrence{walk.time - landmark_time, *shift};
    }
    if (run.observe(walk.time, population.get_ui())) {
      break;
    }
    // Moving on after half as long again, rather than double, loses less of the budget.
    if (walk.time >= landmark_time + landmark_time / 2) {
      landmark = walk.now();
      landmark_time = walk.time;
    }
  }
  return std::nullopt;
}

Analysis investigate(AnalysisRun& run) {
  const std::optional<Recurrence> recurrence = find_recurrence(run);
  if (!recurrence) {
    return run.unresolved();
  }
  Walk walk(run, 0);
  for (Walk ahead(run, recurrence->period);
       !shift_between(walk.now(), ahead.now()) && !run.interrupted(); ahead.advance(1)) {
    walk.advance(1);
  }
  const std::int64_t lifespan = walk.time;
  World world(walk.now());
  world.poll = run.world.poll;
  std::optional<Cycle> cycle = Cycle{{}, recurrence->shift};
  std::vector<std::uint64_t> populations;
  double held = 0;
  for (; walk.time < lifespan + recurrence->period && !run.interrupted(); walk.advance(1)) {
    held += static_cast<double>(populations.emplace_back(walk.now().population().get_ui()));
    if (held > max_cycle_cells || held == 0 || !is_two_state(world.rule) ||
        traits_of(world.rule).fills_empty_space) {
      cycle.reset();
    } else {
      cycle->phases.push_back(walk.now().cells());
    }
  }
  if (run.interrupted()) {
    return run.unresolved();
  }
  if (cycle) {
    run.place_objects(*cycle, world);
  }
  if (lifespan == 0) {
    return run.periodic(*recurrence, populations, cycle);
  }
  Analysis analysis = run.settled(lifespan, populations.front(),
                                  cycle ? object_codes(*cycle, world) : std::vector<std::string>());
  analysis.kind = held == 0 ? Analysis::Kind::dies : Analysis::Kind::settles;
  analysis.period = held == 0 ? 0 : recurrence->period;
  return analysis;
}

// An apgcode names an object on the plane. What needs the grid's edges is known by its period
// alone.
std::string true_code(const std::string& code, AnalysisRun& run) {
  if (!code.starts_with('x')) {
    return code;
  }
  const std::size_t underscore = code.find('_');
  const std::int64_t period = code[1] == 's' ? 1 : std::stoll(code.substr(2));
  const Pattern alone =
      PatternAccess::make({.cells = decode_apgcode_cells(
                               std::string_view(code).substr(underscore + 1), run.memory_bytes),
                           .rule = run.world.rule});
  std::stop_source stop;
  const Analysis analysis =
      analyze(alone, {period, run.memory_bytes}, {stop.get_token(), [&](double /*done*/) {
                                                    if (run.interrupted()) {
                                                      stop.request_stop();
                                                    }
                                                  }});
  return analysis.apgcode == code ? code : "zz_GRID_" + code.substr(1, underscore - 1);
}

Analysis with_true_codes(Analysis analysis, AnalysisRun& run) {
  Tally tally;
  absl::flat_hash_map<std::string, std::string> true_codes;
  for (const ObjectCount& object : analysis.objects) {
    tally[true_codes[object.apgcode] = true_code(object.apgcode, run)] += object.count;
  }
  if (run.places) {
    for (PlacedObject& object : *run.places) {
      object.apgcode = true_codes[object.apgcode];
    }
  }
  analysis.objects = object_table(tally);
  analysis.apgcode = true_code(analysis.apgcode, run);
  analysis.name = common_name(analysis.apgcode);
  return run.interrupted() ? run.unresolved() : analysis;
}

}  // namespace

std::optional<Cell> shift_between(const Pattern& earlier, const Pattern& later) {
  const Topology& grid = earlier.topology();
  if (earlier.population() != later.population()) {
    return std::nullopt;
  }
  if (earlier == later) {
    return Cell{};
  }
  if (!may_have_moved(earlier, later)) {
    return std::nullopt;
  }
  const Shape first = shape_of(earlier.cells(), grid);
  const Shape second = shape_of(later.cells(), grid);
  const Cell shift = displacement(first.corner, second.corner, grid);
  const bool turns_triangles =
      traits_of(earlier.rule()).is_triangular && (shift.x + shift.y) % 2 != 0;
  return first.cells == second.cells && !turns_triangles && has_same_states(earlier, later, shift)
             ? std::optional(shift)
             : std::nullopt;
}

Analysis analyze_on_grid(AnalysisRun& run) {
  try {
    return with_true_codes(investigate(run), run);
  } catch (const LimitError&) {
    Analysis analysis = run.out_of_memory();
    if (analysis.growth.size() == 1) {
      throw;  // Too large even to begin with.
    }
    return analysis;
  }
}

}  // namespace vivace::detail
