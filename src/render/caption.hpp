#pragma once

#include <cstddef>
#include <string>

#include "render/painter.hpp"

namespace vivace::detail::render {

/// A strip of text below a picture. It has one height in all the frames of an animation.
class Caption {
 public:
  /// `last_generation` is the largest that it will show.
  Caption(std::string text, const Layout& layout, const Integer& last_generation,
          const Pattern& first);

  /// 0 without text.
  [[nodiscard]] std::size_t height() const;

  [[nodiscard]] Pixels added_to(Pixels picture, const Pattern& pattern) const;

 private:
  std::string text_;
  std::size_t scale_;
  std::size_t line_length_;
  std::size_t lines_ = 0;
};

}  // namespace vivace::detail::render
