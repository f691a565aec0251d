// A PNG picture of a board: one that Vivace drew, or another with a pixel to a cell.
#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <new>
#include <optional>
#include <string>

#include "format/drawn_cells.hpp"
#include "format/two_colors.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

[[noreturn]] void fail_to_decode(png_structp /*png*/, png_const_charp message) {
  throw InputError(fmt::format("cannot read the PNG image: {}", printable(message)));
}

void feed_png(png_structp png, png_bytep data, std::size_t size) {
  Input& input = *static_cast<Input*>(png_get_io_ptr(png));
  if (input.look_ahead(size).copy(reinterpret_cast<char*>(data), size) < size) {
    png_error(png, "it is truncated");
  }
  input.skip(size);
}

int take_chunk(png_structp png, png_unknown_chunkp chunk) {
  const std::string_view name(reinterpret_cast<const char*>(chunk->name), 4);
  if (name == drawn_cells_chunk) {
    static_cast<std::optional<std::string>*>(png_get_user_chunk_ptr(png))
        ->emplace(chunk->data, chunk->data + chunk->size);
  }
  // A capital first letter marks a chunk that a reader must understand, so it is an error.
  return name[0] >= 'a' ? 1 : -1;
}

// The samples are read without gamma correction, which would turn small values to 0.
PatternData read_pixels(png_structp png, png_infop info, const Context& context) {
  const std::int64_t width = png_get_image_width(png, info);
  const std::int64_t height = png_get_image_height(png, info);
  // libpng keeps two rows of its own, beside the one here.
  require_memory(3.0 * sizeof(TwoColors::Color) * static_cast<double>(width), context.limit_bytes,
                 "a row of the picture");
  TwoColors board(width, height, UINT16_MAX, context);
  png_set_expand_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
  png_set_swap(png);
  png_read_update_info(png, info);
  PageArray<TwoColors::Color> row(width);
  const auto read_pass = [&](Cell first, Cell step) {
    for (std::int64_t y = first.y; y < height && first.x < width; y += step.y) {
      png_read_row(png, reinterpret_cast<png_bytep>(row.data()), nullptr);
      for (std::int64_t x = first.x, index = 0; x < width; x += step.x) {
        board.add(x, y, row[index++]);
      }
    }
  };
  if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE) {
    read_pass({0, 0}, {1, 1});
  } else {
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass({PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)});
    }
  }
  return std::move(board).finish();
}

Reading read_png(Input& input, const Context& context) {
  const auto ignore = [](png_structp /*png*/, png_const_charp /*warning*/) {};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail_to_decode, ignore);
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup destroy = [&] { png_destroy_read_struct(&png, &info, nullptr); };
  if (info == nullptr) {
    throw std::bad_alloc();
  }
  png_set_read_fn(png, &input, feed_png);
  // The memory limit takes the place of libpng's own.
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_chunk_malloc_max(png, std::max(png_get_chunk_malloc_max(png), context.limit_bytes));
  // All but the chunks that make up the pixels go to `take_chunk`.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  std::optional<std::string> drawn_cells;
  png_set_read_user_chunk_fn(png, &drawn_cells, take_chunk);
  png_read_info(png, info);
  if (drawn_cells && (context.alive.empty() || drawn_cells->empty())) {
    return read_drawn_cells(*drawn_cells, context);
  }
  return {.data = read_pixels(png, info, context), .is_board = true};
}

}  // namespace

const Codec png_codec{
    .format = Format::digits,
    .name = "png",
    .extensions = {},
    .holds = Holds::rule_and_grid,
    .is_binary = true,
    .takes_alive = true,
    .recognizes = [](std::string_view head) { return head.starts_with("\x89PNG"); },
    .read = read_png,
    .write = nullptr};

}  // namespace vivace::detail::format
