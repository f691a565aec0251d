// An animation runs the pattern twice, once to frame it and once to draw it, and so keeps no
// frames.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "pattern/bounds.hpp"
#include "pattern/marks.hpp"
#include "render/caption.hpp"
#include "render/gif_encoder.hpp"
#include "render/page_encoder.hpp"
#include "support/atomic_file.hpp"
#include "support/task.hpp"
#include "vivace/analysis.hpp"

namespace vivace {
namespace detail::render {
namespace {

constexpr int max_frames = 100'000;
// Browsers slow down a GIF that is any faster.
constexpr int max_frames_per_second = 50;
constexpr int usual_generations = 200;
constexpr int usual_max_steps = 500;
// Longer loops are too long to watch, and every pattern that is not periodic pays for the search.
constexpr int period_search_generations = 2048;

/// The generations to show, counted from the pattern's own.
struct Schedule {
  Integer step = 1;
  Integer last{};
  /// The view moves by (dx, dy) in each period.
  Integer period = 1;
  Integer dx{};
  Integer dy{};

  [[nodiscard]] Integer frames() const { return (last + step - 1) / step + 1; }
};

void advance(Universe& universe, const Integer& generations, Task& task) {
  task.poll();
  if (const Control control = task.control(); !universe.advance(generations, control)) {
    throw StopError(control.why_stopped());
  }
}

/// The generations in which a spaceship goes round its grid and is back where it began.
std::optional<Integer> lap_time(const Pattern& ship, const Integer& period,
                                const UniverseOptions& options, Task& task) {
  Universe universe(ship, options);
  for (Integer time = period; time <= period_search_generations; time += period) {
    advance(universe, period, task);
    if (universe.pattern() == ship) {
      return time;
    }
  }
  return std::nullopt;
}

std::optional<Schedule> seamless_loop(const Pattern& pattern, const AnimationOptions& options,
                                      Task& task) {
  Analysis analysis;
  try {
    analysis = analyze(pattern, {period_search_generations, options.picture.universe.memory_bytes},
                       task.control());
  } catch (const LimitError&) {
    return std::nullopt;  // Too large to analyse is not too large to draw.
  }
  if (analysis.kind != PatternKind::still_life && analysis.kind != PatternKind::oscillator &&
      analysis.kind != PatternKind::spaceship) {
    return std::nullopt;
  }
  // The analysis is of the live cells, but the marks are drawn too.
  if (has_marks(pattern.rule()) &&
      evolve(pattern, analysis.period, options.picture.universe, task.control()) != pattern) {
    return std::nullopt;
  }
  const Integer step = options.every.value_or(1);
  // A view cannot follow a ship over the edge of a grid.
  if ((analysis.dx != 0 && pattern.topology().width() != 0) ||
      (analysis.dy != 0 && pattern.topology().height() != 0)) {
    const auto lap = lap_time(pattern, analysis.period, options.picture.universe, task);
    return lap ? std::optional(Schedule{step, lcm(*lap, step) - step}) : std::nullopt;
  }
  return Schedule{step, lcm(analysis.period, step) - step, analysis.period, analysis.dx,
                  analysis.dy};
}

void require_few_frames(const Integer& frames) {
  if (frames > max_frames) {
    throw LimitError("an animation has at most 100,000 frames; take more generations per frame");
  }
}

Schedule plan(const Pattern& pattern, const AnimationOptions& options, Task& task) {
  if (options.generations.value_or(0) < 0 || options.every.value_or(1) < 1) {
    throw InputError("an animation runs forwards, by at least 1 generation a frame");
  }
  if (!options.generations) {
    if (const auto loop = seamless_loop(pattern, options, task)) {
      return *loop;
    }
  }
  const Integer last = options.generations.value_or(usual_generations);
  const Schedule schedule{
      options.every.value_or(std::max<Integer>(1, (last + usual_max_steps - 1) / usual_max_steps)),
      last};
  require_few_frames(schedule.frames());
  return schedule;
}

enum class Medium : std::uint8_t { gif, html };

/// Where the frames go, and as what.
struct Destination {
  format::ByteSink sink;
  Medium medium;
};

/// Paints and encodes frames of one size.
class FrameWriter {
 public:
  FrameWriter(const Layout& layout, const AnimationOptions& options, const Pattern& first,
              const Topology& grid, const Integer& last_generation, const Destination& destination,
              Task& task)
      : caption_(options.picture.caption, layout, last_generation, first),
        painter_(options.picture, first.rule(), task) {
    if (destination.medium == Medium::html) {
      page_.emplace(first, grid, options, destination.sink, task);
    } else {
      gif_.emplace(PictureSize{layout.across.pixels,
                               layout.down.pixels + static_cast<std::int64_t>(caption_.height())},
                   palette_of(options.picture, first.rule()), options.frames_per_second,
                   destination.sink);
    }
  }

  void add(const Layout& layout, const Pattern& now, const std::optional<Pattern>& next) {
    Pixels pixels = caption_.added_to(painter_.paint(layout, now, next), now);
    gif_ ? gif_->add(std::move(pixels)) : page_->add(pixels, now);
  }

  void finish() { gif_ ? gif_->finish() : page_->finish(); }

 private:
  Caption caption_;
  Painter painter_;
  // One or the other.
  std::optional<GifEncoder> gif_;
  std::optional<PageEncoder> page_;
};

class Animation {
 public:
  Animation(const Pattern& pattern, const AnimationOptions& options, Task& task)
      : pattern_(pattern),
        options_(options),
        task_(task),
        schedule_(plan(pattern, options, task)) {}

