#include "objects/lattice.hpp"

#include <numeric>

#include "rule/family.hpp"
#include "rule/joints.hpp"
#include "rule/symmetry.hpp"
#include "support/integer.hpp"

namespace vivace::detail::inline objects {
namespace {

/// The least k from 0 up for which `k * step` modulo `modulus` is from `least` to `most`, which are
/// below the modulus. If the steps pass over that range, the question becomes the same one about
/// the number of laps, with smaller numbers, as in Euclid's algorithm.
std::optional<Integer> first_multiple(const Integer& step, const Integer& modulus,
                                      const Integer& least, const Integer& most) {
  if (least == 0 || step == 0) {
    return least == 0 ? std::optional<Integer>(0) : std::nullopt;
  }
  if (Integer steps = (least + step - 1) / step; steps * step <= most) {
    return steps;
  }
  const auto laps = first_multiple(modulus % step, step, step - most % step, step - least % step);
  return laps ? std::optional<Integer>((least + *laps * modulus + step - 1) / step) : std::nullopt;
}

/// The least k from 0 up for which `k * step` is from `least` to `least + span` on a circle of this
/// length, or on a line if the length is 0.
std::optional<Integer> first_within(const Integer& step, std::int64_t length, const Integer& least,
                                    std::int64_t span) {
  if (length != 0) {
    const Integer start = floor_modulo(least, length);
    return start + span >= length
               ? Integer(0)
               : first_multiple(floor_modulo(step, length), length, start, start + span);
  }
  if (step < 0) {
    return first_within(-step, 0, -least - span, span);
  }
  const Integer steps = least > 0 && step != 0 ? Integer((least + step - 1) / step) : Integer(0);
  return steps * step >= least && steps * step <= least + span ? std::optional(steps)
                                                               : std::nullopt;
}

Cell swapped(Cell cell) { return {cell.y, cell.x}; }

}  // namespace

std::optional<Lattice> Lattice::of(const Topology& grid, const Rule& rule) {
  Lattice lattice;
  lattice.grid_ = grid;
  lattice.size_ = {grid.width(), grid.height()};
  if (grid.kind() == Topology::Kind::torus) {
    lattice.skew_ = skew_of_torus(grid);
    return lattice;
  }
  if (grid.kind() != Topology::Kind::klein_bottle || !is_two_state(rule) ||
      !commutes(table_of(rule), twists_rows(grid) ? mirror_x : mirror_y)) {
    return std::nullopt;
  }
  (twists_rows(grid) ? lattice.size_.y : lattice.size_.x) *= 2;
  return lattice;
}

std::optional<Cell> Lattice::mirror_image(Cell cell) const {
  if (size_.y != grid_.height()) {
    const std::int64_t below = grid_.height() - grid_.height() / 2;
    return Cell{grid_.resolve({cell.x, below})->x, cell.y + grid_.height()};
  }
  if (size_.x != grid_.width()) {
    const std::int64_t beside = grid_.width() - grid_.width() / 2;
    return Cell{cell.x + grid_.width(), grid_.resolve({beside, cell.y})->y};
  }
  return std::nullopt;
}

Cell Lattice::reduced(Cell cell) const {
  const auto laps = [](std::int64_t place, std::int64_t side, std::int64_t length) {
    return length == 0 ? 0 : floor_divide(place + side / 2, length);
  };
  // Whichever move has the skew comes first, so the move to the east is made before and after.
  for (const bool is_east : {true, false, true}) {
    const std::int64_t count =
        is_east ? laps(cell.x, grid_.width(), size_.x) : laps(cell.y, grid_.height(), size_.y);
    const Cell move = is_east ? Cell{size_.x, skew_.y} : Cell{skew_.x, size_.y};
    cell = {cell.x - count * move.x, cell.y - count * move.y};
  }
  return cell;
}

void Lattice::reduce(Integer& x, Integer& y) const {
  const auto take_laps = [](Integer& along, std::int64_t length, Integer& across,
                            std::int64_t skew) {
    if (length != 0) {
      across -= along / Integer(length) * Integer(skew);
      along %= Integer(length);
    }
  };
  take_laps(x, size_.x, y, skew_.y);
  take_laps(y, size_.y, x, skew_.x);
  take_laps(x, size_.x, y, skew_.y);
}

bool Lattice::is_on_grid(Cell cell) const {
  return (size_.x == 0 || cell.x + grid_.width() / 2 < grid_.width()) &&
         (size_.y == 0 || cell.y + grid_.height() / 2 < grid_.height());
}

// The steps that reach any one row are evenly spaced. From each of those to the next, the place in
// that row moves by the same amount, which leaves a question in one dimension.
std::optional<Integer> Lattice::first_visit(Cell step, const Box& box) const {
  if (skew_.y != 0) {
    Lattice turned = *this;
    turned.size_ = swapped(size_);
    turned.skew_ = swapped(skew_);
    return turned.first_visit(swapped(step), {swapped(box.least), swapped(box.most)});
  }
  const Integer height = size_.y;
  const auto east_after = [&](const Integer& steps, std::int64_t row) -> Integer {
    const Integer laps = height == 0 ? Integer(0) : Integer((steps * step.y - row) / height);
    return steps * step.x - laps * skew_.x;
  };
  // It is 0 if a row is reached only once.
  const std::int64_t spacing =
      size_.y != 0 ? size_.y / std::gcd(step.y, size_.y) : (step.y == 0 ? 1 : 0);
  const Integer drift = east_after(spacing, 0);
  std::optional<Integer> first;
  for (std::int64_t row = box.least.y; row <= box.most.y; ++row) {
    const std::optional<Integer> start = first_within(step.y, size_.y, row, 0);
    const std::optional<Integer> more =
        start ? first_within(drift, size_.x, box.least.x - east_after(*start, row), box.width() - 1)
              : std::nullopt;
    if (more && (!first || *start + *more * spacing < *first)) {
      first = *start + *more * spacing;
    }
  }
  return first;
}

// On a skewed torus this may say so wrongly, which is the safe side.
bool Lattice::has_copy_within(Cell reach) const {
  return (size_.x != 0 && reach.x >= size_.x) || (size_.y != 0 && reach.y >= size_.y);
}

}  // namespace vivace::detail::inline objects
