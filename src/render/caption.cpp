#include "render/caption.hpp"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "render/font.hpp"
#include "support/text.hpp"

namespace vivace::detail::render {
namespace {

// In pixels of the font.
constexpr std::size_t letter_pitch = font::width + 1;
constexpr std::size_t line_pitch = font::height + 2;
constexpr std::size_t caption_margin = 3;

// From this width a picture has room for a dozen letters of double size.
constexpr std::int64_t least_doubled_width = 160;

// The strip has room for the population to grow by this many digits.
constexpr std::size_t spare_digits = 3;

// Fills in the numbers, and replaces characters that the font lacks. Line breaks are kept.
std::string spelled(const std::string& text, const std::string& generation,
                    const std::string& population) {
  std::string symbols;
  for (const char byte : valid_utf8(absl::StrReplaceAll(
           text, {{"{generation}", generation}, {"{population}", population}, {"\t", " "}}))) {
    const auto code = static_cast<unsigned char>(byte);
    if (code == '\n' || (code >= ' ' && code < 0x80)) {
      symbols += byte;
    } else if (code >= 0xc0) {  // The first byte of a character.
      symbols += font::box;
    }
  }
  return symbols;
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t length) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find('\n'), text.size());
    if (end > length) {
      const std::size_t space = text.rfind(' ', length);
      end = space == npos || space == 0 ? length : space;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with(' ') || text.starts_with('\n') ? 1 : 0);
  }
  return lines;
}

// Centred, from row `top` down.
void draw_text(std::string_view text, std::size_t scale, std::size_t top, Pixels& pixels) {
  const std::size_t width = std::min(text.size() * letter_pitch * scale, pixels.columns());
  const std::size_t left = (pixels.columns() - width) / 2;
  for (std::size_t y = 0; y < font::height * scale; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t column = x / scale % letter_pitch;
      if (column < font::width &&
          font::has_ink(text[x / scale / letter_pitch], column, y / scale)) {
        pixels[top + y][left + x] = ink::alive;
      }
    }
  }
}

}  // namespace

Caption::Caption(std::string text, const Layout& layout, const Integer& last_generation,
                 const Pattern& first)
    : text_(std::move(text)),
      scale_(layout.across.pixels >= least_doubled_width ? 2 : 1),
      line_length_(std::max<std::size_t>(1, layout.across.pixels / (letter_pitch * scale_))) {
  constexpr std::size_t most_lines = 100;
  if (!text_.empty()) {
    const std::string most = first.population().get_str() + std::string(spare_digits, '0');
    lines_ = std::min(
        most_lines, wrapped(spelled(text_, last_generation.get_str(), most), line_length_).size());
  }
}

std::size_t Caption::height() const {
  return lines_ == 0 ? 0 : (lines_ * line_pitch + 2 * caption_margin) * scale_;
}

Pixels Caption::added_to(Pixels picture, const Pattern& pattern) const {
  if (lines_ == 0) {
    return picture;
  }
  Pixels pixels(picture.rows() + height(), picture.columns());
  std::fill_n(std::copy_n(picture.data(), picture.rows() * picture.columns(), pixels.data()),
              height() * picture.columns(), ink::border);
  const std::string text =
      spelled(text_, pattern.generation().get_str(), pattern.population().get_str());
  const std::vector<std::string_view> lines = wrapped(text, line_length_);
  for (std::size_t index = 0; index < std::min(lines_, lines.size()); ++index) {
    draw_text(lines[index], scale_,
              picture.rows() + (caption_margin + 1 + index * line_pitch) * scale_, pixels);
  }
  return pixels;
}

}  // namespace vivace::detail::render
