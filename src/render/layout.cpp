#include "render/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pattern/pattern_data.hpp"
#include "pattern/quadtree.hpp"
#include "pattern/raster.hpp"
#include "support/memory.hpp"

namespace vivace::detail::render {
namespace {

constexpr std::int64_t max_side_pixels = 8192;
constexpr std::int64_t usual_side_pixels = 800;
// Keeps a glider from filling the screen.
constexpr std::int64_t usual_max_cell_pixels = 24;
// The smallest board is still large enough to show a class.
constexpr std::int64_t least_board_pixels = 320;
constexpr std::size_t max_caption_bytes = 500;
// Below this the lines would hide the cells.
constexpr std::int64_t min_lined_cell_pixels = 5;

/// Cells along one axis. `start` counts from a corner of the quadtree's lattice.
struct Range {
  Integer start;
  Integer length;

  [[nodiscard]] Integer samples(int zoom_out) const {
    return shift_down(start + length - 1, zoom_out) - shift_down(start, zoom_out) + 1;
  }
};

/// Keeps a range within a grid's side, which is 0 if infinite.
void clip(Integer& start, Integer& length, std::int64_t side) {
  if (side != 0) {
    const Integer end = std::min<Integer>(start + length, side - side / 2);
    start = std::max<Integer>(start, -(side / 2));
    length = end - start;
  }
}

// On the infinite plane a board grows with its cells, until they have left it far behind.
std::optional<Bounds> grown_board(const PatternData& data, const std::optional<Bounds>& live) {
  if (!data.is_board || data.topology != Topology() || !data.rectangle ||
      data.rectangle->width == 0 || data.rectangle->height == 0) {
    return std::nullopt;
  }
  const Bounds& board = *data.rectangle;
  const Bounds grown = united(board, live.value_or(board));
  const bool is_near =
      std::max(grown.width, grown.height) <= 4 * std::max(board.width, board.height);
  return is_near ? std::optional(grown) : std::nullopt;
}

Bounds automatic_region(const Pattern& pattern, const std::optional<Bounds>& live) {
  const Topology& grid = pattern.topology();
  if (shows_whole_grid(pattern, live)) {
    return grid_bounds(grid);
  }
  if (const std::optional<Bounds> board = grown_board(PatternAccess::data(pattern), live)) {
    return *board;
  }
  const Bounds core = live.value_or(Bounds{-2, -2, 4, 4});
  const Integer margin = std::max<Integer>(2, std::max(core.width, core.height) / 32);
  Bounds region{core.x - margin, core.y - margin, core.width + 2 * margin,
                core.height + 2 * margin};
  clip(region.x, region.width, grid.width());
  clip(region.y, region.height, grid.height());
  return region;
}

/// Sets the zoom and the pixels per sample.
void choose_scale(const Range& columns, const Range& rows, const PictureOptions& options,
                  bool is_board, Layout& layout) {
  if (options.cell_pixels) {
    layout.sample_pixels = *options.cell_pixels;
    return;
  }
  const auto [width, height] =
      options.size.value_or(PictureSize{usual_side_pixels, usual_side_pixels});
  // Samples are aligned to the quadtree, so a region that crosses an axis always needs two. A
  // picture one pixel wide must therefore cut the region.
  int& zoom_out = layout.viewport.zoom_out;
  while (columns.samples(zoom_out) > std::max<std::int64_t>(width, zoom_out == 0 ? 1 : 2) ||
         rows.samples(zoom_out) > std::max<std::int64_t>(height, zoom_out == 0 ? 1 : 2)) {
    ++zoom_out;
  }
  if (zoom_out == 0) {
    const std::int64_t side = to_int64(std::max(columns.length, rows.length));
    const std::int64_t usual =
        std::max(usual_max_cell_pixels, is_board ? least_board_pixels / side : 0);
    layout.sample_pixels =
        std::min({width / to_int64(columns.length), height / to_int64(rows.length),
                  options.size ? max_side_pixels : usual});
  }
}

/// Centres `range` in `pixels`, and moves its start to the first cell shown. If `fills`, more cells
/// are shown so that there is no border.
AxisLayout place(Range& range, std::optional<std::int64_t> pixels, bool fills,
                 const Layout& layout) {
  const int zoom_out = layout.viewport.zoom_out;
  const Integer needed = range.samples(zoom_out) * layout.sample_pixels;
  if (!pixels && needed > max_side_pixels) {
    throw LimitError(fmt::format(
        "a picture is at most {} pixels a side; choose smaller cells or a smaller region",
        max_side_pixels));
  }
  AxisLayout axis{.pixels = pixels.value_or(to_int64(needed))};
  range.start = shift_down(range.start, zoom_out);
  if (fills || needed > axis.pixels) {
    const Integer cut = floor_quotient(needed - axis.pixels, 2);
    range.start += floor_quotient(cut, layout.sample_pixels);
    axis.inset = floor_modulo(cut, layout.sample_pixels);
    axis.end = axis.pixels;
  } else {
    axis.first = (axis.pixels - to_int64(needed)) / 2;
    axis.end = axis.first + to_int64(needed);
  }
  range.start *= power_of_two(zoom_out);
  return axis;
}

void count_samples(Layout& layout) {
  const auto samples = [&](const AxisLayout& axis) {
    return ceil_divide(axis.inset + axis.end - axis.first, layout.sample_pixels);
  };
  layout.viewport.columns = samples(layout.across);
  layout.viewport.rows = samples(layout.down);
}

void require_room_to_draw(const Layout& layout, const PictureOptions& options) {
  // Each sample needs a count, a density and an ink. The encoders keep a few frames of pixels.
  const double samples = static_cast<double>(layout.viewport.columns * layout.viewport.rows);
  const double bytes = samples * (options.changes ? 13 : 9) +
                       5 * static_cast<double>(layout.across.pixels * layout.down.pixels);
  // Every memory limit leaves room for a picture of the usual size.
  if (constexpr double usual = 18.0 * usual_side_pixels * usual_side_pixels; bytes > usual) {
    require_memory(bytes, memory_limit(options.universe.memory_bytes), "a picture of that size");
  }
}

}  // namespace

Integer floor_quotient(const Integer& dividend, const Integer& divisor) {
  Integer quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), dividend.get_mpz_t(), divisor.get_mpz_t());
  return quotient;
}

