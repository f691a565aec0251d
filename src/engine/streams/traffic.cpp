#include "engine/streams/traffic.hpp"

#include <algorithm>

namespace vivace::detail {

std::size_t Traffic::size() const {
  std::size_t count = dropped_.size();
  for (const Flow& flow : flows_) {
    count += flow.size();
  }
  return count;
}

void Traffic::for_each_ship(absl::FunctionRef<void(const Ship&)> visit) const {
  std::ranges::for_each(dropped_, visit);
  for (const Flow& flow : flows_) {
    flow.for_each([&](const Flow::Entry& entry) {
      if (entry.is_lifted) {
        visit(entry.ship);
      }
    });
  }
}

std::size_t Traffic::flow_of(const Ship& ship) {
  const std::size_t number =
      std::ranges::find(flows_, ship.kind->shift, &Flow::velocity) - flows_.begin();
  if (number == flows_.size()) {
    flows_.emplace_back(ship.kind->shift);
  }
  return number;
}

Box Traffic::box_of(const Ship& ship) const {
  const auto [least, most] = ship.envelope(now_);
  return {{floor_divide(least.x, eighths), floor_divide(least.y, eighths)},
          {floor_divide(most.x, eighths), floor_divide(most.y, eighths)}};
}

// Most ships that are seen are dropped again at once, so only lifted ones look far ahead. Those
// have been checked against their own flow, in which nothing moves.
std::int64_t Traffic::clear_until(const Ship& ship, bool is_lifted) const {
  std::int64_t time = never;
  for (const Flow& flow : flows_) {
    if (flow.size() > 0 && (!is_lifted || flow.velocity() != ship.kind->shift)) {
      time = std::min(time, flow.clear_until(ship, now_, horizon_, is_lifted));
    }
  }
  return time;
}

void Traffic::schedule(const Address& address, Flow::Entry& entry, std::int64_t time) {
  if (time != never) {
    reviews_.insert({time, address});
  }
  if (time != entry.review) {
    reviews_.erase({std::exchange(entry.review, time), address});
  }
}

// A ship that is about to meet another becomes matter, and so drops itself.
void Traffic::review(std::vector<Box>& matter) {
  const std::vector due(reviews_.begin(), std::ranges::find_if(reviews_, [&](const auto& review) {
                          return review.first > horizon_;
                        }));
  for (const auto& [time, address] : due) {
    Flow::Entry& entry = *flows_[address.first].find(address.second);
    if (const std::int64_t next = clear_until(entry.ship, true); next > horizon_) {
      schedule(address, entry, next);
    } else {
      matter.push_back(box_of(entry.ship));
    }
  }
}

void Traffic::drop_near(const Box& matter) {
  const auto [least, most] = matter.grown(horizon_ - now_ + contact_range);
  const Box cone{{eighths * least.x, eighths * least.y}, {eighths * most.x, eighths * most.y}};
  for (std::size_t number = 0; number < flows_.size(); ++number) {
    flows_[number].remove_within(cone, horizon_,
                                 [&](const Flow::Berth& berth, const Flow::Entry& entry) {
                                   if (entry.is_lifted) {
                                     dropped_.push_back(entry.ship);
                                   }
                                   if (entry.review != never) {
                                     reviews_.erase({entry.review, {number, berth}});
                                   }
                                 });
  }
}

void Traffic::exchange(Sightings seen, std::int64_t now, std::int64_t horizon, Flip flip) {
  now_ = now;
  horizon_ = horizon;
  for (const Ship& ship : dropped_) {  // Only after an exception.
    seen.matter.push_back(box_of(ship));
  }
  review(seen.matter);
  std::vector<std::pair<Address, std::int64_t>> arrivals;
  for (const Ship& ship : seen.ships) {
    if (const std::int64_t time = clear_until(ship, false); time > horizon) {
      const std::size_t number = flow_of(ship);
      arrivals.push_back({{number, flows_[number].add(ship)}, time});
    } else {
      seen.matter.push_back(box_of(ship));
    }
  }
  for (const Box& matter : seen.matter) {
    drop_near(matter);
  }

  std::vector<Cell> cells;
  const auto add_cell = [&](Cell cell) { cells.push_back(cell); };
  std::vector<Flow::Entry*> lifted;
  for (const auto& [address, time] : arrivals) {
    if (Flow::Entry* const entry = flows_[address.first].find(address.second)) {
      schedule(address, *entry, time);
      entry->ship.for_each_cell(now, add_cell);
      lifted.push_back(entry);
    }
  }
  for (const Ship& ship : dropped_) {
    ship.for_each_cell(now, add_cell);
  }
  flip(cells);
  dropped_.clear();
  for (Flow::Entry* entry : lifted) {
    entry->is_lifted = true;
  }
}

void Traffic::recall(std::int64_t now, Flip flip) {
  std::vector<Cell> cells;
  for_each_ship([&](const Ship& ship) {
    ship.for_each_cell(now, [&](Cell cell) { cells.push_back(cell); });
  });
  flip(cells);
  flows_.clear();
  reviews_.clear();
  dropped_.clear();
}

}  // namespace vivace::detail
