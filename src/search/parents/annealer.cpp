#include "search/parents/annealer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/integer.hpp"

namespace vivace::detail::search::parents {
namespace {

using kernel::flips_reach;
using kernel::free_shift;
using kernel::outside_shift;
using kernel::wanted_shift;

// The annealer's own flags in a CellHistory: the cell is alive in the best pattern, it is in
// `flipped_`, and it is in `due_`.
constexpr int best_shift = 28;
constexpr int flipped_shift = 27;
constexpr int due_shift = 26;

constexpr unsigned middle_of_block = 1U << 4U;

// The odds of a setting with one more wrong cell. Most of the gain on random boards comes between
// the first two values. The last twentieth of a run then freezes out what errors the heat has made.
double odds_at(double share_done) {
  constexpr double hot = 0.19;
  constexpr double cool = 0.03;
  return std::lerp(hot, cool, share_done) * std::min(1.0, 20 * (1 - share_done));
}

}  // namespace

bool Annealer::fits(const Box& area, std::int64_t generations, std::size_t memory_bytes) {
  if (generations > kernel::most_flip_generations) {
    return false;
  }
  // Six words for each place, and a list of the cells.
  constexpr double bytes_per_place = 6 * sizeof(Index) + sizeof(Cell);
  const double places = area.grown(flips_reach(static_cast<int>(generations))).area();
  return places < std::numeric_limits<Index>::max() &&
         places * bytes_per_place <= static_cast<double>(memory_bytes);
}

Annealer::Annealer(const World& world, const Box& free, const Box& area, int generations,
                   const Cells& start, const Cells& target)
    : world_(world),
      rule_(kernel::CompiledRule::of_any_family(world.rule)),
      free_(free),
      generations_(generations),
      parity_((world.parity + generations) % 2),
      frame_(area.grown(flips_reach(generations))),
      homes_(frame_.size()),
      next_copies_(frame_.size()),
      cells_(frame_.size()),
      places_in_wrong_(frame_.size(), -1),
      plan_(generations, static_cast<Index>(frame_.width())),
      inland_(world.grid.kind() == Topology::Kind::plane ? area.grown(-flips_reach(generations))
                                                         : area) {
  scratch_.reserve(2 * kernel::line_words * plan_.side * plan_.side);
  frame_.for_each([&](Cell place) {
    world.task.check();
    const std::optional<Cell> seen = world.grid.resolve(place);
    const Cell home = seen && area.holds(*seen) ? *seen : place;
    const Index index = index_of(place);
    homes_[index] = index_of(home);
    if (home != place) {
      next_copies_[index] = std::exchange(next_copies_[homes_[index]], index);
    }
    cells_[index] =
        (free.holds(home) ? 1U << free_shift : 0) | (area.holds(home) ? 0 : 1U << outside_shift);
  });
  for (const Cell cell : start) {
    toggle(index_of(cell), 0);
  }
  for (const Cell cell : target) {
    toggle_bit(index_of(cell), wanted_shift);
  }
  for (int generation = 1; generation <= generations; ++generation) {
    area.for_each([&](Cell cell) {
      world.task.check();
      if (is_due_to_live(index_of(cell), generation)) {
        toggle_bit(index_of(cell), generation);
      }
    });
  }
  area.for_each([&](Cell cell) { list_if_wrong(index_of(cell)); });
  remember_best();
}

Annealer::Index Annealer::index_of(Cell place) const {
  return static_cast<Index>((place.y - frame_.least.y) * frame_.width() + place.x - frame_.least.x);
}

Cell Annealer::place_of(Index index) const {
  const auto width = static_cast<Index>(frame_.width());
  return {frame_.least.x + index % width, frame_.least.y + index / width};
}

bool Annealer::is_due_to_live(Index cell, int generation) const {
  unsigned neighborhood = 0;
  const std::int64_t stride = frame_.width();
  const kernel::CellHistory* row = &cells_[cell - stride - 1];
  const unsigned mask = 1U << (generation - 1);
  for (int y = 0; y < 3; ++y, row += stride) {
    neighborhood = 8 * neighborhood + 4 * (row[0] & mask) + 2 * (row[1] & mask) + (row[2] & mask);
  }
  return look_up(world_.transitions[(parity_ + generation - 1) & 1],
                 neighborhood >> (generation - 1));
}

// The standard's distributions differ from one library to another.
double Annealer::uniform() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

std::int64_t Annealer::below(std::int64_t limit) {
  return static_cast<std::int64_t>((random_() >> 32U) * limit >> 32U);
}

// Most moves go where they can mend a wrong cell. The rest stir the other parts. On random
// boards, any share from 0.9 to 0.97 does about as well, and lower ones leave more errors.
Cell Annealer::pick_middle() {
  constexpr double share_near_errors = 0.93;
  if (uniform() >= share_near_errors) {
    return {free_.least.x + below(free_.width()), free_.least.y + below(free_.height())};
  }
  const Cell wrong = place_of(wrong_[below(std::ssize(wrong_))]);
  // A block seldom changes a cell at the very rim of its light cone.
  const int reach = std::max(generations_ - 1, 1);
  const auto shifted = [&](std::int64_t at) { return at + below(2 * reach + 1) - reach; };
  const Cell near = place_of(homes_[index_of({shifted(wrong.x), shifted(wrong.y)})]);
  return {std::clamp(near.x, free_.least.x, free_.most.x),
          std::clamp(near.y, free_.least.y, free_.most.y)};
}

void Annealer::cool(absl::FunctionRef<double(std::int64_t moves)> share_done) {
  // This many take well under a millisecond at a few generations.
  constexpr int moves_between_looks = 256;
  for (std::int64_t moves = 0; !wrong_.empty(); moves += moves_between_looks) {
    world_.task.poll();
    const double share = share_done(moves);
    if (share >= 1) {
      return;
    }
    const double odds = odds_at(share);
    for (int left = moves_between_looks; left > 0 && !wrong_.empty(); --left) {
      move(odds);
    }
  }
}

void Annealer::move(double odds) {
  const Cell place = pick_middle();
  const kernel::Flips flips =
      kernels_.pick_flips({.plan = &plan_,
                           .circuits = {&rule_.circuit(parity_), &rule_.circuit(parity_ + 1)},
                           .middle = &cells_[index_of(place)],
                           .has_outside_cells = inland_.empty() || !inland_.holds(place),
                           .odds = odds,
                           .random = uniform(),
                           .scratch = scratch_.data()});
  const std::int64_t expected = std::ssize(wrong_) + flips.change;
  flip(index_of(place), flips.cells);
  if (const std::int64_t excess = std::ssize(wrong_) - expected;
      excess > 0 && uniform() >= std::pow(odds, static_cast<double>(excess))) {
    flip(index_of(place), flips.cells);
  }
  if (wrong_.size() < fewest_errors_) {
    remember_best();
  }
}

// Flips some cells of a block, and follows the changes through the generations.
void Annealer::flip(Index middle, unsigned block) {
  changed_.clear();
  for (; block != 0; block &= block - 1) {
    if (const Index cell = homes_[middle + plan_.block[std::countr_zero(block)].offset];
        has(cell, free_shift)) {
      toggle(cell, 0);
    }
  }
  for (int generation = 1; generation <= generations_ && !changed_.empty(); ++generation) {
    // The cells that must change are listed with no branch, which could not be predicted.
    due_.resize(std::max(due_.size(), 9 * changed_.size()));
    std::size_t count = 0;
    for (const Index cause : changed_) {
      for (const kernel::FlipsPlan::Place& near : plan_.block) {
        const Index cell = homes_[cause + near.offset];
        due_[count] = cell;
        if (!has(cell, outside_shift)) {
          const unsigned differs =
              has(cell, generation) != is_due_to_live(cell, generation) ? 1 : 0;
          count += differs & ~(cells_[cell] >> due_shift);
          cells_[cell] |= differs << due_shift;
        }
      }
    }
    changed_.clear();
    for (const Index cell : std::span(due_).first(count)) {
      cells_[cell] ^= 1U << due_shift;
      toggle(cell, generation);
    }
  }
}

void Annealer::toggle_bit(Index cell, int shift) {
  for (; cell != 0; cell = next_copies_[cell]) {
    cells_[cell] ^= 1U << shift;
  }
}

void Annealer::toggle(Index cell, int generation) {
  toggle_bit(cell, generation);
  changed_.push_back(cell);
  if (generation == generations_) {
    list_if_wrong(cell);
  } else if (generation == 0 && !has(cell, flipped_shift)) {
    cells_[cell] |= 1U << flipped_shift;
    flipped_.push_back(cell);
  }
}

void Annealer::list_if_wrong(Index cell) {
  Index& place = places_in_wrong_[cell];
  if (has(cell, generations_) != has(cell, wanted_shift)) {
    place = static_cast<Index>(wrong_.size());
    wrong_.push_back(cell);
  } else if (place >= 0) {
    wrong_[place] = wrong_.back();
    places_in_wrong_[wrong_.back()] = place;
    wrong_.pop_back();
    place = -1;
  }
}

void Annealer::remember_best() {
  for (const Index cell : flipped_) {
    cells_[cell] &= ~(1U << flipped_shift | 1U << best_shift);
    cells_[cell] |= has(cell, 0) ? 1U << best_shift : 0;
  }
  flipped_.clear();
  fewest_errors_ = wrong_.size();
}

Cells Annealer::best() {
  // Each of these is listed already, so the list does not grow meanwhile.
  for (const Index cell : flipped_) {
    flip(cell, has(cell, 0) == has(cell, best_shift) ? 0 : middle_of_block);
  }
  Cells kept;
  free_.for_each([&](Cell place) {
    if (const Index cell = index_of(place); has(cell, 0)) {
      const std::size_t before = wrong_.size();
      flip(cell, middle_of_block);
      if (wrong_.size() > before) {
        flip(cell, middle_of_block);
        kept.push_back(place);
      }
    }
  });
  remember_best();
  return kept;
}

}  // namespace vivace::detail::search::parents
