#include "render/gif_encoder.hpp"

#include <new>
#include <utility>

namespace vivace::detail::render {

GifEncoder::GifEncoder(const PictureSize& size, std::vector<std::uint8_t> palette,
                       int frames_per_second, format::ByteSink sink)
    : palette_(std::move(palette)), frames_per_second_(frames_per_second), sink_(std::move(sink)) {
  CGIF_Config config{};
  config.pGlobalPalette = palette_.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size() / 3);
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.numLoops = CGIF_INFINITE_LOOP;
  config.width = static_cast<std::uint16_t>(size.width);
  config.height = static_cast<std::uint16_t>(size.height);
  config.pWriteFn = collect;
  config.pContext = this;
  gif_.reset(cgif_newgif(&config));
  if (!gif_) {
    throw std::bad_alloc();
  }
}

void GifEncoder::add(Pixels pixels) {
  // Delays are whole hundredths of a second, so they vary to keep the average true.
  const auto start_of = [&](std::int64_t frame) { return 100 * frame / frames_per_second_; };
  CGIF_FrameConfig frame{};
  frame.pImageData = pixels.data();
  frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  frame.delay = static_cast<std::uint16_t>(start_of(frames_ + 1) - start_of(frames_));
  ++frames_;
  pass_on(cgif_addframe(gif_.get(), &frame));
}

void GifEncoder::finish() { pass_on(cgif_close(gif_.release())); }

int GifEncoder::collect(void* encoder, const std::uint8_t* bytes, std::size_t size) noexcept {
  try {
    static_cast<GifEncoder*>(encoder)->pending_.append(bytes, bytes + size);
    return 0;
  } catch (const std::bad_alloc&) {
    return -1;
  }
}

void GifEncoder::pass_on(int result) {
  // The frames are valid and are written to memory, so only an allocation can have failed.
  if (result != CGIF_OK) {
    throw std::bad_alloc();
  }
  sink_(pending_);
  pending_.clear();
}

}  // namespace vivace::detail::render
