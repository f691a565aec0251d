// What the screen should show, as plain text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "play/viewer.hpp"

namespace vivace::cli::play {

enum class Highlight : std::uint8_t {
  plain,
  faint,
  strong,
  alert,
  bar,
  badge,
  cursor,
  sparse_cells,
  cells,
  dense_cells,
};

/// A rule's own colours, as 0xRRGGBB, which override a Highlight's.
struct Tint {
  std::optional<std::uint32_t> front{};
  std::optional<std::uint32_t> back{};

  friend bool operator==(const Tint&, const Tint&) = default;
};

/// UTF-8 without control characters. Text that passes the right edge goes on in the next row.
struct TextRun {
  Place place{};
  Highlight highlight = Highlight::plain;
  std::string text{};
  Tint tint{};
};

/// Later runs cover earlier ones.
using Frame = std::vector<TextRun>;

/// The cells in view. Throws as `densities`.
[[nodiscard]] Frame draw_board(const Pattern& pattern, const Camera& camera,
                               const std::optional<Point>& cursor);

/// The status line, the line below it and, if it is open, the help.
[[nodiscard]] Frame draw_controls(const Viewer& viewer);

/// Draws whole frames. It redraws the board only when the board has changed.
class Painter {
 public:
  [[nodiscard]] Frame draw(const Viewer& viewer);

 private:
  struct Scene {
    std::uint64_t revision = 0;
    Camera camera{};
    std::optional<Point> cursor{};

    friend bool operator==(const Scene&, const Scene&) = default;
  };

  std::optional<Scene> scene_;
  Frame board_;
};

}  // namespace vivace::cli::play
