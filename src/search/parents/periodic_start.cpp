#include "search/parents/periodic_start.hpp"

#include <algorithm>

#include "objects/evolver.hpp"
#include "rule/background.hpp"
#include "support/integer.hpp"
#include "vivace/run.hpp"

namespace vivace::detail::search::parents {
namespace {

// Nearly all the periods that arise by chance divide this, and few that are built are longer.
constexpr std::int64_t common_period = 120;

// A larger group of cells is seldom one object, and is slow to try.
constexpr std::size_t most_cells_of_object = 1000;

// Takes the groups of cells that recur alone on the plane back in time.
Cells rewound_objects(Cells rest, std::int64_t generations, const World& world) {
  Evolver evolver(world, world.task.limit_bytes());
  Cells earlier;
  // Cells more than two apart have no neighbour in common. The second try is for objects that fall
  // into pieces in some phases, as the pentadecathlon does.
  for (const int reach : {2, 8}) {
    for (const Cells& group : chains(std::exchange(rest, {}), reach)) {
      const std::optional<Object> object = group.size() <= most_cells_of_object
                                               ? evolver.find_object(group, common_period)
                                               : std::nullopt;
      if (object) {
        object->add_cells(-generations, {}, earlier);
      } else {
        rest.insert(rest.end(), group.begin(), group.end());
      }
    }
    sort_many_cells(rest, world.task);
  }
  return earlier;
}

}  // namespace

Cells periodic_start(const Pattern& target, const Cells& cells, std::int64_t generations,
                     const Box& free, Task& task) {
  const auto later = [&](std::int64_t by) {
    return evolve(target, by, {.threads = 1, .memory_bytes = task.limit_bytes()}, task.control());
  };
  const Topology& grid = target.topology();
  Cells earlier;
  // This also finds what is periodic only because of the grid's edges.
  if (grid != Topology() && later(common_period) == target) {
    earlier = later(floor_modulo(-generations, common_period)).cells();
  } else if (!data_of(target.rule()).is_literal) {
    earlier = rewound_objects(cells, generations, World(target, task));
  }
  if (grid.kind() == Topology::Kind::torus) {
    std::ranges::transform(earlier, earlier.begin(), [&](Cell at) { return *grid.resolve(at); });
  }
  std::erase_if(earlier, [&](Cell cell) { return !free.holds(cell); });
  sort_many_cells(earlier, task);
  earlier.erase(std::unique(earlier.begin(), earlier.end()), earlier.end());
  return earlier;
}

}  // namespace vivace::detail::search::parents
