#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "pattern/pattern_data.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/states.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/render.hpp"

namespace vivace {
namespace detail::render {
namespace {

constexpr int max_zoom_out = 2 * max_tree_level;
constexpr std::size_t max_samples = std::size_t{1} << 26U;

// A soup is made as it is read, and this many cells take minutes.
constexpr int max_read_cells_log2 = 38;

/// `amount / 4^levels`, but never 0 unless `amount` is.
float thinned(double amount, int levels) {
  if (amount == 0) {
    return 0;
  }
  return std::max(static_cast<float>(std::ldexp(amount, -2 * levels)),
                  std::numeric_limits<float>::min());
}

/// The cells that a viewport covers, once it is aligned to the quadtree.
Bounds window_of(const Viewport& viewport) {
  const Integer side = power_of_two(viewport.zoom_out);
  return {shift_down(viewport.x, viewport.zoom_out) * side,
          shift_down(viewport.y - root_center_y, viewport.zoom_out) * side + root_center_y,
          viewport.columns * side, viewport.rows * side};
}

void sample_nodes(const Quadtree& tree, const Bounds& window, int level, Matrix<float>& samples) {
  SquareFold density_of(
      tree,
      [&](NodeId id) {
        return thinned(static_cast<double>(tree.leaf(id).population()), leaf_level);
      },
      [](int /*level*/, const std::array<float, 4>& parts) {
        return thinned(std::accumulate(parts.begin(), parts.end(), 0.0), 1);
      });
  if (level < tree.level()) {
    tree.for_each_node(window, level, [&](std::int64_t column, std::int64_t row, NodeId id) {
      samples[row][column] = density_of(level, id);
    });
    return;
  }
  // The samples are larger than the root's quarters, so each quarter lies in a different sample.
  const Children quarters = tree.children(tree.root());
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Integer column = quarter % 2 - 1 - shift_down(window.x, level);
    const Integer row = quarter / 2 - 1 - shift_down(window.y - root_center_y, level);
    if (column >= 0 && column < samples.columns() && row >= 0 && row < samples.rows()) {
      samples[to_uint64(row)][to_uint64(column)] =
          thinned(density_of(tree.level() - 1, quarters[quarter]), level - tree.level() + 1);
    }
  }
}

/// One axis of the part of a window that can hold cells. Offsets count from that part's start.
class SampledAxis {
 public:
  SampledAxis(const Integer& window_start, const Integer& window_length, const Integer& cells_start,
              const Integer& cells_length, int zoom_out)
      : start(std::max(window_start, cells_start)),
        length(std::min<Integer>(window_start + window_length, cells_start + cells_length) - start),
        shift_(std::min(zoom_out, widest_shift)) {
    const Integer first = shift_down(start - window_start, zoom_out);
    const Integer in_first = window_start + (first + 1) * power_of_two(zoom_out) - start;
    const std::int64_t side = std::int64_t{1} << shift_;
    first_sample_ = to_int64(first);
    phase_ = side - at_most(in_first, side);
  }

  [[nodiscard]] std::int64_t sample_of(std::int64_t offset) const {
    return first_sample_ + ((offset + phase_) >> shift_);
  }

  /// Calls `visit(sample, first, end)` for each run of a leaf's rows or columns in one sample.
  void for_each_run(std::int64_t leaf_offset, auto&& visit) const {
    const std::int64_t end = std::min<std::int64_t>(leaf_side, to_int64(length) - leaf_offset);
    for (std::int64_t first = std::max<std::int64_t>(0, -leaf_offset); first < end;) {
      const std::int64_t left = low_bits(shift_) & ~(leaf_offset + first + phase_);
      const std::int64_t next = std::min(end, first + left + 1);
      visit(sample_of(leaf_offset + first), first, next);
      first = next;
    }
  }

  Integer start;
  Integer length;

 private:
  // No grid is 2^40 cells wide, so a larger sample cuts a grid in at most the same one place.
  static constexpr int widest_shift = 40;

