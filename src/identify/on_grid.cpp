// Settling on a bounded grid, or under a rule that is not a two-state 3 x 3 one. Here the pattern
// has settled only when it repeats as a whole.
#include <absl/container/flat_hash_map.h>

#include <utility>

#include "identify/settling.hpp"
#include "objects/evolver.hpp"
#include "objects/timeline.hpp"
#include "rule/family.hpp"

namespace vivace::detail::identify {
namespace {

// An apgcode names an object on the infinite plane. An object that needs the grid's edges is named
// by its kind alone.
CanonicalForm form_on_plane(const Object& object, const World& world) {
  CanonicalForm form = canonical_form(object, world);
  if (form.cells.empty()) {
    return form;
  }
  const World plane(Pattern().with_rule(world.rule), world.task);
  const std::optional<Object> alone =
      Evolver(plane, world.task.limit_bytes() / 2).find_object(form.cells, object.period());
  if (alone && canonical_form(*alone, plane).apgcode == form.apgcode) {
    return form;
  }
  return {"zz_GRID_" + kind_code({object.period(), object.shift}, object.phases.front().size()),
          {}};
}

std::vector<Part> parts_on_grid(const Object& whole, const World& world) {
  std::vector<Part> parts = split(whole, world);
  absl::flat_hash_map<std::string, std::string> checked;
  for (Part& part : parts) {
    const auto [entry, is_new] = checked.try_emplace(part.apgcode);
    if (is_new) {
      entry->second = form_on_plane(part.object, world).apgcode;
    }
    part.apgcode = entry->second;
  }
  return parts;
}

// Moves a timeline on from its start to the first generation that is back after `period`.
void run_into_cycle(Timeline& timeline, std::int64_t period) {
  Timeline ahead(timeline.start, timeline.world.task);
  for (ahead.advance(period); !shift_between(timeline.now(), ahead.now(), timeline.world.task);
       ahead.advance(1)) {
    timeline.advance(1);
  }
}

}  // namespace

Classification SettlingRun::on_grid() {
  // There are two timelines at once, and snapshots of each.
  Task share(world.task, Limits{.memory_bytes = world.task.limit_bytes() / 4});
  std::optional<Timeline> timeline(std::in_place, pattern, share);
  const std::optional<Recurrence> recurrence = timeline->run_to_repeat(
      budget_, [&](const Integer& count) { return observe(timeline->time(), to_uint64(count)); });
  if (!recurrence) {
    return unresolved(reason_);
  }
  run_into_cycle(timeline.emplace(pattern, share), recurrence->period);
  const std::int64_t lifespan = timeline->time();
  const World then(timeline->now(), world.task);

  std::vector<std::uint64_t> populations;
  Object whole{{}, recurrence->shift};
  bool has_objects = is_two_state(world.rule) && !traits_of(world.rule).fills_empty_space;
  double held = 0;
  for (; timeline->time() < lifespan + recurrence->period; timeline->advance(1)) {
    held += static_cast<double>(populations.emplace_back(to_uint64(timeline->population())));
    has_objects = has_objects && held > 0 && held <= max_object_cells;
    if (has_objects) {
      whole.phases.push_back(timeline->now().cells());
    }
  }
  if (has_objects) {
    objects_.add(parts_on_grid(whole, then), {});
  }
  if (lifespan == 0) {
    return periodic(*recurrence, populations,
                    has_objects ? std::optional(form_on_plane(with_least_period(whole, then), then))
                                : std::nullopt);
  }
  Classification result = settled(lifespan, populations.front());
  result.identity.kind = held == 0 ? PatternKind::dies : PatternKind::settles;
  result.identity.period = held == 0 ? 0 : recurrence->period;
  result.repeats_whole = true;
  return result;
}

}  // namespace vivace::detail::identify
