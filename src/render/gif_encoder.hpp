#pragma once

#include <gif_lib.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/output.hpp"
#include "render/painter.hpp"

namespace vivace::detail::render {

/// A looping GIF, passed to a sink as its frames arrive. Each frame after the first holds only the
/// rectangle that changed, and there the pixels that did not change are transparent.
class GifEncoder {
 public:
  GifEncoder(const PictureSize& size, std::vector<std::uint8_t> palette, int frames_per_second,
             format::ByteSink sink);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  void add(Pixels pixels);
  void finish();

 private:
  static int collect(GifFileType* gif, const GifByteType* bytes, int size) noexcept;
  static void close(GifFileType* gif) noexcept;
  void pass_on();

  /// The index after the palette's last, or NO_TRANSPARENT_COLOR if the palette is full.
  int transparent_;
  int frames_per_second_;
  std::int64_t frames_ = 0;
  std::optional<Pixels> shown_;
  format::ByteSink sink_;
  /// The sink may throw, so it is never called from within giflib.
  std::string pending_;
  bool has_lost_bytes_ = false;
  /// Last, because closing it writes to `pending_`.
  std::unique_ptr<GifFileType, decltype(&close)> gif_{nullptr, close};
};

}  // namespace vivace::detail::render
