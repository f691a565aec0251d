#include "engine/streams/lifted_streams.hpp"

#include <algorithm>

namespace vivace::detail::engine::streams {

std::size_t LiftedStreams::size() const {
  std::size_t count = dropped_.size();
  for (const VelocityGroup& group : groups_) {
    count += group.size();
  }
  return count;
}

void LiftedStreams::for_each_ship(absl::FunctionRef<void(const ships::Ship&)> visit) const {
  std::ranges::for_each(dropped_, visit);
  for (const VelocityGroup& group : groups_) {
    group.for_each([&](const VelocityGroup::Entry& entry) {
      if (entry.is_lifted) {
        visit(entry.ship);
      }
    });
  }
}

std::size_t LiftedStreams::group_of(const ships::Ship& ship) {
  const std::size_t number =
      std::ranges::find(groups_, ship.kind->shift, &VelocityGroup::velocity) - groups_.begin();
  if (number == groups_.size()) {
    groups_.emplace_back(ship.kind->shift);
  }
  return number;
}

Box LiftedStreams::box_of(const ships::Ship& ship) const {
  return ships::in_cells(ship.envelope(now_));
}

// Most ships that are found are not safe for long, so only a lifted ship is checked far ahead. A
// lifted ship need not be checked against its own group again, since those ships keep their
// distances.
std::int64_t LiftedStreams::safe_until(const ships::Ship& ship, bool is_lifted) const {
  std::int64_t time = never;
  for (const VelocityGroup& group : groups_) {
    if (group.size() > 0 && (!is_lifted || group.velocity() != ship.kind->shift)) {
      time = std::min(time, group.safe_until(ship, now_, horizon_, is_lifted));
    }
  }
  return time;
}

void LiftedStreams::schedule(const Address& address, VelocityGroup::Entry& entry,
                             std::int64_t time) {
  if (time != never) {
    checks_.insert({time, address});
  }
  if (time != entry.next_check) {
    checks_.erase({std::exchange(entry.next_check, time), address});
  }
}

// Checks the ships that are due. A ship that is about to meet another becomes an obstacle, which
// causes it to be dropped.
void LiftedStreams::run_checks(std::vector<Box>& obstacles) {
  const std::vector due(checks_.begin(), std::ranges::find_if(checks_, [&](const auto& check) {
                          return check.first > horizon_;
                        }));
  for (const auto& [time, address] : due) {
    VelocityGroup::Entry& entry = *groups_[address.first].find(address.second);
    if (const std::int64_t next = safe_until(entry.ship, true); next > horizon_) {
      schedule(address, entry, next);
    } else {
      obstacles.push_back(box_of(entry.ship));
    }
  }
}

void LiftedStreams::drop_near(const Box& obstacle) {
  const auto [least, most] = obstacle.grown(horizon_ - now_ + ships::contact_range);
  const Box cone{{ships::eighths * least.x, ships::eighths * least.y},
                 {ships::eighths * most.x, ships::eighths * most.y}};
  for (std::size_t number = 0; number < groups_.size(); ++number) {
    groups_[number].remove_within(
        cone, horizon_,
        [&](const VelocityGroup::Position& position, const VelocityGroup::Entry& entry) {
          if (entry.is_lifted) {
            dropped_.push_back(entry.ship);
          }
          if (entry.next_check != never) {
            checks_.erase({entry.next_check, {number, position}});
          }
        });
  }
}

void LiftedStreams::update(FoundShips seen, std::int64_t now, std::int64_t horizon, Toggle toggle) {
  now_ = now;
  horizon_ = horizon;
  for (const ships::Ship& ship : dropped_) {  // Only after an exception.
    seen.obstacles.push_back(box_of(ship));
  }
  run_checks(seen.obstacles);
  std::vector<std::pair<Address, std::int64_t>> arrivals;
  for (const ships::Ship& ship : seen.ships) {
    if (const std::int64_t time = safe_until(ship, false); time > horizon) {
      const std::size_t number = group_of(ship);
      arrivals.push_back({{number, groups_[number].add(ship)}, time});
    } else {
      seen.obstacles.push_back(box_of(ship));
    }
  }
  for (const Box& obstacle : seen.obstacles) {
    drop_near(obstacle);
  }

  std::vector<Cell> cells;
  const auto add_cell = [&](Cell cell) { cells.push_back(cell); };
  std::vector<VelocityGroup::Entry*> lifted;
  for (const auto& [address, time] : arrivals) {
    if (VelocityGroup::Entry* const entry = groups_[address.first].find(address.second)) {
      schedule(address, *entry, time);
      entry->ship.for_each_cell(now, add_cell);
      lifted.push_back(entry);
    }
  }
  for (const ships::Ship& ship : dropped_) {
    ship.for_each_cell(now, add_cell);
  }
  toggle(cells);
  dropped_.clear();
  for (VelocityGroup::Entry* entry : lifted) {
    entry->is_lifted = true;
  }
}

void LiftedStreams::drop_all(std::int64_t now, Toggle toggle) {
  std::vector<Cell> cells;
  for_each_ship([&](const ships::Ship& ship) {
    ship.for_each_cell(now, [&](Cell cell) { cells.push_back(cell); });
  });
  toggle(cells);
  groups_.clear();
  checks_.clear();
  dropped_.clear();
}

}  // namespace vivace::detail::engine::streams
