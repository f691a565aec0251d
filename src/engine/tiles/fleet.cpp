#include "engine/tiles/fleet.hpp"

#include <algorithm>
#include <bit>

#include "support/integer.hpp"

namespace vivace::detail {
namespace {

// An envelope is no wider than a ship and the light cone of its period.
constexpr std::int64_t widest_envelope = eighths * (Islet::max_side + 4 * ShipKind::period);

// About as wide as what a ship's clearance depends on, so that it looks into four or five.
constexpr std::int64_t district_side = eighths * 128;

// Looking through every awake tile for new ships costs about half a round of them.
constexpr std::int64_t surveys_per_search = 4;

std::pair<std::int64_t, std::int64_t> square_of(Cell cell, std::int64_t side) {
  return {floor_divide(cell.x, side), floor_divide(cell.y, side)};
}

// Where the corner of an envelope that meets the box may be.
Box corners_for(const Box& box) {
  return {{box.least.x - widest_envelope, box.least.y - widest_envelope}, box.most};
}

}  // namespace

void Fleet::clear() {
  ships_.clear();
  cleared_until_ = next_search_ = first_search;
}

std::uint64_t Fleet::population(std::int64_t time) const {
  std::uint64_t count = 0;
  for (const Ship& ship : ships_) {
    count += ship.population(time);
  }
  return count;
}

void Fleet::for_each_cell(std::int64_t time, absl::FunctionRef<void(Cell)> visit) const {
  for (const Ship& ship : ships_) {
    ship.for_each_cell(time, visit);
  }
}

Fleet::District& Fleet::add_sighting(const Ship& ship) {
  const Box envelope = ship.envelope(now_);
  District& district =
      districts_.try_emplace(square_of(envelope.least, district_side), District{ship.kind->shift})
          .first->second;
  sightings_.push_back({ship, envelope, district.first});
  district.first = sightings_.size() - 1;
  district.is_crowded = district.is_crowded || district.velocity != ship.kind->shift;
  return district;
}

// Lifted ships need no such test against each other: the later one passed it when it was lifted.
void Fleet::sight_in_plane(const Ship& ship) {
  const Box near = ship.envelope(now_).grown(eighths * contact_range);
  bool touches = false;
  const bool is_new =
      all_squares(corners_for(near), district_side, [&](std::int64_t column, std::int64_t row) {
        const auto district = districts_.find(Place{column, row});
        for (std::size_t index = district != districts_.end() ? district->second.first : SIZE_MAX;
             index != SIZE_MAX; index = sightings_[index].next) {
          const auto& [other, envelope, next] = sightings_[index];
          if (near.meets(envelope)) {
            if (other.time == now_ && other.kind == ship.kind && other.corner == ship.corner) {
              return false;  // From another of its tiles.
            }
            touches = district->second.is_crowded = true;
          }
        }
        return true;
      });
  if (is_new) {
    add_sighting(ship).is_crowded |= touches;
  }
}

bool Fleet::holds_only_ships(const Squares& plane, Cell corner) {
  const auto [verdict, is_new] = verdicts_.try_emplace(Place{corner.x, corner.y}, false);
  if (is_new) {
    verdict->second =
        plane.patch_at(corner).for_each_islet([&](Cell /*cell*/, std::optional<Islet>& islet) {
          const ShipKind* const kind = islet ? kinds_.find(islet->image) : nullptr;
          if (islet && kind != nullptr) {
            sight_in_plane({kind, islet->corner, now_});
          }
          return kind != nullptr;
        });
  }
  return verdict->second;
}

bool Fleet::is_clear(const Squares& plane, Ship ship) {
  const Box cone = ship.envelope(now_ + horizon).grown(eighths * (horizon + contact_range));
  const auto cell_at = [](Cell point) {
    return Cell{floor_divide(point.x, eighths), floor_divide(point.y, eighths)};
  };
  if (!plane.all_within({cell_at(cone.least), cell_at(cone.most)},
                        [&](Cell corner) { return holds_only_ships(plane, corner); })) {
    return false;
  }
  return all_squares(corners_for(cone), district_side, [&](std::int64_t column, std::int64_t row) {
    const auto district = districts_.find(Place{column, row});
    return district == districts_.end() ||
           (!district->second.is_crowded && district->second.velocity == ship.kind->shift);
  });
}

void Fleet::flip(Squares& plane, const Ship& ship) {
  flipped_.clear();
  ship.for_each_cell(now_, [&](Cell cell) { flipped_.push_back(cell); });
  plane.flip(flipped_);
}

void Fleet::recall(Squares& plane, std::int64_t time) {
  for (now_ = time; !ships_.empty(); ships_.pop_back()) {
    flip(plane, ships_.back());
  }
  cleared_until_ = INT64_MAX;
}

void Fleet::survey(Squares& plane, std::int64_t time, std::size_t room) {
  now_ = time;
  sightings_.clear();
  districts_.erase(districts_.begin(), districts_.end());
  verdicts_.erase(verdicts_.begin(), verdicts_.end());
  for (const Ship& ship : ships_) {
    add_sighting(ship);
  }
  if (time >= next_search_) {
    next_search_ = time + surveys_per_search * horizon;
    plane.for_each_awake([&](Cell corner) { holds_only_ships(plane, corner); });
  }
  // Every verdict comes before any change. Reaching one may add sightings, which get none.
  const std::size_t lifted = ships_.size();
  std::vector<bool> cleared(std::min(sightings_.size(), lifted + room));
  for (std::size_t index = 0; index < cleared.size(); ++index) {
    cleared[index] = is_clear(plane, sightings_[index].ship);
  }
  for (std::size_t index = lifted; index-- > 0;) {
    if (!cleared[index]) {
      flip(plane, ships_[index]);
      ships_[index] = ships_.back();
      ships_.pop_back();
    }
  }
  ships_.reserve(std::bit_ceil(cleared.size()));
  for (std::size_t index = lifted; index < cleared.size(); ++index) {
    if (cleared[index]) {
      flip(plane, sightings_[index].ship);
      ships_.push_back(sightings_[index].ship);
    }
  }
  cleared_until_ = time + horizon;
}

}  // namespace vivace::detail
