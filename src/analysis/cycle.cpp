#include "analysis/cycle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/splitting.hpp"
#include "pattern/apgcode.hpp"
#include "rule/background.hpp"
#include "support/integer.hpp"

namespace vivace::detail {
namespace {

// A code of a longer side would be mostly zeros, and of no use as a name.
constexpr std::int64_t max_code_side = 10'000;

Recurrence shortest_recurrence(const std::vector<Shape>& shapes, Cell shift, const World& world) {
  const std::int64_t length = std::ssize(shapes);
  for (std::int64_t period = world.stride; period < length; period += world.stride) {
    if (length % period == 0 && std::equal(shapes.begin() + period, shapes.end(), shapes.begin(),
                                           [](const Shape& left, const Shape& right) {
                                             return left.cells == right.cells;
                                           })) {
      return {period, displacement(shapes[0].corner, shapes[period].corner, world.grid)};
    }
  }
  return {length, shift};
}

std::string prefix(const Recurrence& recurrence, std::uint64_t population) {
  if (recurrence.shift != Cell{}) {
    return fmt::format("q{}", recurrence.period);
  }
  return recurrence.period == 1 ? fmt::format("s{}", population)
                                : fmt::format("p{}", recurrence.period);
}

bool is_oversized(const Cells& cells) {
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  return std::max(east.x - west.x, cells.back().y - cells.front().y) > max_code_side;
}

}  // namespace

void Cycle::add_cells(std::int64_t time, Cell corner, Cells& cells) const {
  const std::int64_t laps = floor_divide(time, std::ssize(phases));
  for (const Cell& cell : phases[time - laps * std::ssize(phases)]) {
    cells.push_back({corner.x + cell.x + laps * shift.x, corner.y + cell.y + laps * shift.y});
  }
}

World::World(const Pattern& pattern)
    : rule(pattern.rule()),
      grid(pattern.topology()),
      parity(bit_of(pattern.generation(), 0)),
      stride(background_period(rule)) {
  if (!is_two_state(rule)) {
    return;
  }
  symmetries = symmetries_of(rule);
  transitions = {stored_transition(rule, 0), stored_transition(rule, 1)};
  const RuleTable& table = table_of(rule);
  for (unsigned bit = 1; bit < neighborhood_count; bit *= 2) {
    const auto flipped = tabulate([&](unsigned cells) { return look_up(table, cells ^ bit); });
    relevant_cells |= flipped != table ? bit : 0;
  }
}

std::string oversized_code(const Recurrence& recurrence, std::uint64_t population) {
  return "ov_" + prefix(recurrence, population);
}

std::string apgcode_of(const Cycle& cycle, const World& world) {
  std::vector<Shape> shapes;
  shapes.reserve(cycle.phases.size());
  for (const Cells& phase : cycle.phases) {
    shapes.push_back(shape_of(phase, world.grid));
  }
  const Recurrence recurrence = shortest_recurrence(shapes, cycle.shift, world);
  std::string best;
  // A code stands for generation 0, so where the background flashes only even phases qualify.
  for (std::int64_t phase = world.parity % world.stride; phase < recurrence.period;
       phase += world.stride) {
    world.poll();
    if (!is_oversized(shapes[phase].cells)) {
      const std::string code = apgcode_cells(shapes[phase].cells, world.symmetries);
      best = best.empty() || apgcode_precedes(code, best) ? code : best;
    }
  }
  const std::size_t population = shapes[0].cells.size();
  return best.empty() ? oversized_code(recurrence, population)
                      : fmt::format("x{}_{}", prefix(recurrence, population), best);
}

std::vector<std::string> object_codes(const Cycle& cycle, const World& world) {
  std::vector<std::string> codes;
  for (const Cycle& part : split(cycle, world)) {
    codes.push_back(apgcode_of(part, world));
  }
  return codes;
}

}  // namespace vivace::detail
