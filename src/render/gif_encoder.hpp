#pragma once

#include <cgif.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "format/output.hpp"
#include "render/painter.hpp"

namespace vivace::detail::render {

/// A looping GIF, passed to a sink as its frames arrive.
class GifEncoder {
 public:
  GifEncoder(const PictureSize& size, std::vector<std::uint8_t> palette, int frames_per_second,
             format::ByteSink sink);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  void add(Pixels pixels);
  void finish();

 private:
  static int collect(void* encoder, const std::uint8_t* bytes, std::size_t size) noexcept;
  void pass_on(int result);

  std::vector<std::uint8_t> palette_;
  int frames_per_second_;
  std::int64_t frames_ = 0;
  format::ByteSink sink_;
  /// The sink may throw, so it is never called from within cgif.
  std::string pending_;
  /// Last, because closing it writes to `pending_`.
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

}  // namespace vivace::detail::render
