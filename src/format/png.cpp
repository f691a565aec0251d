// A PNG picture of a board. `render/` draws pictures for people; these have a pixel to a cell.
#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <png.h>

#include <limits>

#include "format/two_colors.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

void check_png(int status, const png_image& image) {
  if (status == 0) {
    throw InputError(fmt::format("cannot read the PNG image: {}", printable(image.message)));
  }
}

template <class Sample>
PatternData read_pixels(png_image& image, std::size_t file_bytes, const Context& context) {
  using Pixel = std::array<Sample, 4>;
  const double count = static_cast<double>(image.width) * image.height;
  require_memory(count * (sizeof(Pixel) + 0.125) + static_cast<double>(file_bytes),
                 context.limit_bytes, "the picture");
  TwoColors board(image.width, image.height, std::numeric_limits<Sample>::max(), context);
  PageArray<Pixel> pixels(static_cast<std::size_t>(count));
  check_png(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), image);
  for (const auto& [red, green, blue, opacity] : pixels.span()) {
    board.add({red, green, blue, opacity});
  }
  return std::move(board).finish();
}

Reading read_png(Input& input, const Context& context) {
  const std::string_view bytes = input.look_ahead(Input::max_bytes);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const absl::Cleanup release = [&] { png_image_free(&image); };
  check_png(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), image);
  // Samples of 16 bits stay so, or 0 and 1 would become one colour.
  const bool is_deep = (image.format & PNG_FORMAT_FLAG_LINEAR) != 0;
  image.format = is_deep ? PNG_FORMAT_LINEAR_RGB_ALPHA : PNG_FORMAT_RGBA;
  return {
      (is_deep ? read_pixels<png_uint_16> : read_pixels<png_byte>)(image, bytes.size(), context)};
}

}  // namespace

const Codec png_codec{
    .format = Format::digits,
    .name = "png",
    .extensions = {},
    .holds = Holds::board,
    .is_binary = true,
    .takes_alive = true,
    .recognizes = [](std::string_view head) { return head.starts_with("\x89PNG"); },
    .read = read_png,
    .write = nullptr};

}  // namespace vivace::detail