void check_options(const PictureOptions& options) {
  const auto [width, height] = options.size.value_or(PictureSize{1, 1});
  const auto [least, most] = std::minmax({width, height, options.cell_pixels.value_or(1)});
  if (least < 1) {
    throw InputError("a picture and its cells are at least 1 pixel a side");
  }
  if (most > max_side_pixels) {
    throw LimitError(fmt::format("a picture is at most {} pixels a side", max_side_pixels));
  }
  if (options.caption.size() > max_caption_bytes) {
    throw InputError(fmt::format("a caption is at most {} bytes", max_caption_bytes));
  }
  if (options.region && (options.region->width < 1 || options.region->height < 1)) {
    throw InputError("the region of a picture has no area");
  }
  if (options.region &&
      std::max(options.region->width, options.region->height) > power_of_two(max_tree_level)) {
    throw LimitError(fmt::format("a region is at most 2^{} cells across", max_tree_level));
  }
}

std::optional<Bounds> live_area(const Pattern& pattern) {
  constexpr double most_searched_leaves = 0x1p24;  // A few seconds' reading.
  const CellSet& cells = cells_of(pattern);
  return cells.distinct_leaf_count() > most_searched_leaves ? cells.extent() : cells.bounds();
}

bool shows_whole_grid(const Pattern& pattern, const std::optional<Bounds>& live) {
  const Topology& grid = pattern.topology();
  const PatternData& data = PatternAccess::data(pattern);
  if (grid.is_finite() && data.is_board &&
      data.rectangle.value_or(grid_bounds(grid)) == grid_bounds(grid)) {
    return true;
  }
  const std::int64_t side = std::max(grid.width(), grid.height());
  return grid.is_finite() &&
         (side <= usual_side_pixels || (live && side <= 4 * std::max(live->width, live->height)));
}

Layout lay_out(const Pattern& pattern, const std::optional<Bounds>& live,
               const PictureOptions& options) {
  const Topology& grid = pattern.topology();
  const Bounds region = options.region ? *options.region : automatic_region(pattern, live);
  Range columns{region.x, region.width};
  Range rows{region.y - root_center_y, region.height};
  Layout layout;
  choose_scale(columns, rows, options, PatternAccess::data(pattern).is_board, layout);
  layout.has_lines = options.grid_lines && layout.sample_pixels >= min_lined_cell_pixels;

  const auto& size = options.size;
  layout.across = place(columns, size ? std::optional(size->width) : std::nullopt,
                        !options.region && grid.width() == 0, layout);
  layout.down = place(rows, size ? std::optional(size->height) : std::nullopt,
                      !options.region && grid.height() == 0, layout);
  layout.viewport.x = columns.start;
  layout.viewport.y = rows.start + root_center_y;
  count_samples(layout);
  require_room_to_draw(layout, options);
  return layout;
}

Layout scrolled(Layout layout, const Integer& east, const Integer& south, const Integer& divisor) {
  const auto scroll = [&](Integer& start, AxisLayout& axis, const Integer& cells) {
    const Integer pixels = axis.inset + floor_quotient(cells * layout.sample_pixels, divisor);
    start += floor_quotient(pixels, layout.sample_pixels);
    axis.inset = floor_modulo(pixels, layout.sample_pixels);
  };
  scroll(layout.viewport.x, layout.across, east);
  scroll(layout.viewport.y, layout.down, south);
  count_samples(layout);
  return layout;
}

}  // namespace vivace::detail::render
