#include "analysis/evolver.hpp"

#include <algorithm>

namespace vivace::detail {
namespace {

// Up to about here blocks beat tiles even under Life, since analysis stops to look so often.
constexpr std::size_t least_awake_blocks = 256;

Plane plane_for(const CompiledRule& rule, std::size_t memory_bytes) {
  return {rule,
          {.memory_bytes = memory_bytes,
           .most_awake_blocks = std::max(Plane::awake_blocks_for(rule), least_awake_blocks)}};
}

}  // namespace

Evolver::Evolver(const World& world, std::size_t memory_bytes)
    : plane_(plane_for(CompiledRule(world.rule), memory_bytes)),
      poll_(world.poll),
      parity_(world.parity),
      stride_(world.stride) {}

void Evolver::load(const Cells& cells, std::int64_t time) {
  plane_.clear(static_cast<int>((parity_ + time) % 2));
  start_ = time;
  plane_.add_cells(cells);
}

void Evolver::advance(std::int64_t generations) {
  for (const std::int64_t end = time() + generations; time() < end;) {
    plane_.step(static_cast<int>(std::min<std::int64_t>(end - time(), tile_margin)));
  }
}

Cells Evolver::cells() const {
  Cells cells = plane_.cells();
  sort_many_cells(cells, poll_);
  return cells;
}

std::optional<Recurrence> Evolver::find_recurrence(const Cells& cells, std::int64_t longest,
                                                   Interrupt interrupted) {
  const Shape first = shape_of(cells);
  load(cells);
  for (std::uint64_t count = cells.size(); time() < longest && count > 0 && !interrupted();) {
    advance(stride_);
    count = population();
    if (count == cells.size()) {
      if (const Shape now = shape_of(this->cells()); now.cells == first.cells) {
        return Recurrence{time(), displacement(first.corner, now.corner)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Cycle> Evolver::record(const Cells& cells, const Recurrence& recurrence) {
  Cycle cycle{{}, recurrence.shift};
  double held = 0;
  for (load(cells); time() < recurrence.period; advance(1)) {
    poll_();
    held += static_cast<double>(cycle.phases.emplace_back(this->cells()).size());
    if (held > max_cycle_cells) {
      return std::nullopt;
    }
  }
  return cycle;
}

}  // namespace vivace::detail
