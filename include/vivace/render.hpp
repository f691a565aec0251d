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

/// A grid of samples, each a square of 2^zoom_out cells a side. (x, y) is the top-left cell.
///
/// The squares are those of the pattern's quadtree, which begin at x = 0 and y = 1 modulo their
/// side. So any other (x, y) snaps north and west, to the corner of the square that holds it.
struct Viewport {
  Integer x{};
  Integer y{};
  std::size_t columns = 0;
  std::size_t rows = 0;
  int zoom_out = 0;
};

/// The share of live cells in each square: up to 1, and 0 exactly when the square is empty.
///
/// The time depends on the distinct squares in view, not on their size; only a soup or a dense grid
/// is read in full. Throws InputError unless `zoom_out` is from 0 to 8192, and LimitError for over
/// 2^26 samples, or over 2^38 cells of a soup.
[[nodiscard]] Matrix<float> densities(const Pattern& pattern, const Viewport& viewport);

enum class Theme : std::uint8_t { dark, light };

/// In pixels, from 1 to 8192 a side.
struct PictureSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

struct PictureOptions {
  /// The cells to show. By default the live cells with a margin, a finite grid, or the whole board
  /// that the pattern was made from.
  std::optional<Bounds> region{};
  /// By default the picture is cut to the region, at up to 800 pixels a side.
  std::optional<PictureSize> size{};
  /// The side of a cell. By default the largest that fits, which may be under a pixel.
  std::optional<std::int64_t> cell_pixels{};
  /// A rule with more states has its own colours, on the theme's ground.
  Theme theme = Theme::dark;
  /// Drawn where a cell is at least 5 pixels a side.
  bool grid_lines = true;
  /// Colours each cell by what the next generation does to it, where it has at least a pixel.
  bool changes = false;
  /// For computing later generations. Its memory limit also bounds the drawing.
  UniverseOptions universe{};
  /// Written in a strip that is added below, with numbers for `{generation}` and `{population}`.
  /// At most 500 bytes. A character outside ASCII is drawn as a box.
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
  /// How far the last frame is from the first. By default a periodic pattern makes one seamless
  /// loop, in which the view follows a spaceship, and any other runs for 200 generations.
  std::optional<Integer> generations{};
  /// The generations per frame. By default 1, or enough to cover `generations` in 500 steps.
  std::optional<Integer> every{};
  /// From 1 to 50.
  int frames_per_second = 10;
};

/// Writes a looping GIF, a frame at a time, and returns true, unless `control` stops it first.
/// Throws as `to_png` and `Universe::advance` do, IoError, InputError for an option out of range,
/// and LimitError for over 100,000 frames.
bool write_gif(const Pattern& pattern, std::ostream& stream, const AnimationOptions& options = {},
               const Control& control = {});

/// As `write_gif`, to a file. After a stop or any error an existing file is intact.
bool save_gif(const Pattern& pattern, const std::filesystem::path& path,
              const AnimationOptions& options = {}, const Control& control = {});

/// A GIF of the frames as given, such as those of a trajectory; `generations` and `every` play no
/// part. `changes` compares a frame with the next. Throws InputError if there are none.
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
