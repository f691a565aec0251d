#include "engine/streams/velocity_group.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>

namespace vivace::detail::engine::streams {
namespace {

using Range = VelocityGroup::Range;

// A check looks at most this many lanes beyond the horizon. The ship is checked again when it gets
// there.
constexpr int most_lanes_ahead = 8;

// Larger than any coordinate or time, yet small enough to multiply by a speed.
constexpr std::int64_t far_away = std::int64_t{1} << 54;

Range moved(Range range, std::int64_t by) { return {range.least + by, range.most + by}; }
Range grown(Range range, std::int64_t by) { return {range.least - by, range.most + by}; }
Range joined(Range range, std::int64_t value) {
  return {std::min(range.least, value), std::max(range.most, value)};
}

// The generations from now during which a range that moves at `speed` overlaps a still range,
// rounded outwards. If they never overlap, `least` is greater than `most`.
Range times_of_meeting(Range moving, std::int64_t speed, Range still) {
  Range gaps{still.least - moving.most, still.most - moving.least};
  if (speed == 0) {
    return {0, gaps.least <= 0 && gaps.most >= 0 ? far_away : -1};
  }
  if (speed < 0) {
    gaps = {-gaps.most, -gaps.least};
  }
  return {std::max<std::int64_t>(gaps.least / std::abs(speed), 0),
          gaps.most < 0 ? -1 : ceil_divide(gaps.most, std::abs(speed))};
}

}  // namespace

VelocityGroup::VelocityGroup(Cell velocity)
    : velocity_(velocity),
      direction_{velocity.x / std::gcd(velocity.x, velocity.y),
                 velocity.y / std::gcd(velocity.x, velocity.y)} {}

// Gives the coordinate across as x, and the coordinate along as y.
Cell VelocityGroup::project(Cell point) const {
  return {direction_.x * point.y - direction_.y * point.x,
          direction_.x * point.x + direction_.y * point.y};
}

VelocityGroup::Extent VelocityGroup::extent_of(const Box& box) const {
  const Cell first = project(box.least);
  Extent extent{{first.x, first.x}, {first.y, first.y}};
  for (const Cell corner : {box.most, {box.least.x, box.most.y}, {box.most.x, box.least.y}}) {
    extent = {joined(extent.across, project(corner).x), joined(extent.along, project(corner).y)};
  }
  return extent;
}

// The extent also holds the ship's cells at any later time, if it is moved at the ship's own
// velocity.
VelocityGroup::Extent VelocityGroup::extent_of(const ships::Ship& ship, std::int64_t now) const {
  const ships::ShipKind& kind = *ship.kind;
  const auto [known, is_new] =
      extents_.try_emplace(&kind, Extent{{far_away, -far_away}, {far_away, -far_away}});
  Extent& extent = known->second;
  for (int time = 0; is_new && time < ships::ShipKind::period; ++time) {
    for (const Cell& cell : kind.phases[time]) {
      const Cell at = project({ships::eighths * cell.x - kind.shift.x * time,
                               ships::eighths * cell.y - kind.shift.y * time});
      extent = {joined(extent.across, at.x), joined(extent.along, at.y)};
    }
  }
  const std::int64_t flown = now - ship.time;
  const Cell at =
      project({ships::eighths * ship.corner.x + kind.shift.x * flown - velocity_.x * now,
               ships::eighths * ship.corner.y + kind.shift.y * flown - velocity_.y * now});
  return {moved(extent.across, at.x), moved(extent.along, at.y)};
}

VelocityGroup::Position VelocityGroup::add(const ships::Ship& ship) {
  const auto [across, along] = extent_of(ship, ship.time);
  widest_ = std::max(widest_, across.most - across.least);
  longest_ = std::max(longest_, along.most - along.least);
  lanes_[across].emplace(along.least, Entry{ship});
  ++size_;
  return {across, along.least};
}

VelocityGroup::Entry* VelocityGroup::find(const Position& position) {
  const auto lane = lanes_.find(position.lane);
  if (lane == lanes_.end()) {
    return nullptr;
  }
  const auto found = lane->second.find(position.along);
  return found != lane->second.end() ? &found->second : nullptr;
}

void VelocityGroup::for_each(absl::FunctionRef<void(const Entry&)> visit) const {
  for (const auto& [across, lane] : lanes_) {
    for (const auto& [along, entry] : lane) {
      visit(entry);
    }
  }
}

void VelocityGroup::remove_within(const Box& box, std::int64_t time,
                                  absl::FunctionRef<void(const Position&, const Entry&)> leave) {
  const auto [across, along] = extent_of(box.moved({-velocity_.x * time, -velocity_.y * time}));
  for (auto lane = lanes_.lower_bound({across.least - widest_, -far_away});
       lane != lanes_.end() && lane->first.least <= across.most;) {
    Lane& ships = lane->second;
    for (auto next = ships.lower_bound(along.least - longest_);
         next != ships.end() && next->first <= along.most;) {
      if (next->second.ship.envelope(time).meets(box)) {
        leave({lane->first, next->first}, next->second);
        next = ships.erase(next);
        --size_;
      } else {
        ++next;
      }
    }
    lane = ships.empty() ? lanes_.erase(lane) : std::next(lane);
  }
}

// The generations until the path may meet a ship of this lane. While the path is within the lane,
// only the first ship in its way can be met first.
std::int64_t VelocityGroup::wait_in_lane(const Path& path, Range across, const Lane& lane) const {
  const Range in_lane = times_of_meeting(path.extent.across, path.across_speed, across);
  if (in_lane.least > in_lane.most) {
    return far_away;
  }
  const Range start = moved(path.extent.along, path.along_speed * in_lane.least);
  auto first = lane.lower_bound(start.least - longest_);
  if (path.along_speed < 0) {
    first = lane.upper_bound(start.most);
    first = first == lane.begin() ? lane.end() : std::prev(first);
  }
  if (first == lane.end()) {
    return far_away;
  }
  const Range beside = times_of_meeting(path.extent.along, path.along_speed,
                                        {first->first, first->first + longest_});
  const std::int64_t wait = std::max(in_lane.least, beside.least);
  return wait <= std::min(in_lane.most, beside.most) ? wait : far_away;
}

std::int64_t VelocityGroup::safe_until(const ships::Ship& ship, std::int64_t now,
                                       std::int64_t horizon, bool looks_far) const {
  const std::int64_t contact =
      ships::eighths * ships::contact_range * (std::abs(direction_.x) + std::abs(direction_.y));
  const auto [across, along] = extent_of(ship, now);
  const Cell speed = project({ship.kind->shift.x - velocity_.x, ship.kind->shift.y - velocity_.y});
  const Path path{{grown(across, contact), grown(along, contact)}, speed.x, speed.y};
  const Range near{path.extent.across.least - widest_, path.extent.across.most};
  std::int64_t wait = far_away;
  int lanes_ahead = looks_far ? most_lanes_ahead : 0;
  // Lanes are taken in the order in which the ship may first reach them.
  const auto search = [&](auto lane, const auto& end) {
    for (; lane != end; ++lane) {
      const std::int64_t edge = lane->first.least;
      const Range times = times_of_meeting(near, speed.x, {edge, edge});
      if (times.least > times.most || times.least >= wait) {
        return;
      }
      if (now + times.least > horizon && lanes_ahead-- == 0) {
        wait = times.least;
        return;
      }
      wait = std::min(wait, wait_in_lane(path, lane->first, lane->second));
    }
  };
  if (speed.x < 0) {
    search(std::make_reverse_iterator(lanes_.upper_bound({near.most, far_away})), lanes_.rend());
  } else {
    search(lanes_.lower_bound({near.least, -far_away}), lanes_.end());
  }
  return wait == far_away ? never : now + wait;
}

}  // namespace vivace::detail::engine::streams
