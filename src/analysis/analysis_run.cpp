#include "analysis/analysis_run.hpp"

#include <algorithm>
#include <array>

#include "analysis/living_part.hpp"
#include "analysis/names.hpp"
#include "analysis/splitting.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "support/memory.hpp"

namespace vivace {
namespace detail {
namespace {

// Explosive growth would take hours to use up the budget, and never settles.
constexpr std::uint64_t most_growth = 1'000'000;

// Growth is noted from here on, each time that the run's length has doubled.
constexpr std::int64_t first_sample_time = 96;

Analysis with_places(Analysis analysis, AnalysisRun& run) {
  if (run.places && analysis.kind != Analysis::Kind::unresolved) {
    analysis.places = std::move(*run.places);
  }
  for (PlacedObject& object : analysis.places) {
    object.name = common_name(object.apgcode);
  }
  std::ranges::sort(analysis.places, {}, [](const PlacedObject& object) {
    return std::tie(object.bounds.y, object.bounds.x, object.apgcode);
  });
  return analysis;
}

}  // namespace

AnalysisRun::AnalysisRun(const Pattern& subject, const AnalysisOptions& options,
                         const Control& control)
    : pattern(subject),
      world(subject),
      budget(options.generations),
      memory_bytes(memory_limit(options.memory_bytes)),
      places(options.places ? std::optional(std::vector<PlacedObject>()) : std::nullopt),
      watch_(control),
      latest_{0, static_cast<std::uint64_t>(at_most(subject.population(), INT64_MAX))} {
  growth_.push_back(latest_);
  world.poll = [this] {
    if (interrupted()) {
      throw StopError();
    }
  };
}

bool AnalysisRun::observe(std::int64_t time, std::uint64_t population) {
  latest_ = {time, population};
  if (time >= std::max(2 * growth_.back().time, first_sample_time)) {
    growth_.push_back(latest_);
  }
  const bool explodes =
      !world.grid.is_finite() && population > growth_.front().population + most_growth;
  reason_ = explodes ? "growth" : reason_;
  return explodes;
}

bool AnalysisRun::interrupted() {
  const bool stops = watch_.should_stop([this] {
    return std::min(1.0, static_cast<double>(latest_.time) / (static_cast<double>(budget) + 1));
  });
  reason_ = stops ? "interrupted" : reason_;
  return stops;
}

void AnalysisRun::place_objects(const Cycle& cycle, const World& then, Cell corner,
                                std::int64_t time) {
  if (!places) {
    return;
  }
  // As `local_cells` has it.
  const Bounds frame = world.grid == Topology() ? pattern.bounds().value_or(Bounds{}) : Bounds{};
  for (const Cycle& part : split(cycle, then)) {
    Cells cells;
    part.add_cells(time, corner, cells);
    const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
    places->push_back({.apgcode = apgcode_of(part, then),
                       .bounds = {frame.x + west.x, frame.y + cells.front().y, east.x - west.x + 1,
                                  cells.back().y - cells.front().y + 1}});
  }
}

Analysis AnalysisRun::out_of_memory() {
  reason_ = "memory";
  return unresolved();
}

Analysis AnalysisRun::unresolved() const {
  Analysis analysis{.population = latest_.population, .reason = reason_};
  for (const Sample& sample : growth_) {
    if (sample.time < latest_.time) {
      analysis.growth.push_back({pattern.generation() + sample.time, sample.population});
    }
  }
  analysis.growth.push_back({pattern.generation() + latest_.time, latest_.population});
  return analysis;
}

Analysis AnalysisRun::settled(std::int64_t time, std::uint64_t population,
                              const std::vector<std::string>& codes) const {
  return {.kind = population == 0 ? Analysis::Kind::dies : Analysis::Kind::settles,
          .settles_at = pattern.generation() + time,
          .population = population,
          .objects = object_table(codes)};
}

Analysis AnalysisRun::periodic(const Recurrence& recurrence,
                               const std::vector<std::uint64_t>& populations,
                               const std::optional<Cycle>& cycle) const {
  const bool moves = recurrence.shift != Cell{};
  const Analysis::Kind standing =
      recurrence.period == 1 ? Analysis::Kind::still_life : Analysis::Kind::oscillator;
  std::string code;
  if (is_two_state(world.rule)) {
    code = cycle ? apgcode_of(*cycle, world) : oversized_code(recurrence, populations.front());
  }
  return {
      .kind = moves ? Analysis::Kind::spaceship : standing,
      .period = recurrence.period,
      .dx = recurrence.shift.x,
      .dy = recurrence.shift.y,
      .speed = moves ? speed_name(recurrence.period, recurrence.shift.x, recurrence.shift.y) : "",
      .min_population = std::ranges::min(populations),
      .max_population = std::ranges::max(populations),
      .apgcode = code,
      .name = common_name(code),
      .population = populations.front(),
      .objects = cycle ? object_table(object_codes(*cycle, world)) : std::vector<ObjectCount>()};
}

}  // namespace detail

std::string_view kind_name(Analysis::Kind kind) noexcept {
  constexpr std::array<std::string_view, 6> names{"still-life", "oscillator", "spaceship",
                                                  "settles",    "dies",       "unresolved"};
  return names[static_cast<std::size_t>(kind)];
}

Analysis analyze(const Pattern& pattern, const AnalysisOptions& options, const Control& control) {
  if (options.generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
  const Pattern living = detail::living_part(pattern, options.memory_bytes);
  detail::require_countable(detail::cells_of(living), options.memory_bytes);
  detail::AnalysisRun run(living, options, control);
  if (living.population() == 0 && !detail::traits_of(living.rule()).fills_empty_space) {
    return run.settled(0, 0, {});
  }
  try {
    const bool has_objects = living.topology() == Topology() && detail::is_two_state(living.rule());
    return detail::with_places(has_objects ? analyze_on_plane(run) : analyze_on_grid(run), run);
  } catch (const StopError&) {
    if (!control.stop.stop_requested()) {
      throw;  // From the caller's own callback.
    }
    return run.unresolved();
  }
}

}  // namespace vivace
