#include "render/gif_encoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <span>
#include <utility>

namespace vivace::detail::render {
namespace {

constexpr std::size_t most_gif_colors = 256;

// The frames are valid and are written to memory, so only an allocation can have failed.
void require_written(int result) {
  if (result != GIF_OK) {
    throw std::bad_alloc();
  }
}

struct Window {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

// A frame cannot be empty, so where nothing changed this is one pixel.
Window changed_window(const Pixels& before, const Pixels& after) {
  const auto columns = static_cast<int>(after.columns());
  Window window{.left = columns, .top = -1};
  for (int row = 0; std::cmp_less(row, after.rows()); ++row) {
    const std::span old_row = before[row];
    const std::span new_row = after[row];
    if (std::memcmp(old_row.data(), new_row.data(), new_row.size()) != 0) {
      const auto first = std::ranges::mismatch(old_row, new_row).in1 - old_row.begin();
      const auto end =
          old_row.rend() - std::mismatch(old_row.rbegin(), old_row.rend(), new_row.rbegin()).first;
      window = {std::min<int>(window.left, first), window.top < 0 ? row : window.top,
                std::max<int>(window.right, end), row + 1};
    }
  }
  return window.top < 0 ? Window{0, 0, 1, 1} : window;
}

}  // namespace

GifEncoder::GifEncoder(const PictureSize& size, std::vector<std::uint8_t> palette,
                       int frames_per_second, format::ByteSink sink)
    : transparent_(palette.size() / 3 < most_gif_colors ? static_cast<int>(palette.size() / 3)
                                                        : NO_TRANSPARENT_COLOR),
      frames_per_second_(frames_per_second),
      sink_(std::move(sink)) {
  // A GIF's palette has a power of two of colours.
  std::vector<GifColorType> colors(
      std::bit_ceil(std::min(palette.size() / 3 + 1, most_gif_colors)));
  std::memcpy(colors.data(), palette.data(), palette.size());
  const ColorMapObject map{static_cast<int>(colors.size()), std::countr_zero(colors.size()), false,
                           colors.data()};
  gif_.reset(EGifOpen(this, collect, nullptr));
  require_written(gif_ ? GIF_OK : GIF_ERROR);
  EGifSetGifVersion(gif_.get(), true);
  require_written(EGifPutScreenDesc(gif_.get(), static_cast<int>(size.width),
                                    static_cast<int>(size.height), 8, 0, &map));
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data());
  EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data());
  EGifPutExtensionTrailer(gif_.get());
}

void GifEncoder::add(Pixels pixels) {
  // Delays are whole hundredths of a second, so they vary to keep the average true.
  const auto start_of = [&](std::int64_t frame) { return 100 * frame / frames_per_second_; };
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                     static_cast<int>(start_of(frames_ + 1) - start_of(frames_)),
                                     shown_ ? transparent_ : NO_TRANSPARENT_COLOR};
  ++frames_;
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());

  const auto [left, top, right, bottom] =
      shown_ ? changed_window(*shown_, pixels)
             : Window{0, 0, static_cast<int>(pixels.columns()), static_cast<int>(pixels.rows())};
  require_written(
      EGifPutImageDesc(gif_.get(), left, top, right - left, bottom - top, false, nullptr));
  std::vector<GifPixelType> line(right - left);
  for (int row = top; row < bottom; ++row) {
    const std::span now = pixels[row].subspan(left, line.size());
    if (control.TransparentColor == NO_TRANSPARENT_COLOR) {
      std::ranges::copy(now, line.begin());
    } else {
      std::ranges::transform(
          now, (*shown_)[row].subspan(left), line.begin(),
          [clear = static_cast<GifPixelType>(transparent_)](GifPixelType ink, GifPixelType old) {
            return ink == old ? clear : ink;
          });
    }
    require_written(EGifPutLine(gif_.get(), line.data(), right - left));
  }
  shown_ = std::move(pixels);
  pass_on();
}

void GifEncoder::finish() {
  gif_.reset();
  pass_on();
}

int GifEncoder::collect(GifFileType* gif, const GifByteType* bytes, int size) noexcept {
  auto& encoder = *static_cast<GifEncoder*>(gif->UserData);
  try {
    encoder.pending_.append(bytes, bytes + size);
    return size;
  } catch (const std::bad_alloc&) {
    encoder.has_lost_bytes_ = true;  // giflib does not check every write.
    return 0;
  }
}

void GifEncoder::close(GifFileType* gif) noexcept { EGifCloseFile(gif, nullptr); }

void GifEncoder::pass_on() {
  require_written(has_lost_bytes_ ? GIF_ERROR : GIF_OK);
  sink_(pending_);
  pending_.clear();
}

}  // namespace vivace::detail::render
