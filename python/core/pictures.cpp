// PNGs, GIFs and web pages.
#include <sstream>

#include "binding.hpp"
#include "vivace/render.hpp"

namespace vivace::python {
namespace {

PictureOptions picture_options(const std::optional<nb::tuple>& region,
                               const std::optional<std::pair<Index, Index>>& size,
                               const std::optional<Index>& cell_pixels, std::string_view theme,
                               bool grid_lines, bool changes, std::string_view caption) {
  if (theme != "dark" && theme != "light") {
    throw InputError("theme must be 'dark' or 'light', not '" + std::string(theme) + "'");
  }
  PictureOptions options{.theme = theme == "dark" ? Theme::dark : Theme::light,
                         .grid_lines = grid_lines,
                         .changes = changes,
                         .caption = std::string(caption)};
  if (region) {
    options.region = to_bounds(*region);
  }
  if (size) {
    options.size = {to_count<std::int64_t>(size->first, "width"),
                    to_count<std::int64_t>(size->second, "height")};
  }
  options.cell_pixels = to_optional_count<std::int64_t>(cell_pixels, "cell_pixels");
  return options;
}

AnimationOptions animation_options(const PictureOptions& picture,
                                   const std::optional<Index>& generations,
                                   const std::optional<Index>& every, const Index& rate) {
  return {.picture = picture,
          .generations = to_optional_integer(generations),
          .every = to_optional_integer(every),
          .frames_per_second = to_count<int>(rate, "frames_per_second")};
}

/// `Subject` is a pattern to run, or a list of frames.
template <class Subject>
void bind_animations(nb::module_& core) {
  core.def("save_gif", [](const Subject& subject, const nb::bytes& name,
                          const AnimationOptions& options, const Duration& time_limit) {
    const auto path = to_path(name);
    LongCall(time_limit, file_is_intact).run_to_end([&](const Control& control) {
      return save_gif(subject, path, options, control);
    });
  });
  core.def("save_html", [](const Subject& subject, const nb::bytes& name,
                           const AnimationOptions& options, const Duration& time_limit) {
    const auto path = to_path(name);
    LongCall(time_limit, file_is_intact).run_to_end([&](const Control& control) {
      return save_html(subject, path, options, control);
    });
  });
  core.def("to_gif",
           [](const Subject& subject, const AnimationOptions& options, const Duration& time_limit) {
             std::ostringstream bytes;
             LongCall(time_limit).run_to_end([&](const Control& control) {
               return write_gif(subject, bytes, options, control);
             });
             return to_bytes(bytes.view());
           });
}

}  // namespace

void bind_pictures(nb::module_& core) {
  nb::class_<PictureOptions>(core, "PictureOptions").def(nb::new_(&picture_options));
  core.def("preview", [](const Pattern& pattern) {
    return to_bytes(LongCall(std::nullopt).run(to_png, pattern, PictureOptions()));
  });
  core.def("to_png",
           [](const Pattern& pattern, const PictureOptions& options, const Duration& time_limit) {
             return to_bytes(LongCall(time_limit).run(to_png, pattern, options));
           });
  core.def("save_png", [](const Pattern& pattern, const nb::bytes& name,
                          const PictureOptions& options, const Duration& time_limit) {
    const auto path = to_path(name);
    LongCall(time_limit, file_is_intact).run([&](const Control& control) {
      save_png(pattern, path, options, control);
      return true;
    });
  });
  nb::class_<AnimationOptions>(core, "AnimationOptions").def(nb::new_(&animation_options));
  bind_animations<Pattern>(core);
  bind_animations<std::vector<Pattern>>(core);
}

}  // namespace vivace::python
