#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/integer.hpp"

namespace vivace::detail::inline pattern {

/// A rectangle of cells that is read a row at a time. Bit i of word w is column 64 w + i.
class RowSource {
 public:
  RowSource(std::int64_t width, std::int64_t height) : width_(width), height_(height) {}
  virtual ~RowSource() = default;

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t height() const { return height_; }
  [[nodiscard]] std::int64_t row_words() const { return ceil_divide(width_, 64); }

  /// Fills `words` from row `y`, starting at word `first_word`. All the words must be within the
  /// row. Bits past the width are zero.
  void read(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const {
    fill(y, first_word, words);
    if (!words.empty()) {
      words.back() &= low_bits(width_ - 64 * (first_word + std::ssize(words) - 1));
    }
  }

  [[nodiscard]] virtual std::size_t bytes() const = 0;

 protected:
  RowSource(RowSource&&) = default;
  RowSource& operator=(RowSource&&) = default;

 private:
  /// As `read`, but bits past the width may hold anything.
  virtual void fill(std::int64_t y, std::int64_t first_word,
                    std::span<std::uint64_t> words) const = 0;

  std::int64_t width_;
  std::int64_t height_;
};

}  // namespace vivace::detail::inline pattern
