// The figures of a still life, oscillator or ship, from one pass through its phases.
#include "identify/figures.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bitset>

#include "objects/evolver.hpp"
#include "objects/symmetry.hpp"
#include "rule/background.hpp"
#include "rule/spellings.hpp"
#include "support/memory.hpp"

namespace vivace::detail::identify {
namespace {

// A turn or reflection has at most this order, on the hexagonal grid, so the mod is the period
// divided by no more.
constexpr std::int64_t highest_order = 6;

using Neighborhoods = std::bitset<neighborhood_count>;

// Slides a 3 x 3 window along row `y`, over the columns that have cells in it or next to it.
void note_row(const Cells& cells, std::int64_t y, Neighborhoods& seen) {
  std::array<std::span<const Cell>, 3> rows;
  for (int row = 0; row < 3; ++row) {
    rows[row] = std::ranges::equal_range(cells, y - 1 + row, {}, &Cell::y);
  }
  unsigned window = 0;
  for (std::int64_t x = 0;; ++x) {
    const auto next_x = [](std::span<const Cell> row) {
      return row.empty() ? INT64_MAX : row[0].x;
    };
    if (window == 0) {
      x = next_x(std::ranges::min(rows, {}, next_x));
    }
    if (x == INT64_MAX) {
      return;
    }
    window = window << 1U & 0666U;
    for (int row = 0; row < 3; ++row) {
      if (next_x(rows[row]) == x) {
        window |= 0100U >> (3 * row);
        rows[row] = rows[row].subspan(1);
      }
    }
    seen[window] = true;
  }
}

void note_neighborhoods(const Cells& cells, Neighborhoods& seen) {
  std::int64_t y = INT64_MIN;
  for (const Cell& cell : cells) {
    for (y = std::max(y, cell.y - 1); y <= cell.y + 1; ++y) {
      note_row(cells, y, seen);
    }
  }
}

RuleSpan rule_span(const Neighborhoods& seen, const World& world) {
  const RuleTable& table = table_of(world.rule);
  Neighborhoods occurs(1);  // Empty space always does.
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    for (const Orientation& symmetry : world.symmetries) {
      occurs[cells] = occurs[cells] || seen[oriented(cells, symmetry)];
    }
  }
  return {isotropic_name(
              tabulate([&](unsigned cells) { return occurs[cells] && look_up(table, cells); })),
          isotropic_name(
              tabulate([&](unsigned cells) { return !occurs[cells] || look_up(table, cells); }))};
}

// When each cell of an oscillator changes.
class Rotor {
 public:
  void add(const Cells& changed, std::int64_t time) {
    for (const Cell& cell : changed) {
      changes_[{cell.x, cell.y}].push_back(time);
    }
  }

  void add_volatility(const Cells& first, std::int64_t period, Task& task,
                      Identity& identity) const {
    const auto stator = std::ranges::count_if(
        first, [this](Cell cell) { return !changes_.contains({cell.x, cell.y}); });
    const std::vector<Integer> primes = prime_factors(period, task);
    const auto strict = std::ranges::count_if(changes_, [&](const auto& entry) {
      return std::ranges::none_of(primes, [&](const Integer& prime) {
        return repeats(entry.second, period, to_int64(prime));
      });
    });
    const double all = static_cast<double>(changes_.size()) + static_cast<double>(stator);
    identity.volatility = static_cast<double>(changes_.size()) / all;
    identity.strict_volatility = static_cast<double>(strict) / all;
  }

 private:
  // Whether a cell that changes at these times has gone through the same `laps` times.
  static bool repeats(const std::vector<std::int64_t>& times, std::int64_t period,
                      std::int64_t laps) {
    const auto is_a_lap_on = [&](std::int64_t later, std::int64_t earlier) {
      return later == earlier + period / laps;
    };
    return std::ssize(times) % (2 * laps) == 0 &&
           std::equal(times.begin() + std::ssize(times) / laps, times.end(), times.begin(),
                      is_a_lap_on);
  }

  absl::flat_hash_map<std::pair<std::int64_t, std::int64_t>, std::vector<std::int64_t>> changes_;
};

}  // namespace

void add_figures(const Cells& cells, const Recurrence& recurrence, const World& world,
                 std::size_t memory_bytes, Identity& identity) {
  // A change is noted in a list that may have twice the room, and a cell's list is in a table.
  constexpr double bytes_per_change = 24;
  const auto [period, shift] = recurrence;
  const Cells shape = shape_of(cells).cells;
  Evolver evolver(world, memory_bytes / 2);
  evolver.load(shape);
  Neighborhoods seen;
  Rotor rotor;
  double changes = 0;
  identity.min_population = identity.max_population = shape.size();
  for (Cells phase = shape; evolver.time() < period;) {
    note_neighborhoods(phase, seen);
    evolver.advance(1);
    const Cells earlier = std::exchange(phase, evolver.cells());
    Cells changed;
    std::ranges::set_symmetric_difference(earlier, phase, std::back_inserter(changed), {},
                                          reading_order, reading_order);
    changes += static_cast<double>(changed.size());
    const std::int64_t time = evolver.time();
    if (shift == Cell{}) {
      require_memory(changes * bytes_per_change, memory_bytes / 2, "the volatility");
      rotor.add(changed, time);
    }
    identity.min_population = std::min<Integer>(identity.min_population, phase.size());
    identity.max_population = std::max<Integer>(identity.max_population, phase.size());
    if (identity.mod == 0 && period % time == 0 && period / time <= highest_order &&
        time % world.stride == 0 && is_image_of(shape, phase, world.symmetries)) {
      identity.mod = time;
    }
  }
  identity.heat = changes / static_cast<double>(period);
  if (shift == Cell{}) {
    rotor.add_volatility(shape, period, world.task, identity);
  }
  // Every phase has the same symmetry, as long as only those that the rule keeps are counted.
  identity.symmetry = symmetry_of(shape, world.symmetries);
  if (world.symmetries.size() == 8 && !world.rule.next(0)) {
    identity.rules = rule_span(seen, world);
  }
}

}  // namespace vivace::detail::identify
