#include "vivace/render.hpp"

#include <fmt/format.h>

#include <iostream>
#include <optional>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

constexpr Option picture_file_option{
    "--output", "FILE", "Write this .png, .gif or .html file, or standard output for -.", "-o"};
constexpr Option picture_format_option{"--format", "F",
                                       "Write png, gif or html (default: by the extension)."};
constexpr Option region_option{"--region", "X,Y,W,H",
                               "Show these cells (default: all that are alive)."};
constexpr Option size_option{"--size", "WxH",
                             "Make the picture this many pixels (default: to fit, up to 800x800)."};
constexpr Option cell_option{"--cell", "PIXELS", "Make each cell this wide (default: to fit)."};
constexpr Option theme_option{"--theme", "T", "Use the dark or the light theme (default: dark)."};
constexpr Option no_lines_option{"--no-grid-lines", "", "Draw no lines between cells."};
constexpr Option changes_option{"--changes", "", "Colour cells as born, surviving or dying."};
constexpr Option caption_option{
    "--caption", "TEXT", "Write this text below. It may hold {generation} and {population}."};
constexpr Option from_option{"--from", "N", "Start an animation at generation N."};
constexpr Option every_option{
    "--every", "N", "Advance N generations a frame (default: 1, or more to keep to 500 frames)."};
constexpr Option speed_option{"--fps", "N", "Show N frames a second, up to 50 (default: 10)."};

constexpr std::int64_t max_side_pixels = 8192;

Theme parse_theme(std::string_view text) {
  if (text != "dark" && text != "light") {
    throw InputError("the themes are dark and light");
  }
  return text == "dark" ? Theme::dark : Theme::light;
}

// The library checks this too, but only after what may be a long run.
PictureSize parse_size(std::string_view text) {
  const auto [width, height] = parse_dimensions(text);
  if (width > max_side_pixels || height > max_side_pixels) {
    throw InputError(fmt::format("a picture is at most {} pixels a side", max_side_pixels));
  }
  return {width, height};
}

std::int64_t parse_cell(std::string_view text) {
  return static_cast<std::int64_t>(parse_count_between(text, 1, max_side_pixels));
}

int parse_speed(std::string_view text) {
  return static_cast<int>(parse_count_between(text, 1, 50));
}

AnimationOptions options_from(const Arguments& arguments) {
  AnimationOptions options{
      .picture = {.region = arguments.parsed(region_option, parse_region),
                  .size = arguments.parsed(size_option, parse_size),
                  .cell_pixels = arguments.parsed(cell_option, parse_cell),
                  .theme = arguments.parsed(theme_option, parse_theme).value_or(Theme::dark),
                  .grid_lines = !arguments.has(no_lines_option),
                  .changes = arguments.has(changes_option),
                  .universe = universe_options_from(arguments),
                  .caption = arguments.text(caption_option).value_or("")},
      .every = arguments.parsed(every_option, parse_positive_count)};
  options.frames_per_second =
      arguments.parsed(speed_option, parse_speed).value_or(options.frames_per_second);
  return options;
}

struct Target {
  std::string path;
  std::string format;

  [[nodiscard]] bool is_animated() const { return format != "png"; }
};

Target target_from(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text(picture_file_option);
  if (!path) {
    throw UsageError("say where the picture goes, with -o FILE.png, FILE.gif or FILE.html");
  }
  const std::string format =
      lower_case(arguments.text(picture_format_option).value_or(extension_of(*path)));
  if (format != "png" && format != "gif" && format != "html") {
    throw UsageError(
        "a picture is png, gif or html: end the -o file so, or say which with --format");
  }
  for (const Option& option : {from_option, every_option, speed_option}) {
    if (format == "png" && arguments.has(option)) {
      throw UsageError(fmt::format("{} is for a GIF or a page, not a PNG", option.name));
    }
  }
  if (*path != "-") {
    check_writable(*path);
  } else if (terminal_size(Stream::output)) {
    throw UsageError("standard output is a terminal, which cannot show a picture file");
  }
  return {*path, format};
}

void draw_still(const Pattern& pattern, const std::string& path, const PictureOptions& options,
                const Control& control) {
  if (path == "-") {
    print(Stream::output, to_png(pattern, options, control));
  } else {
    save_png(pattern, path, options, control);
  }
}

bool animate(const Pattern& pattern, const Target& target, const AnimationOptions& options,
             const Control& control) {
  const std::string& path = target.path;
  if (target.format == "html") {
    return path == "-" ? write_html(pattern, std::cout, options, control)
                       : save_html(pattern, path, options, control);
  }
  return path == "-" ? write_gif(pattern, std::cout, options, control)
                     : save_gif(pattern, path, options, control);
}

int render(const Arguments& arguments) {
  Job job(arguments);
  AnimationOptions options = options_from(arguments);
  const std::optional<Goal> goal = Goal::from(arguments);
  const std::optional<Integer> from = arguments.parsed(from_option, parse_count);
  const Input input(arguments, Input::Default::none);
  const Target target = target_from(arguments);

  const Pattern start = input.load(job.reading_control()).pattern;
  Integer first = from.value_or(start.generation());
  if (first < start.generation()) {
    throw InputError(fmt::format("--from {}: the input is already at generation {}",
                                 first.get_str(), start.generation().get_str()));
  }
  if (goal && from && goal->ends_before(*from)) {
    throw UsageError("--until is before --from");
  }
  if (goal && target.is_animated()) {
    options.generations = goal->last_generation(first) - first;
  } else if (goal) {
    first = goal->last_generation(first);
  }

  // A picture of some other generation would mislead, so a run that stops early draws nothing.
  Universe universe(start, options.picture.universe);
  universe.run_marks();
  const RunResult result = run_to(first, std::move(universe), job);
  if (result.status != RunStatus::done) {
    return report_ending(result);
  }
  if (!target.is_animated()) {
    draw_still(result.pattern, target.path, options.picture, job.control());
    return exit_status::done;
  }
  if (job.with_progress({}, [&](const Control& control) {
        return animate(result.pattern, target, options, control);
      })) {
    return exit_status::done;
  }
  print_message(
      fmt::format("{} before the animation was complete", reason_text(job.why_stopped())));
  return exit_status::limit_reached;
}

}  // namespace

Command render_command() {
  return {
      .name = "render",
      .summary = "Draw a generation as a PNG, or a span of them as a GIF or a web page.",
      .examples = R"(  vivace render acorn -g 1000 -o acorn.png
  vivace render pulsar --changes -o pulsar.gif
  vivace render r-pentomino -g 1103 --every 2 --fps 25 -o r.gif
  vivace render gosper-gun -g 300 -o gun.html
  vivace render gosper-gun -g 2^40 --region -2,-2,80,50 --theme light -o gun.png

With no -g, a periodic pattern's GIF is one seamless period.)",
      .options = join({Input::options(),
                       Goal::options(),
                       {picture_file_option, picture_format_option, region_option, size_option,
                        cell_option, theme_option, no_lines_option, changes_option, caption_option,
                        from_option, every_option, speed_option, time_limit_option},
                       engine_options()}),
      .run = render};
}

}  // namespace vivace::cli
