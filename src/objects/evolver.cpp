#include "objects/evolver.hpp"

#include <algorithm>

namespace vivace::detail::inline objects {
namespace {

// With up to this many awake, blocks beat tiles even under Life, because the caller so often stops
// to look at the cells.
constexpr std::size_t least_awake_blocks = 256;

// A compiled rule costs more for each cell, and blocks step fewer cells. That makes the scattered
// replicators of HighLife a fifth faster.
constexpr std::size_t least_awake_blocks_if_compiled = 8192;

engine::tiles::Plane plane_for(const kernel::CompiledRule& rule, std::size_t memory_bytes) {
  return {rule,
          {.memory_bytes = memory_bytes,
           .starts_on_bitboard = true,
           .most_awake_blocks = std::max(
               engine::tiles::Plane::awake_blocks_for(rule),
               rule.circuit(0).is_life() ? least_awake_blocks : least_awake_blocks_if_compiled)}};
}

}  // namespace

Evolver::Evolver(const World& world, std::size_t memory_bytes)
    : plane_(plane_for(kernel::CompiledRule(world.rule), memory_bytes)),
      task_(world.task),
      parity_(world.parity),
      stride_(world.stride) {}

void Evolver::load(const Cells& cells, std::int64_t time) {
  plane_.clear(static_cast<int>((parity_ + time) % 2));
  start_ = time;
  plane_.add_cells(cells);
}

void Evolver::advance(std::int64_t generations) {
  for (std::int64_t done = 0; done < generations; done += kernel::tile_margin) {
    // A round on the bitboard takes little longer than reading the clock.
    if (plane_.is_on_bitboard()) {
      task_.check();
    } else if (done % look_interval == 0) {
      task_.poll();
    }
    plane_.step(static_cast<int>(std::min<std::int64_t>(generations - done, kernel::tile_margin)));
  }
}

Cells Evolver::evolved(const Cells& cells, std::int64_t from, std::int64_t to) {
  load(cells, from);
  advance(to - from);
  return this->cells();
}

Cells Evolver::cells() const {
  Cells cells = plane_.cells();
  sort_many_cells(cells, task_);
  return cells;
}

std::optional<Recurrence> Evolver::find_recurrence(const Cells& cells, std::int64_t longest) {
  const Shape first = shape_of(cells);
  load(cells);
  for (std::uint64_t count = cells.size(); time() < longest && count > 0;) {
    advance(stride_);
    count = population();
    if (const auto shift =
            count == cells.size() ? shift_between(first, this->cells()) : std::nullopt) {
      return Recurrence{time(), *shift};
    }
  }
  return std::nullopt;
}

std::optional<Object> Evolver::record(const Cells& cells, const Recurrence& recurrence) {
  Object object{{}, recurrence.shift};
  double held = 0;
  for (load(cells); time() < recurrence.period; advance(1)) {
    held += static_cast<double>(object.phases.emplace_back(this->cells()).size());
    if (held > max_object_cells) {
      return std::nullopt;
    }
  }
  return object;
}

std::optional<Object> Evolver::find_object(const Cells& cells, std::int64_t longest) {
  const std::optional<Recurrence> recurrence = find_recurrence(cells, longest);
  return recurrence ? record(cells, *recurrence) : std::nullopt;
}

}  // namespace vivace::detail::inline objects
