#include "objects/object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pattern/apgcode.hpp"
#include "support/integer.hpp"

namespace vivace::detail::inline objects {

void Object::add_cells(std::int64_t time, Cell corner, Cells& cells) const {
  const std::int64_t laps = floor_divide(time, period());
  for (const Cell& cell : phases[time - laps * period()]) {
    cells.push_back({corner.x + cell.x + laps * shift.x, corner.y + cell.y + laps * shift.y});
  }
}

Object with_least_period(Object object, const World& world) {
  const Shape first = shape_of(object.phases.front(), world.grid);
  for (std::int64_t time = world.stride; 2 * time <= object.period(); time += world.stride) {
    if (object.period() % time != 0) {
      continue;
    }
    if (const std::optional<Cell> shift = shift_between(first, object.phases[time], world.grid)) {
      object.phases.resize(time);
      object.shift = *shift;
    }
  }
  return object;
}

CanonicalForm canonical_form(const Object& object, const World& world, std::int64_t max_side) {
  CanonicalForm least;
  // A code stands for generation 0, so where the background flashes only even phases qualify.
  for (std::int64_t time = world.parity % world.stride; time < object.period();
       time += world.stride) {
    world.task.poll();
    Cells cells = shape_of(object.phases[time], world.grid).cells;
    if (const Box box = box_of(cells); std::max(box.width(), box.height()) - 1 > max_side) {
      continue;
    }
    std::string spelling = apgcode_cells(cells, world.symmetries);
    if (least.cells.empty() || apgcode_precedes(spelling, least.apgcode)) {
      least = {std::move(spelling), std::move(cells)};
    }
  }
  const Recurrence recurrence{object.period(), object.shift};
  const std::size_t population = object.phases.front().size();
  least.apgcode = least.cells.empty()
                      ? oversized_code(recurrence, population)
                      : fmt::format("x{}_{}", kind_code(recurrence, population), least.apgcode);
  return least;
}

std::string kind_code(const Recurrence& recurrence, std::uint64_t population) {
  if (recurrence.shift != Cell{}) {
    return fmt::format("q{}", recurrence.period);
  }
  return recurrence.period == 1 ? fmt::format("s{}", population)
                                : fmt::format("p{}", recurrence.period);
}

}  // namespace vivace::detail::inline objects