  void write(const Destination& destination) {
    std::optional<Bounds> live;
    if (!options_.picture.region) {
      live = live_area(pattern_);
      if (!shows_whole_grid(pattern_, live)) {
        measure(live);
      }
    }
    draw(lay_out(pattern_, live, options_.picture), destination);
  }

 private:
  /// Grows `live` to hold the cells of every frame, as the moving view sees them.
  void measure(std::optional<Bounds>& live) {
    // Drawing runs the same generations again, and encodes too.
    constexpr double share = 0.25;
    for_each_frame(share, false, [&](const Integer& time, const Pattern& now, const auto&) {
      if (std::optional<Bounds> area = live_area(now)) {
        area->x -= floor_quotient(schedule_.dx * time, schedule_.period);
        area->y -= floor_quotient(schedule_.dy * time, schedule_.period);
        live = united(live.value_or(*area), *area);
      }
    });
  }

  void draw(const Layout& layout, const Destination& destination) {
    FrameWriter writer(layout, options_, pattern_, pattern_.topology(),
                       pattern_.generation() + schedule_.last, destination, task_);
    for_each_frame(
        1, shows_changes(layout, options_.picture),
        [&](const Integer& time, const Pattern& now, const std::optional<Pattern>& next) {
          writer.add(scrolled(layout, schedule_.dx * time, schedule_.dy * time, schedule_.period),
                     now, next);
        });
    writer.finish();
  }

  /// Calls `visit(time, pattern, next generation if wanted)`, while progress rises to `done_after`.
  void for_each_frame(double done_after, bool wants_next, const auto& visit) {
    Universe universe(pattern_, options_.picture.universe);
    universe.run_marks(task_.control());
    const std::int64_t frames = to_int64(schedule_.frames());
    const double done_before = std::exchange(done_, done_after);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      const Integer time = std::min<Integer>(frame * schedule_.step, schedule_.last);
      advance(universe, pattern_.generation() + time - universe.generation(), task_);
      const Pattern now = universe.pattern();
      if (wants_next) {
        advance(universe, 1, task_);
      }
      visit(time, now, wants_next ? std::optional(universe.pattern()) : std::nullopt);
      task_.set_share_done(
          std::lerp(done_before, done_after, static_cast<double>(frame + 1) / frames));
    }
  }

  const Pattern& pattern_;
  const AnimationOptions& options_;
  Task& task_;
  Schedule schedule_;
  double done_ = 0;
};

void animate(const Pattern& pattern, const AnimationOptions& options, Task& task,
             const Destination& destination) {
  pattern.compute_marks(task.control());
  Animation(pattern, options, task).write(destination);
}

void animate(std::span<const Pattern> frames, const AnimationOptions& options, Task& task,
             const Destination& destination) {
  if (frames.empty()) {
    throw InputError("an animation needs at least one frame");
  }
  require_few_frames(frames.size());
  std::optional<Bounds> live;
  for (const Pattern& frame : frames) {
    if (const std::optional<Bounds> area = live_area(frame)) {
      live = united(live.value_or(*area), *area);
    }
  }
  const Layout layout = lay_out(frames.front(), live, options.picture);
  // The frames of a trajectory have dead edges, whichever they were computed with.
  const Topology& grid = frames.front().topology();
  FrameWriter writer(layout, options, frames.front(),
                     grid.kind() == Topology::Kind::plane ? Topology() : grid,
                     frames.back().generation(), destination, task);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    task.set_share_done(static_cast<double>(index) / static_cast<double>(frames.size()));
    task.poll();
    const bool has_next = shows_changes(layout, options.picture) && index + 1 < frames.size();
    writer.add(layout, frames[index], has_next ? std::optional(frames[index + 1]) : std::nullopt);
  }
  writer.finish();
}

void check_animation(const AnimationOptions& options) {
  check_options(options.picture);
  if (options.frames_per_second < 1 || options.frames_per_second > max_frames_per_second) {
    throw InputError(
        fmt::format("an animation has from 1 to {} frames a second", max_frames_per_second));
  }
}

bool animate_to(const auto& subject, std::ostream& stream, const AnimationOptions& options,
                const Control& control, Medium medium = Medium::gif) {
  check_animation(options);
  Task task(control);
  return task.completes(
      [&] { animate(subject, options, task, {format::sink_into(stream), medium}); });
}

bool animate_to(const auto& subject, const std::filesystem::path& path,
                const AnimationOptions& options, const Control& control,
                Medium medium = Medium::gif) {
  check_animation(options);
  Task task(control);
  return task.completes([&] {
    AtomicFile file(path);
    animate(subject, options, task, {format::sink_into(file), medium});
    file.commit();
  });
}

}  // namespace
}  // namespace detail::render

bool write_gif(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options,
               const Control& control) {
  return detail::render::animate_to(pattern, stream, options, control);
}

bool save_gif(const Pattern& pattern, const std::filesystem::path& path,
              const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(pattern, path, options, control);
}

bool write_gif(std::span<const Pattern> frames, std::ostream& stream,
               const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(frames, stream, options, control);
}

bool save_gif(std::span<const Pattern> frames, const std::filesystem::path& path,
              const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(frames, path, options, control);
}

bool write_html(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options,
                const Control& control) {
  return detail::render::animate_to(pattern, stream, options, control,
                                    detail::render::Medium::html);
}

bool save_html(const Pattern& pattern, const std::filesystem::path& path,
               const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(pattern, path, options, control, detail::render::Medium::html);
}

bool write_html(std::span<const Pattern> frames, std::ostream& stream,
                const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(frames, stream, options, control, detail::render::Medium::html);
}

bool save_html(std::span<const Pattern> frames, const std::filesystem::path& path,
               const AnimationOptions& options, const Control& control) {
  return detail::render::animate_to(frames, path, options, control, detail::render::Medium::html);
}

}  // namespace vivace
