#include "support/oracle.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <utility>

#include "kernel/kernels.hpp"
#include "pattern/pattern_data.hpp"

namespace vivace::testing {
namespace {

using Place = std::pair<std::int64_t, std::int64_t>;  // y, then x, for reading order.
using World = absl::flat_hash_set<Place>;

// Only a cell next to a live one can be born, or one on the grid's rim, which sees across it.
World candidates(const World& world, const Topology& grid) {
  World places;
  for (const auto& [y, x] : world) {
    for (int around = 0; around < 9; ++around) {
      if (const auto cell = grid.resolve({x + around % 3 - 1, y + around / 3 - 1})) {
        places.emplace(cell->y, cell->x);
      }
    }
  }
  const Cell corner{-(grid.width() / 2), -(grid.height() / 2)};
  const bool has_rim = grid.is_finite() && grid.width() + grid.height() < 10'000;
  for (std::int64_t x = corner.x; has_rim && x < corner.x + grid.width(); ++x) {
    places.insert({{corner.y, x}, {corner.y + grid.height() - 1, x}});
  }
  for (std::int64_t y = corner.y; has_rim && y < corner.y + grid.height(); ++y) {
    places.insert({{y, corner.x}, {y, corner.x + grid.width() - 1}});
  }
  return places;
}

// The world holds the cells that differ from the background, which is alive only under B0.
World next_world(const World& world, const Pattern& pattern, bool background) {
  const bool next_background = pattern.rule().next(background ? 511 : 0);
  World next;
  for (const auto& [y, x] : candidates(world, pattern.topology())) {
    unsigned neighborhood = 0;
    for (int around = 0; around < 9; ++around) {
      const auto cell = pattern.topology().resolve({x + around % 3 - 1, y + around / 3 - 1});
      const bool stored = cell && world.contains({cell->y, cell->x});
      neighborhood = 2 * neighborhood + (stored != background ? 1 : 0);
    }
    if (pattern.rule().next(neighborhood) != next_background) {
      next.emplace(y, x);
    }
  }
  return next;
}

}  // namespace

std::vector<Cell> oracle(const Pattern& pattern, int generations) {
  World world;
  for (const Cell& cell : pattern.cells()) {
    world.emplace(cell.y, cell.x);
  }
  const Rule& rule = pattern.rule();
  for (int done = 0; done < generations; ++done) {
    const bool odd = (pattern.generation() + done) % 2 != 0;
    world = next_world(world, pattern, rule.next(0) && (rule.next(511) || odd));
  }
  std::vector<Place> places(world.begin(), world.end());
  std::ranges::sort(places);
  std::vector<Cell> cells(places.size());
  std::ranges::transform(places, cells.begin(),
                         [](const Place& place) { return Cell{place.second, place.first}; });
  return cells;
}

::testing::AssertionResult holds(const Universe& universe, const std::vector<Cell>& expected) {
  const Integer population = universe.population();  // From the engine, before any snapshot.
  const Pattern pattern = universe.pattern();
  std::optional<Bounds> bounds;
  if (!expected.empty()) {
    const auto [west, east] = std::ranges::minmax(expected, {}, &Cell::x);
    const std::int64_t north = expected.front().y;
    bounds = Bounds{west.x, north, east.x - west.x + 1, expected.back().y - north + 1};
  }
  if (pattern.cells() == expected && population == expected.size() &&
      pattern.population() == population && pattern.bounds() == bounds) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure()
         << engine_name(universe.engine()) << " differs under " << pattern.rule().name()
         << pattern.topology().name() << " at generation " << pattern.generation() << ": "
         << universe.population() << " cells, against " << expected.size();
}

bool compiles_rules() {
  return VIVACE_JIT != 0 &&
         detail::kernel::kernels().instruction_set != detail::compiler::InstructionSet::none;
}

void on_every_target(const std::function<void()>& check) {
  const detail::kernel::Kernels& usual = detail::kernel::kernels();
  for (const detail::kernel::Kernels& target : detail::kernel::supported_kernels()) {
    SCOPED_TRACE(target.name);
    detail::kernel::use_kernels(target);
    check();
  }
  detail::kernel::use_kernels(usual);
}

Pattern placed_like(const Pattern& model, const std::vector<Cell>& cells) {
  detail::PatternData data = detail::PatternAccess::data(model);
  data.cells = detail::PatternAccess::data(Pattern(cells)).cells;
  return detail::make_pattern(data);
}

Pattern moved(const Pattern& pattern, std::int64_t east, std::int64_t south) {
  std::vector<Cell> cells = pattern.cells();
  for (Cell& cell : cells) {
    cell = {cell.x + east, cell.y + south};
  }
  return Pattern(cells).with_rule(pattern.rule());
}

}  // namespace vivace::testing
