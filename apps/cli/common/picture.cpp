#include "common/picture.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace vivace::cli {
namespace {

using Cells = Matrix<std::uint8_t>;
using Lines = std::vector<std::string>;

/// A character is about twice as tall as it is wide, so two of them make a square cell.
Lines large_cells(const Cells& cells) {
  Lines lines(cells.rows());
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (const std::uint8_t cell : cells[row]) {
      lines[row] += cell != 0 ? "██" : "  ";
    }
  }
  return lines;
}

/// Two cells to a character, one above the other.
Lines small_cells(const Cells& cells) {
  constexpr std::array<std::string_view, 4> glyphs{" ", "▀", "▄", "█"};
  Lines lines((cells.rows() + 1) / 2);
  for (std::size_t row = 0; row < cells.rows(); row += 2) {
    for (std::size_t column = 0; column < cells.columns(); ++column) {
      const bool has_lower = row + 1 < cells.rows() && cells[row + 1][column] != 0;
      lines[row / 2] += glyphs[(cells[row][column] != 0 ? 1 : 0) + (has_lower ? 2 : 0)];
    }
  }
  return lines;
}

std::string boxed(const Lines& lines, std::size_t columns) {
  std::string edge;
  for (std::size_t column = 0; column < columns; ++column) {
    edge += "─";
  }
  std::string box = "┌" + edge + "┐\n";
  for (const std::string& line : lines) {
    box.append("│").append(line).append("│\n");
  }
  return box + "└" + edge + "┘\n";
}

}  // namespace

std::string picture(const Pattern& pattern, TerminalSize room) {
  const std::optional<Bounds> region =
      pattern.topology().is_finite() ? pattern.frame() : pattern.bounds();
  const int columns = room.columns - 2;
  const int rows = room.rows - 2;
  if (!region || region->width > columns || region->height > 2 * rows) {
    return "";
  }
  const Cells cells = pattern.board(*region).cells;
  if (2 * region->width <= columns && region->height <= rows) {
    return boxed(large_cells(cells), 2 * cells.columns());
  }
  return boxed(small_cells(cells), cells.columns());
}

}  // namespace vivace::cli
