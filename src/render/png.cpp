#include <absl/cleanup/cleanup.h>
#include <png.h>

#include <new>

#include "format/drawn_cells.hpp"
#include "render/caption.hpp"
#include "render/png_encoder.hpp"
#include "support/atomic_file.hpp"

namespace vivace {
namespace {

// The picture is valid, which leaves one way to fail.
[[noreturn]] void fail_to_encode(png_structp /*png*/, png_const_charp /*message*/) {
  throw std::bad_alloc();
}

}  // namespace

std::string detail::render::encode_png(const Pixels& pixels,
                                       const std::vector<std::uint8_t>& palette, Task& task,
                                       const std::optional<std::string>& drawn_cells) {
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail_to_encode, nullptr);
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup destroy = [&] { png_destroy_write_struct(&png, &info); };
  if (info == nullptr) {
    throw std::bad_alloc();
  }
  std::string bytes;
  const auto append = [](png_structp self, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(data), size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp /*self*/) {});
  png_set_IHDR(png, info, static_cast<png_uint_32>(pixels.columns()),
               static_cast<png_uint_32>(pixels.rows()), 8, PNG_COLOR_TYPE_PALETTE,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(palette.data()),
               static_cast<int>(palette.size() / 3));
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(png, info);
  if (drawn_cells) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>(format::drawn_cells_chunk.data()),
                    reinterpret_cast<png_const_bytep>(drawn_cells->data()), drawn_cells->size());
  }
  for (std::size_t row = 0; row < pixels.rows(); ++row) {
    task.poll();
    png_write_row(png, pixels[row].data());
  }
  png_write_end(png, info);
  return bytes;
}

std::string to_png(const Pattern& pattern, const PictureOptions& options, const Control& control) {
  detail::render::check_options(options);
  detail::Task task(control);
  pattern.compute_marks(task.control());
  const detail::render::Layout layout = detail::render::lay_out(
      pattern, options.region ? std::nullopt : detail::render::live_area(pattern), options);
  std::optional<Pattern> next;
  if (detail::render::shows_changes(layout, options)) {
    next = evolve(pattern, 1, options.universe, task.control());
  }
  const Viewport& view = layout.viewport;
  const std::string drawn_cells =
      view.zoom_out > 0
          ? ""
          : detail::format::pack_drawn_cells(pattern, {view.x, view.y, view.columns, view.rows},
                                             options.region.has_value());
  const detail::render::Caption caption(options.caption, layout, pattern.generation(), pattern);
  return detail::render::encode_png(
      caption.added_to(
          detail::render::Painter(options, pattern.rule(), task).paint(layout, pattern, next),
          pattern),
      detail::render::palette_of(options, pattern.rule()), task, drawn_cells);
}

void save_png(const Pattern& pattern, const std::filesystem::path& path,
              const PictureOptions& options, const Control& control) {
  const std::string bytes = to_png(pattern, options, control);
  detail::AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace vivace
