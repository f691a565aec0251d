#include "engine/ships/ship_kinds.hpp"

#include <algorithm>
#include <bit>

namespace vivace::detail::engine::ships {
namespace {

// A chaotic pattern keeps making new shapes. So the shapes that are not ships are forgotten when
// they take about 200 KiB.
constexpr std::size_t most_known_shapes = 7000;

// A shape is run this far inside an empty tile, so that it cannot leave the tile in 8 generations.
constexpr int trial_inset = 2 * kernel::tile_margin;

std::vector<Cell> cells_after(const kernel::CompiledRule& rule, const kernel::TileRows& start,
                              int generations) {
  const kernel::TileRows empty;
  kernel::TilesAround around;
  around.fill(&empty);
  around[kernel::own_tile] = &start;
  kernel::TileRows tile = start;
  if (generations > 0) {
    kernel::kernels().step_tile(rule, 0, generations, around, tile);
  }
  std::vector<Cell> cells;
  for (int row = 0; row < kernel::tile_side; ++row) {
    for (std::uint64_t bits = tile.rows[row]; bits != 0; bits &= bits - 1) {
      cells.push_back(
          {std::countr_zero(bits) - kernel::tile_margin - trial_inset, row - trial_inset});
    }
  }
  return cells;
}

}  // namespace

Box Ship::envelope(std::int64_t now) const {
  return kind->envelope.moved({eighths * corner.x + kind->shift.x * (now - time),
                               eighths * corner.y + kind->shift.y * (now - time)});
}

void Ship::for_each_cell(std::int64_t now, absl::FunctionRef<void(Cell)> visit) const {
  const std::int64_t laps = (now - time) / ShipKind::period;
  for (const Cell& cell : kind->phases[(now - time) % ShipKind::period]) {
    visit({corner.x + cell.x + laps * kind->shift.x, corner.y + cell.y + laps * kind->shift.y});
  }
}

std::size_t Ship::population(std::int64_t now) const {
  return kind->phases[(now - time) % ShipKind::period].size();
}

const ShipKind* ShipKinds::find(std::uint64_t image) {
  if (const auto found = known_.find(image); found != known_.end()) {
    return found->second;
  }
  if (known_.size() > most_known_shapes + kinds_.size()) {
    absl::erase_if(known_, [](const auto& entry) { return entry.second == nullptr; });
  }
  return known_.emplace(image, examine(image)).first->second;
}

const ShipKind* ShipKinds::examine(std::uint64_t image) {
  kernel::TileRows start;
  for (int row = 0; row < IsolatedShape::max_side; ++row) {
    start.rows[trial_inset + row] = (image >> 8 * row & 0xffU)
                                    << (kernel::tile_margin + trial_inset);
  }
  const std::vector<Cell> first = cells_after(rule_, start, 0);
  const std::vector<Cell> last = cells_after(rule_, start, ShipKind::period);
  const Cell shift = last.empty() ? Cell{} : Cell{last[0].x - first[0].x, last[0].y - first[0].y};
  if (shift == Cell{} || !std::ranges::equal(first, last, [&](Cell before, Cell after) {
        return after == Cell{before.x + shift.x, before.y + shift.y};
      })) {
    return nullptr;
  }
  ShipKind kind{{}, shift, {}};
  for (int time = 0; time < ShipKind::period; ++time) {
    kind.phases[time] = cells_after(rule_, start, time);
    for (const Cell& cell : kind.phases[time]) {
      const Cell at{8 * cell.x - shift.x * time, 8 * cell.y - shift.y * time};
      kind.envelope = kind.envelope.joined({at, at});
    }
  }
  return &kinds_.emplace_back(std::move(kind));
}

}  // namespace vivace::detail::engine::ships
