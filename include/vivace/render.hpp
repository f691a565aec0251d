// Patterns as pictures. Every call here may run on any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>

#include "vivace/control.hpp"
#include "vivace/matrix.hpp"
#include "vivace/pattern.hpp"
#include "vivace/universe.hpp"

namespace vivace {

/// A region to measure, divided into `columns` x `rows` squares. Each square is 2^zoom_out cells
/// wide. (x, y) is the region's top-left cell.
///
/// The squares are those of the pattern's quadtree. At the top-left cell of such a square, both x
/// and y - 1 are multiples of the square's side. Any other (x, y) is moved north and west, to the
/// top-left cell of the square that holds it.
struct Viewport {
  Integer x{};
  Integer y{};
  std::size_t columns = 0;
  std::size_t rows = 0;
  int zoom_out = 0;
};

/// The share of live cells in each square, from 0 to 1. It is 0 only if the square is empty.
///
/// The time depends on the number of distinct squares in view, and not on their size. Only a soup,
/// or a grid that the dense engine ran, is read cell by cell. Throws InputError unless `zoom_out`
/// is from 0 to 8192, and LimitError for over 2^26 squares, or over 2^38 cells of a soup.
[[nodiscard]] Matrix<float> densities(const Pattern& pattern, const Viewport& viewport);

enum class Theme : std::uint8_t { dark, light };

/// A size in pixels. Each side is from 1 to 8192.
struct PictureSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

struct PictureOptions {
  /// The cells to show. The default is the live cells with a margin. For a pattern that is on a
  /// finite grid or was made from a board, the default is usually that whole grid or board.
  std::optional<Bounds> region{};
  /// By default the picture has the shape of the region, and at most 800 pixels to a side.
  std::optional<PictureSize> size{};
  /// The side of a cell in pixels. By default it is chosen to fit, and may be under a pixel.
  std::optional<std::int64_t> cell_pixels{};
  /// Under a rule with more states, the cells have the rule's colours, and the theme gives the
  /// background.
  Theme theme = Theme::dark;
  /// Whether to draw lines between cells. They appear only if a cell is at least 5 pixels wide.
  bool grid_lines = true;
  /// Colours each cell by what the next generation does to it. This has no effect if a cell is
  /// smaller than a pixel.
  bool changes = false;
  /// The options for computing later generations. Their memory limit also applies to the drawing.
  UniverseOptions universe{};
  /// Text of at most 500 bytes, for a strip that is added below the picture. `{generation}` and
  /// `{population}` are replaced by their numbers. A character outside ASCII is drawn as a box.
  std::string caption{};
};

/// The bytes of a PNG file. Throws InputError for a size or region with no area, LimitError
/// for a side over 8192 pixels, and StopError.
[[nodiscard]] std::string to_png(const Pattern& pattern, const PictureOptions& options = {},
                                 const Control& control = {});

/// As `to_png`, to a file. It also throws IoError; after any error an existing file is intact.
void save_png(const Pattern& pattern, const std::filesystem::path& path,
              const PictureOptions& options = {}, const Control& control = {});

struct AnimationOptions {
  PictureOptions picture{};
  /// The generations from the first frame to the last. By default, a periodic pattern runs for one
  /// period, which loops without a jump, and the view follows a spaceship. Any other pattern runs
  /// for 200 generations by default.
  std::optional<Integer> generations{};
  /// The generations per frame. By default 1, or enough to cover `generations` in 500 steps.
  std::optional<Integer> every{};
  /// From 1 to 50.
  int frames_per_second = 10;
};

/// Writes a looping GIF, a frame at a time. Returns false if `control` stopped the call. Throws the
/// errors of `to_png` and `Universe::advance`. It also throws IoError, InputError for an option out
/// of range, and LimitError for over 100,000 frames.
bool write_gif(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options = {},
               const Control& control = {});

/// As `write_gif`, to a file. After a stop or any error an existing file is intact.
bool save_gif(const Pattern& pattern, const std::filesystem::path& path,
              const AnimationOptions& options = {}, const Control& control = {});

/// Writes a GIF of the given frames, such as those of a trajectory. The options `generations` and
/// `every` are ignored, and `changes` compares each frame with the next. Throws InputError if there
/// are no frames.
bool write_gif(std::span<const Pattern> frames, std::ostream& stream,
               const AnimationOptions& options = {}, const Control& control = {});

bool save_gif(std::span<const Pattern> frames, const std::filesystem::path& path,
              const AnimationOptions& options = {}, const Control& control = {});

/// As `write_gif` and `save_gif`, but a web page that holds the frames and a player for them.
bool write_html(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options = {},
                const Control& control = {});

bool save_html(const Pattern& pattern, const std::filesystem::path& path,
               const AnimationOptions& options = {}, const Control& control = {});

bool write_html(std::span<const Pattern> frames, std::ostream& stream,
                const AnimationOptions& options = {}, const Control& control = {});

bool save_html(std::span<const Pattern> frames, const std::filesystem::path& path,
               const AnimationOptions& options = {}, const Control& control = {});

}  // namespace vivace
