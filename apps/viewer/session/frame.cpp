#include "session/frame.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "vivace/detail/editor.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::viewer {
namespace {

constexpr int full = 255;

// The lesson writes a digit in each cell, and no screen has room for more digits than this.
constexpr std::size_t most_lesson_cells = std::size_t{1} << 18U;

class FrameWriter {
 public:
  /// Each call must have a larger `index` than the call before.
  void add(std::size_t index, int state, int detail) {
    for (; index - next_ > full; next_ += full + 1) {
      append(full, 0, 0);
    }
    append(index - next_, state, detail);
    next_ = index + 1;
  }

  std::string bytes;

 private:
  void append(std::size_t blanks, int state, int detail) {
    bytes.push_back(static_cast<char>(blanks));
    bytes.push_back(static_cast<char>(state));
    bytes.push_back(static_cast<char>(detail));
  }

  std::size_t next_ = 0;
};

}  // namespace

std::string frame_of(const Pattern& pattern, const Viewport& viewport) {
  const Matrix<float> matrix = densities(pattern, viewport);
  const std::span<const float> shares(matrix.data(), viewport.rows * viewport.columns);
  const bool has_states = pattern.rule().states() > 2;
  const auto states = has_states ? commonest_states(pattern, viewport) : Matrix<std::uint8_t>();
  std::vector<std::uint32_t> live;
  float peak = 0;
  for (std::uint32_t index = 0; index < shares.size(); ++index) {
    if (shares[index] > 0) {
      live.push_back(index);
      peak = std::max(peak, shares[index]);
    }
  }
  FrameWriter frame;
  frame.bytes.reserve(3 * (live.size() + shares.size() / full));
  for (const std::uint32_t index : live) {
    frame.add(index, has_states ? states.data()[index] : 1,
              1 + static_cast<int>(shares[index] / peak * (full - 1)));
  }
  return std::move(frame.bytes);
}

std::string lesson_of(const Pattern& pattern, const Viewport& viewport) {
  using enum Forecast::Fate;
  if (Integer(viewport.columns) * viewport.rows > most_lesson_cells || viewport.zoom_out != 0) {
    throw LimitError("zoom in to see the lesson");
  }
  const Matrix<Forecast> cells =
      forecast(pattern, {viewport.x, viewport.y, viewport.columns, viewport.rows});
  FrameWriter frame;
  for (std::size_t index = 0; index < viewport.rows * viewport.columns; ++index) {
    if (const auto [neighbors, fate] = cells.data()[index]; neighbors > 0 || fate != stays_dead) {
      frame.add(index, fate == stays_dead || fate == born ? 0 : 1,
                neighbors + 16 * static_cast<int>(fate));
    }
  }
  return std::move(frame.bytes);
}

}  // namespace vivace::viewer
