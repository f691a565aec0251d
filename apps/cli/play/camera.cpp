#include "play/camera.hpp"

#include <algorithm>

namespace vivace::cli::play {
namespace {

/// `value` times 2^exponent, rounded down.
Integer scaled(const Integer& value, int exponent) {
  if (exponent < 0) {
    return value >> static_cast<mp_bitcnt_t>(-exponent);
  }
  return value << static_cast<mp_bitcnt_t>(exponent);
}

/// Rounds down to a whole character, so that panning moves glyphs without changing them.
Integer snapped(const Integer& value, int exponent) {
  return scaled(scaled(value, -exponent), exponent);
}

}  // namespace

void Camera::fit(const Bounds& area, int nearest) {
  center_ = {area.x + area.width / 2, area.y + area.height / 2};
  scale_ = nearest;
  while (scale_ < scale::farthest && !shows(area)) {
    ++scale_;
  }
}

void Camera::zoom_to(int new_scale, Place anchor) {
  const Place from_middle{anchor.column - middle().column, anchor.row - middle().row};
  pan(from_middle.column, from_middle.row);
  scale_ = std::clamp(new_scale, scale::big, scale::farthest);
  shift(-scaled(from_middle.column, scale_), -scaled(from_middle.row, scale_ + 1));
}

void Camera::shift(const Integer& east, const Integer& south) {
  center_.x += east;
  center_.y += south;
}

void Camera::pan(int columns, int rows) {
  shift(scaled(columns, scale_), scaled(rows, scale_ + 1));
}

void Camera::reveal(const Point& cell) {
  const auto excess = [](const Integer& place, const Integer& first, const Integer& end) {
    return place < first ? Integer(place - first) : std::max<Integer>(place - end + 1, 0);
  };
  const Point first = cell_at({});
  const Point end = cell_at({size_.columns, size_.rows});
  shift(excess(cell.x, first.x, end.x), excess(cell.y, first.y, end.y));
}

Point Camera::cell_at(Place place) const {
  // Rows are counted from y = 1, where the squares of a Viewport begin.
  return {
      snapped(center_.x, scale_) - scaled(middle().column, scale_) + scaled(place.column, scale_),
      snapped(center_.y - 1, scale_ + 1) + 1 - scaled(middle().row, scale_ + 1) +
          scaled(place.row, scale_ + 1)};
}

bool Camera::shows(const Bounds& area) const {
  const Point first = cell_at({});
  const Point end = cell_at({size_.columns, size_.rows});
  return first.x <= area.x && first.y <= area.y && area.x + area.width <= end.x &&
         area.y + area.height <= end.y;
}

Viewport Camera::viewport() const {
  const int glyph_scale = std::min(scale_, scale::braille);
  const auto samples = [](int characters, int exponent) {
    return to_uint64(-scaled(-characters, exponent));
  };
  const Point first = cell_at({});
  return {.x = first.x,
          .y = first.y,
          .columns = samples(size_.columns, glyph_scale),
          .rows = samples(size_.rows, glyph_scale + 1),
          .zoom_out = scale_ - glyph_scale};
}

bool operator==(const Camera& left, const Camera& right) {
  return left.size_.columns == right.size_.columns && left.size_.rows == right.size_.rows &&
         left.center_ == right.center_ && left.scale_ == right.scale_;
}

}  // namespace vivace::cli::play
