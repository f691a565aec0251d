#include "analysis/evolver.hpp"

#include <algorithm>
#include <bit>

namespace vivace::detail {

Evolver::Evolver(const World& world, std::size_t memory_bytes)
    : plane_(CompiledRule(world.rule), 1, memory_bytes),
      poll_(world.poll),
      parity_(world.parity),
      stride_(world.stride) {}

void Evolver::load(const Cells& cells, std::int64_t time) {
  plane_.clear();
  time_ = time;
  for (const Cell& cell : cells) {
    plane_.add_cell(cell);
  }
}

void Evolver::advance(std::int64_t generations) {
  for (const std::int64_t end = time_ + generations; time_ < end;) {
    const auto round = static_cast<int>(std::min<std::int64_t>(end - time_, tile_margin));
    plane_.step(static_cast<int>((parity_ + time_) % 2), round);
    time_ += round;
  }
}

Cells Evolver::cells() const {
  Cells cells;
  plane_.for_each_tile([&](Cell corner, const TileRows& tile) {
    for (int row = 0; row < tile_side; ++row) {
      for (std::uint64_t bits = tile.rows[row] >> tile_margin; bits != 0; bits &= bits - 1) {
        cells.push_back({corner.x + std::countr_zero(bits), corner.y + row});
      }
    }
  });
  sort_many_cells(cells, poll_);
  return cells;
}

std::optional<Recurrence> Evolver::find_recurrence(const Cells& cells, std::int64_t longest,
                                                   Interrupt interrupted) {
  const Shape first = shape_of(cells);
  load(cells);
  for (std::uint64_t count = cells.size(); time_ < longest && count > 0 && !interrupted();) {
    advance(stride_);
    count = population();
    if (count == cells.size()) {
      if (const Shape now = shape_of(this->cells()); now.cells == first.cells) {
        return Recurrence{time_, displacement(first.corner, now.corner)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Cycle> Evolver::record(const Cells& cells, const Recurrence& recurrence) {
  Cycle cycle{{}, recurrence.shift};
  double held = 0;
  for (load(cells); time_ < recurrence.period; advance(1)) {
    poll_();
    held += static_cast<double>(cycle.phases.emplace_back(this->cells()).size());
    if (held > max_cycle_cells) {
      return std::nullopt;
    }
  }
  return cycle;
}

}  // namespace vivace::detail
