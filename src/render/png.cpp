#include <png.h>

#include <new>

#include "render/caption.hpp"
#include "render/painter.hpp"
#include "support/atomic_file.hpp"

namespace vivace {
namespace {

std::string encode(const detail::Pixels& pixels, const std::vector<std::uint8_t>& palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(pixels.columns());
  image.height = static_cast<png_uint_32>(pixels.rows());
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(palette.size() / 3);
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  // The picture is valid and the buffer large enough, which leaves one way to fail.
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) ==
      0) {
    throw std::bad_alloc();
  }
  return bytes.substr(0, size);
}

}  // namespace

std::string to_png(const Pattern& pattern, const PictureOptions& options) {
  detail::check_options(options);
  const detail::Layout layout =
      detail::lay_out(pattern, options.region ? std::nullopt : detail::live_area(pattern), options);
  std::optional<Pattern> next;
  if (detail::shows_changes(layout, options)) {
    Universe universe(pattern, options.universe);
    universe.advance();
    next = universe.pattern();
  }
  const detail::Caption caption(options.caption, layout, pattern.generation(), pattern);
  return encode(caption.added_to(detail::Painter().paint(layout, pattern, next), pattern),
                detail::palette_of(options.theme));
}

void save_png(const Pattern& pattern, const std::filesystem::path& path,
              const PictureOptions& options) {
  const std::string bytes = to_png(pattern, options);
  detail::AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace vivace
