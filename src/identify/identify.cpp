// The classifier, and its two views. `analyze` stops after the first stage, in settling.hpp.
// `identify` can also jump ahead, prove that a pattern grows for ever, and work out figures.
#include "vivace/identify.hpp"

#include <array>
#include <utility>

#include "identify/living_part.hpp"
#include "identify/settling.hpp"
#include "identify/watch.hpp"
#include "identify/whole.hpp"
#include "pattern/pattern_data.hpp"
#include "support/integer.hpp"

namespace vivace {
namespace detail::identify {
namespace {

// This is long enough to see a period of 300,000 three times over.
constexpr std::int64_t default_watch = 1'000'000;

// One share of the memory is for the timeline's universe, one is for a second universe or the
// watch, and one is for the snapshots.
constexpr std::size_t memory_shares = 3;

// Calls `classify` on the live cells of the pattern. Returns false if the job is stopped first.
bool with_living_part(const Pattern& pattern, Task& task,
                      absl::FunctionRef<void(const Pattern&)> classify) {
  return task.completes([&] {
    const Pattern living = living_part(pattern, task);
    require_countable(cells_of(living), task.limit_bytes());
    classify(living);
  });
}

Analysis analysis_of(Classification found) {
  Identity& identity = found.identity;
  const bool moves = identity.kind == PatternKind::spaceship;
  return {.kind = identity.kind,
          .period = found.repeats_whole ? identity.period : 0,
          .dx = identity.dx,
          .dy = identity.dy,
          .speed = moves ? speed_name(identity.period, identity.dx, identity.dy) : "",
          .min_population = identity.min_population,
          .max_population = identity.max_population,
          .apgcode = identity.apgcode,
          .name = common_name(identity.apgcode),
          .settles_at = identity.settles_at,
          .population = found.population,
          .objects = std::move(identity.objects),
          .growth = std::move(found.growth),
          .reason = identity.reason,
          .places = std::move(identity.places)};
}

Identity run_stages(Job& job, const IdentifyOptions& options) {
  const Timeline& timeline = job.timeline;
  if (options.period != 0 && !timeline.start.empty()) {
    const auto whole = whole_recurrence(timeline, timeline.start, options.period);
    return whole ? with_figures(job, *whole) : unresolved_identity(Reason::period);
  }
  if (timeline.world.is_two_state_plane() && !timeline.start.empty()) {
    return watch_plane(job, options.generations.value_or(default_watch));
  }
  return by_settling(job, options.generations.value_or(AnalysisOptions().generations));
}

// Fills in the fields that follow from others, and moves the places back by `offset`.
Identity completed(Identity identity, const Move& offset) {
  identity.proved = identity.kind != PatternKind::grows && identity.kind != PatternKind::unresolved;
  identity.name = common_name(identity.apgcode);
  if (identity.dx != 0 || identity.dy != 0) {
    const Integer common = gcd(identity.period, gcd(identity.dx, identity.dy));
    identity.speed =
        speed_name(identity.period / common, identity.dx / common, identity.dy / common);
  }
  if (identity.kind != PatternKind::settles) {
    identity.objects.clear();
  }
  for (PlacedObject& object : identity.places) {
    object.bounds.x += offset.dx;
    object.bounds.y += offset.dy;
  }
  return identity;
}

Identity identity_of(const Pattern& pattern, const IdentifyOptions& options, Task& task) {
  Task share(task, Limits{.memory_bytes = task.limit_bytes() / memory_shares});
  Move center;
  Pattern start = pattern;
  if (const auto bounds = pattern.bounds(); bounds && World(pattern, task).is_two_state_plane()) {
    center = {bounds->x + bounds->width / 2, bounds->y + bounds->height / 2};
    start = pattern.translated(-center.dx, -center.dy, {share.limit_bytes()}, share.control());
  }
  Job job{task, {start, share}, options.places};
  try {
    return completed(run_stages(job, options), center);
  } catch (const LimitError&) {
    if (!job.has_begun) {
      throw;
    }
    return unresolved_identity(Reason::memory);
  }
}

}  // namespace
}  // namespace detail::identify

std::string_view kind_name(PatternKind kind) noexcept {
  constexpr auto names =
      std::to_array<std::string_view>({"still-life", "oscillator", "spaceship", "settles", "dies",
                                       "unresolved", "gun", "puffer", "rake", "grows"});
  return names[static_cast<std::size_t>(kind)];
}

Analysis analyze(const Pattern& pattern, const AnalysisOptions& options, const Control& control) {
  detail::require_forwards(options.generations);
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  detail::identify::Classification found;
  if (!detail::identify::with_living_part(pattern, task, [&](const Pattern& living) {
        found =
            detail::identify::run_until_settled(living, options.generations, options.places, task);
      })) {
    found =
        detail::identify::SettlingRun(pattern, 0, false, task).unresolved(task.reason().value());
  }
  return detail::identify::analysis_of(std::move(found));
}

Identity identify(const Pattern& pattern, const IdentifyOptions& options, const Control& control) {
  detail::require_forwards(options.generations.value_or(0));
  if (options.period < 0) {
    throw InputError("a period cannot be negative");
  }
  detail::Task task(control, {options.threads, options.memory_bytes});
  Identity identity;
  const bool is_done =
      detail::identify::with_living_part(pattern, task, [&](const Pattern& living) {
        identity = detail::identify::identity_of(living, options, task);
      });
  return is_done ? std::move(identity)
                 : detail::identify::unresolved_identity(task.reason().value());
}

}  // namespace vivace
