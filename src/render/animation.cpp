// An animation runs the pattern twice, once to frame it and once to draw it, and so keeps no
// frames.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pattern/bounds.hpp"
#include "pattern/marks.hpp"
#include "render/caption.hpp"
#include "render/gif_encoder.hpp"
#include "render/page_encoder.hpp"
#include "support/atomic_file.hpp"
#include "support/watch.hpp"
#include "vivace/analysis.hpp"

namespace vivace {
namespace detail {
namespace {

constexpr int max_frames = 100'000;
// Browsers slow down a GIF that is any faster.
constexpr int max_frames_per_second = 50;
constexpr int usual_generations = 200;
constexpr int usual_max_steps = 500;
// Longer loops are too long to watch, and every pattern that is not periodic pays for the search.
constexpr int period_search_generations = 2048;

/// The generations to show, counted from the pattern's own.
struct Timeline {
  Integer step = 1;
  Integer last{};
  /// The view moves by (dx, dy) in each period.
  Integer period = 1;
  Integer dx{};
  Integer dy{};

  [[nodiscard]] Integer frames() const { return (last + step - 1) / step + 1; }
};

/// For work that comes before the first frame.
Control without_share(const Control& control) {
  return {control.stop, [&control](double /*done*/) {
            if (control.progress) {
              control.progress(0);
            }
          }};
}

/// The generations in which a spaceship goes round its grid and is back where it began.
std::optional<Integer> lap_time(const Pattern& ship, const Integer& period,
                                const UniverseOptions& options, const Control& control) {
  Universe universe(ship, options);
  for (Integer time = period;
       time <= period_search_generations && universe.advance(period, control); time += period) {
    if (universe.pattern() == ship) {
      return time;
    }
  }
  return std::nullopt;
}

std::optional<Timeline> seamless_loop(const Pattern& pattern, const AnimationOptions& options,
                                      const Control& control) {
  Analysis analysis;
  try {
    analysis = analyze(pattern, {period_search_generations, options.picture.universe.memory_bytes},
                       without_share(control));
  } catch (const LimitError&) {
    return std::nullopt;  // Too large to analyse is not too large to draw.
  }
  if (analysis.kind != Analysis::Kind::still_life && analysis.kind != Analysis::Kind::oscillator &&
      analysis.kind != Analysis::Kind::spaceship) {
    return std::nullopt;
  }
  // The analysis is of the live cells, but the marks are drawn too.
  if (has_marks(pattern.rule()) &&
      evolve(pattern, analysis.period, options.picture.universe) != pattern) {
    return std::nullopt;
  }
  const Integer step = options.every.value_or(1);
  // A view cannot follow a ship over the edge of a grid.
  if ((analysis.dx != 0 && pattern.topology().width() != 0) ||
      (analysis.dy != 0 && pattern.topology().height() != 0)) {
    const auto lap =
        lap_time(pattern, analysis.period, options.picture.universe, without_share(control));
    return lap ? std::optional(Timeline{step, lcm(*lap, step) - step}) : std::nullopt;
  }
  return Timeline{step, lcm(analysis.period, step) - step, analysis.period, analysis.dx,
                  analysis.dy};
}

void require_few_frames(const Integer& frames) {
  if (frames > max_frames) {
    throw LimitError("an animation has at most 100,000 frames; take more generations per frame");
  }
}

Timeline plan(const Pattern& pattern, const AnimationOptions& options, const Control& control) {
  if (options.generations.value_or(0) < 0 || options.every.value_or(1) < 1) {
    throw InputError("an animation runs forwards, by at least 1 generation a frame");
  }
  if (!options.generations) {
    if (const auto loop = seamless_loop(pattern, options, control)) {
      return *loop;
    }
  }
  const Integer last = options.generations.value_or(usual_generations);
  const Timeline timeline{
      options.every.value_or(std::max<Integer>(1, (last + usual_max_steps - 1) / usual_max_steps)),
      last};
  require_few_frames(timeline.frames());
  return timeline;
}

enum class Medium : std::uint8_t { gif, html };

/// Where the frames go, and as what.
struct Reel {
  FileSink sink;
  Medium medium;
};

/// Paints and encodes frames of one size.
class Film {
 public:
  Film(const Layout& layout, const AnimationOptions& options, const Pattern& first,
       const Topology& grid, const Integer& last_generation, const Reel& reel)
      : caption_(options.picture.caption, layout, last_generation, first),
        painter_(options.picture, first.rule()) {
    if (reel.medium == Medium::html) {
      page_.emplace(first, grid, options, reel.sink);
    } else {
      gif_.emplace(PictureSize{layout.across.pixels,
                               layout.down.pixels + static_cast<std::int64_t>(caption_.height())},
                   palette_of(options.picture, first.rule()), options.frames_per_second, reel.sink);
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
  Animation(const Pattern& pattern, const AnimationOptions& options, const Control& control)
      : pattern_(pattern),
        options_(options),
        control_(control),
        watch_(control),
        timeline_(plan(pattern, options, control)) {}

  bool write(const Reel& reel) {
    std::optional<Bounds> live;
    if (!options_.picture.region) {
      live = live_area(pattern_);
      if (!shows_whole_grid(pattern_, live) && !survey(live)) {
        return false;
      }
    }
    return draw(lay_out(pattern_, live, options_.picture), reel);
  }

 private:
  /// Grows `live` to hold the cells of every frame, as the moving view sees them.
  bool survey(std::optional<Bounds>& live) {
    // Drawing runs the same generations again, and encodes too.
    constexpr double share = 0.25;
    return for_each_frame(share, false, [&](const Integer& time, const Pattern& now, const auto&) {
      if (std::optional<Bounds> area = live_area(now)) {
        area->x -= floor_quotient(timeline_.dx * time, timeline_.period);
        area->y -= floor_quotient(timeline_.dy * time, timeline_.period);
        live = united(live.value_or(*area), *area);
      }
    });
  }

  bool draw(const Layout& layout, const Reel& reel) {
    Film film(layout, options_, pattern_, pattern_.topology(),
              pattern_.generation() + timeline_.last, reel);
    const bool is_complete = for_each_frame(
        1, shows_changes(layout, options_.picture),
        [&](const Integer& time, const Pattern& now, const std::optional<Pattern>& next) {
          film.add(scrolled(layout, timeline_.dx * time, timeline_.dy * time, timeline_.period),
                   now, next);
        });
    if (is_complete) {
      film.finish();
    }
    return is_complete;
  }

  /// Calls `visit(time, pattern, next generation if wanted)`, while progress rises to `done_after`.
  bool for_each_frame(double done_after, bool wants_next, const auto& visit) {
    Universe universe(pattern_, options_.picture.universe);
    universe.run_marks();
    const std::int64_t frames = timeline_.frames().get_si();
    const double done_before = done_;
    const auto stops = [&] { return watch_.should_stop([&] { return done_; }); };
    const Control inner{.stop = control_.stop, .progress = [&](double) { stops(); }};
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      const Integer time = std::min<Integer>(frame * timeline_.step, timeline_.last);
      if (stops() ||
          !universe.advance(pattern_.generation() + time - universe.generation(), inner)) {
        return false;
      }
      const Pattern now = universe.pattern();
      if (wants_next && !universe.advance(1, inner)) {
        return false;
      }
      visit(time, now, wants_next ? std::optional(universe.pattern()) : std::nullopt);
      done_ = std::lerp(done_before, done_after, static_cast<double>(frame + 1) / frames);
    }
    return true;
  }

  const Pattern& pattern_;
  const AnimationOptions& options_;
  const Control& control_;
  Watch watch_;
  Timeline timeline_;
  double done_ = 0;
};

bool animate(const Pattern& pattern, const AnimationOptions& options, const Control& control,
             const Reel& reel) {
  try {
    pattern.compute_marks(without_share(control));
  } catch (const StopError&) {
    if (!control.stop.stop_requested()) {
      throw;  // From the caller's own callback.
    }
    return false;
  }
  return Animation(pattern, options, control).write(reel);
}

bool animate(std::span<const Pattern> frames, const AnimationOptions& options,
             const Control& control, const Reel& reel) {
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
  Film film(layout, options, frames.front(),
            grid.kind() == Topology::Kind::plane ? Topology() : grid, frames.back().generation(),
            reel);
  Watch watch(control);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    if (watch.should_stop(
            [&] { return static_cast<double>(index) / static_cast<double>(frames.size()); })) {
      return false;
    }
    const bool has_next = shows_changes(layout, options.picture) && index + 1 < frames.size();
    film.add(layout, frames[index], has_next ? std::optional(frames[index + 1]) : std::nullopt);
  }
  film.finish();
  return true;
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
  return animate(subject, options, control, {sink_into(stream), medium});
}

bool animate_to(const auto& subject, const std::filesystem::path& path,
                const AnimationOptions& options, const Control& control,
                Medium medium = Medium::gif) {
  check_animation(options);
  AtomicFile file(path);
  const bool is_complete = animate(subject, options, control, {sink_into(file), medium});
  if (is_complete) {
    file.commit();
  }
  return is_complete;
}

}  // namespace
}  // namespace detail

bool write_gif(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options,
               const Control& control) {
  return detail::animate_to(pattern, stream, options, control);
}

bool save_gif(const Pattern& pattern, const std::filesystem::path& path,
              const AnimationOptions& options, const Control& control) {
  return detail::animate_to(pattern, path, options, control);
}

bool write_gif(std::span<const Pattern> frames, std::ostream& stream,
               const AnimationOptions& options, const Control& control) {
  return detail::animate_to(frames, stream, options, control);
}

bool save_gif(std::span<const Pattern> frames, const std::filesystem::path& path,
              const AnimationOptions& options, const Control& control) {
  return detail::animate_to(frames, path, options, control);
}

bool write_html(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options,
                const Control& control) {
  return detail::animate_to(pattern, stream, options, control, detail::Medium::html);
}

bool save_html(const Pattern& pattern, const std::filesystem::path& path,
               const AnimationOptions& options, const Control& control) {
  return detail::animate_to(pattern, path, options, control, detail::Medium::html);
}

bool write_html(std::span<const Pattern> frames, std::ostream& stream,
                const AnimationOptions& options, const Control& control) {
  return detail::animate_to(frames, stream, options, control, detail::Medium::html);
}

bool save_html(std::span<const Pattern> frames, const std::filesystem::path& path,
               const AnimationOptions& options, const Control& control) {
  return detail::animate_to(frames, path, options, control, detail::Medium::html);
}

}  // namespace vivace
