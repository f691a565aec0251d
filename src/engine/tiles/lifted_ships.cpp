#include "engine/tiles/lifted_ships.hpp"

#include <algorithm>
#include <bit>

#include "support/integer.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// An envelope is no wider than a ship plus the distance that cells can spread in one period.
constexpr std::int64_t widest_envelope =
    ships::eighths * (ships::IsolatedShape::max_side + 4 * ships::ShipKind::period);

// A region is about as wide as the area that can disturb a ship, so a ship's check reads four or
// five regions.
constexpr std::int64_t region_side = ships::eighths * 128;

std::pair<std::int64_t, std::int64_t> square_of(Cell cell, std::int64_t side) {
  return {floor_divide(cell.x, side), floor_divide(cell.y, side)};
}

// The places where an envelope's top-left corner can be, if the envelope meets `box`.
Box corners_for(const Box& box) {
  return {{box.least.x - widest_envelope, box.least.y - widest_envelope}, box.most};
}

}  // namespace

void LiftedShips::clear() {
  ships_.clear();
  safe_until_ = next_search_ = first_search;
}

std::uint64_t LiftedShips::population(std::int64_t time) const {
  std::uint64_t count = 0;
  for (const ships::Ship& ship : ships_) {
    count += ship.population(time);
  }
  return count;
}

void LiftedShips::for_each_cell(std::int64_t time, absl::FunctionRef<void(Cell)> visit) const {
  for (const ships::Ship& ship : ships_) {
    ship.for_each_cell(time, visit);
  }
}

LiftedShips::Region& LiftedShips::add_seen(const ships::Ship& ship) {
  const Box envelope = ship.envelope(now_);
  Region& region =
      regions_.try_emplace(square_of(envelope.least, region_side), Region{ship.kind->shift})
          .first->second;
  seen_.push_back({ship, envelope, region.first});
  region.first = seen_.size() - 1;
  region.is_crowded = region.is_crowded || region.velocity != ship.kind->shift;
  return region;
}

// Adds a ship that was found in the plane, and notes whether it touches another. Two lifted ships
// need no such test, because the later one passed it when it was lifted.
void LiftedShips::add_found(const ships::Ship& ship) {
  const Box near = ship.envelope(now_).grown(ships::eighths * ships::contact_range);
  bool touches = false;
  const bool is_new = ships::all_squares(
      corners_for(near), region_side, [&](std::int64_t column, std::int64_t row) {
        const auto region = regions_.find(Place{column, row});
        for (std::size_t index = region != regions_.end() ? region->second.first : SIZE_MAX;
             index != SIZE_MAX; index = seen_[index].next) {
          const auto& [other, envelope, next] = seen_[index];
          if (near.meets(envelope)) {
            if (other.time == now_ && other.kind == ship.kind && other.corner == ship.corner) {
              return false;  // It was already found, in another tile that it overlaps.
            }
            touches = region->second.is_crowded = true;
          }
        }
        return true;
      });
  if (is_new) {
    add_seen(ship).is_crowded |= touches;
  }
}

bool LiftedShips::holds_only_ships(const ships::PlaneOfSquares& plane, Cell corner) {
  const auto [known, is_new] = holds_only_ships_.try_emplace(Place{corner.x, corner.y}, false);
  if (is_new) {
    known->second = plane.patch_at(corner).for_each_isolated_shape(
        [&](Cell /*cell*/, std::optional<ships::IsolatedShape>& shape) {
          const ships::ShipKind* const kind = shape ? kinds_.find(shape->image) : nullptr;
          if (shape && kind != nullptr) {
            add_found({kind, shape->corner, now_});
          }
          return kind != nullptr;
        });
  }
  return known->second;
}

bool LiftedShips::is_safe(const ships::PlaneOfSquares& plane, ships::Ship ship) {
  const Box cone =
      ship.envelope(now_ + horizon).grown(ships::eighths * (horizon + ships::contact_range));
  if (!plane.all_within(ships::in_cells(cone),
                        [&](Cell corner) { return holds_only_ships(plane, corner); })) {
    return false;
  }
  return ships::all_squares(
      corners_for(cone), region_side, [&](std::int64_t column, std::int64_t row) {
        const auto region = regions_.find(Place{column, row});
        return region == regions_.end() ||
               (!region->second.is_crowded && region->second.velocity == ship.kind->shift);
      });
}

void LiftedShips::toggle(ships::PlaneOfSquares& plane, const ships::Ship& ship) {
  toggled_.clear();
  ship.for_each_cell(now_, [&](Cell cell) { toggled_.push_back(cell); });
  plane.toggle(toggled_);
}

void LiftedShips::drop_all(ships::PlaneOfSquares& plane, std::int64_t time) {
  for (now_ = time; !ships_.empty(); ships_.pop_back()) {
    toggle(plane, ships_.back());
  }
  safe_until_ = next_search_ = time + horizon;
}

void LiftedShips::update(ships::PlaneOfSquares& plane, std::int64_t time, std::size_t room) {
  now_ = time;
  seen_.clear();
  regions_.erase(regions_.begin(), regions_.end());
  holds_only_ships_.erase(holds_only_ships_.begin(), holds_only_ships_.end());
  for (const ships::Ship& ship : ships_) {
    add_seen(ship);
  }
  if (time >= next_search_) {
    next_search_ = time + updates_per_search * horizon;
    plane.for_each_awake([&](Cell corner) { holds_only_ships(plane, corner); });
  }
  // Every ship is judged before any is lifted or dropped. Judging one may find more ships, which
  // are not judged in this update.
  const std::size_t lifted = ships_.size();
  std::vector<bool> safe(std::min(seen_.size(), lifted + room));
  for (std::size_t index = 0; index < safe.size(); ++index) {
    safe[index] = is_safe(plane, seen_[index].ship);
  }
  for (std::size_t index = lifted; index-- > 0;) {
    if (!safe[index]) {
      toggle(plane, ships_[index]);
      ships_[index] = ships_.back();
      ships_.pop_back();
    }
  }
  ships_.reserve(std::bit_ceil(safe.size()));
  for (std::size_t index = lifted; index < safe.size(); ++index) {
    if (safe[index]) {
      toggle(plane, seen_[index].ship);
      ships_.push_back(seen_[index].ship);
    }
  }
  safe_until_ = time + horizon;
}

}  // namespace vivace::detail::engine::tiles
