// A PNG picture of a board. `render/` draws pictures for people; these have a pixel to a cell.
#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <png.h>

#include <vector>

#include "format/two_colors.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

Reading read_png(Input& input, const Context& context) {
  const std::string_view bytes = input.look_ahead(Input::max_bytes);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const absl::Cleanup release = [&] { png_image_free(&image); };
  const auto check = [&](int status) {
    if (status == 0) {
      throw InputError(fmt::format("the PNG image is damaged: {}", printable(image.message)));
    }
  };
  check(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  image.format = PNG_FORMAT_RGBA;
  using Pixel = std::array<png_byte, 4>;
  const double count = static_cast<double>(image.width) * image.height;
  require_memory(count * (sizeof(Pixel) + 0.125) + static_cast<double>(bytes.size()),
                 context.limit_bytes, "the picture");
  TwoColors board(image.width, image.height, 255, context);
  PageArray<Pixel> pixels(static_cast<std::size_t>(count));
  check(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  for (const auto& [red, green, blue, opacity] : pixels.span()) {
    board.add({red, green, blue, opacity});
  }
  return {std::move(board).finish()};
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