  int shift_;
  std::int64_t first_sample_ = 0;
  std::int64_t phase_ = 0;
};

void count_leaf(const Leaf& leaf, const SampledAxis& columns, std::int64_t x,
                const SampledAxis& rows, std::int64_t y, Matrix<std::uint64_t>& counts) {
  columns.for_each_run(x, [&](std::int64_t column, std::int64_t west, std::int64_t east) {
    const auto mask = static_cast<std::uint32_t>(low_bits(east) & ~low_bits(west));
    rows.for_each_run(y, [&](std::int64_t row, std::int64_t north, std::int64_t south) {
      std::uint64_t count = 0;
      for (std::int64_t line = north; line < south; ++line) {
        const std::uint32_t bits = leaf.rows[line] & mask;
        count += bits == 0 ? 0 : std::popcount(bits);
      }
      counts[row][column] += count;
    });
  });
}

void sample_leaves(const CellSet& cells, const Bounds& window, int zoom_out,
                   Matrix<float>& samples) {
  const Bounds extent = cells.extent().value_or(Bounds{});
  const SampledAxis columns(window.x, window.width, extent.x, extent.width, zoom_out);
  const SampledAxis rows(window.y, window.height, extent.y, extent.height, zoom_out);
  if (columns.length <= 0 || rows.length <= 0) {
    return;
  }
  if (columns.length * rows.length > power_of_two(max_read_cells_log2)) {
    throw LimitError("over 2^38 cells of a soup or grid are in view; choose a smaller region");
  }
  Matrix<std::uint64_t> counts(samples.rows(), samples.columns());
  cells.for_each_leaf({columns.start, rows.start, columns.length, rows.length},
                      [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
                        count_leaf(leaf, columns, x, rows, y, counts);
                      });
  std::transform(
      counts.data(), counts.data() + counts.rows() * counts.columns(), samples.data(),
      [&](std::uint64_t count) { return thinned(static_cast<double>(count), zoom_out); });
}

}  // namespace
}  // namespace detail::render

Matrix<float> densities(const Pattern& pattern, const Viewport& viewport) {
  using namespace detail;
  using namespace detail::render;
  if (viewport.zoom_out < 0 || viewport.zoom_out > max_zoom_out) {
    throw InputError("zoom_out must be from 0 to 8192");
  }
  if (Integer(viewport.columns) * viewport.rows > max_samples) {
    throw LimitError("the viewport has over 2^26 samples");
  }
  Matrix<float> samples(viewport.rows, viewport.columns);
  const CellSet& cells = cells_of(pattern);
  const Bounds window = window_of(viewport);
  const auto by_leaves = [&](const auto& /*stored*/) {
    sample_leaves(cells, window, viewport.zoom_out, samples);
  };
  cells.visit(
      [&](const Quadtree& tree) {
        viewport.zoom_out >= leaf_level ? sample_nodes(tree, window, viewport.zoom_out, samples)
                                        : by_leaves(tree);
      },
      by_leaves);
  return samples;
}

Matrix<std::uint8_t> commonest_states(const Pattern& pattern, const Viewport& viewport) {
  using namespace detail;
  using namespace detail::render;
  Matrix<float> best = densities(Pattern(), viewport);
  if (viewport.zoom_out == 0) {
    return states_in(cells_of(pattern), window_of(viewport));
  }
  Matrix<std::uint8_t> states(viewport.rows, viewport.columns);
  const auto consider = [&](int state, const CellSet& cells) {
    const Matrix<float> shares = densities(PatternAccess::make({.cells = cells}), viewport);
    for (std::size_t index = 0; index < viewport.rows * viewport.columns; ++index) {
      if (const float share = shares.data()[index]; share > 0 && share >= best.data()[index]) {
        best.data()[index] = share;
        states.data()[index] = static_cast<std::uint8_t>(state);
      }
    }
    return true;
  };
  if (cells_of(pattern).planes().empty()) {
    consider(1, cells_of(pattern));
  } else {
    Task task;
    for_each_state(cells_of(pattern).cropped(window_of(viewport), task), task, consider);
  }
  return states;
}

}  // namespace vivace
