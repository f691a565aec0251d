#include "objects/flight.hpp"

#include <absl/container/flat_hash_set.h>

#include <cmath>
#include <numeric>

#include "engine/ships/patch.hpp"

namespace vivace::detail::inline objects {
namespace {

// This covers the known ships of Life that are not built from streams of gliders.
constexpr std::int64_t longest_flying_period = 1024;

// Cells this near each other are one cluster. A wider reach is tried if some cluster is not
// periodic, as when it is only a spark or a part of a larger ship.
constexpr std::array reaches{engine::ships::contact_range, 6, 20};

/// As `chains`, across the torus's edges too. Each chain is laid out whole on the plane.
std::vector<Cells> chains_on(const Lattice& lattice, const Cells& cells, int reach, Task& task) {
  absl::flat_hash_set<std::pair<std::int64_t, std::int64_t>> unseen;
  for (const Cell cell : cells) {
    unseen.insert(reading_order(cell));
  }
  std::vector<Cells> groups;
  for (const Cell first : cells) {
    if (unseen.erase(reading_order(first)) == 0) {
      continue;
    }
    Cells& group = groups.emplace_back(1, first);
    for (std::size_t next = 0; next < group.size(); ++next) {
      task.check();
      box_around(group[next], reach).for_each([&](Cell near) {
        if (unseen.erase(reading_order(lattice.reduced(near))) != 0) {
          group.push_back(near);
        }
      });
    }
    sort_cells(group);
  }
  return groups;
}

/// The cells by which a cluster's MovingBox reaches from its corner at time 0.
Box envelope_of(const Cluster& cluster) {
  const MovingBox& box = cluster.shape->box;
  const auto down = [](double place) { return static_cast<std::int64_t>(std::floor(place)); };
  const auto up = [](double place) { return static_cast<std::int64_t>(std::ceil(place)); };
  return {{down(box.columns.least), down(box.rows.least)},
          {up(box.columns.most), up(box.rows.most)}};
}

/// The least time in which a cluster's box moves by whole cells, and that move.
Recurrence stride_of(const Cluster& cluster) {
  const Object& object = cluster.shape->object;
  const std::int64_t common = std::gcd(object.period(), std::gcd(object.shift.x, object.shift.y));
  return {object.period() / common, {object.shift.x / common, object.shift.y / common}};
}

/// A time before which two clusters are never in contact. Nothing if they never are.
std::optional<Integer> time_apart(const Cluster& one, const Cluster& two, const Lattice& lattice) {
  const Recurrence first = stride_of(one);
  const Recurrence second = stride_of(two);
  const std::int64_t time = std::lcm(first.period, second.period);
  // In each `time`, the second box moves by `gain` against the first.
  const Cell gain{second.shift.x * (time / second.period) - first.shift.x * (time / first.period),
                  second.shift.y * (time / second.period) - first.shift.y * (time / first.period)};
  const Box mine = envelope_of(one).moved(one.corner);
  const Box yours = envelope_of(two).moved(two.corner);
  const Box contact = Box{{mine.least.x - yours.most.x, mine.least.y - yours.most.y},
                          {mine.most.x - yours.least.x, mine.most.y - yours.least.y}}
                          .grown(engine::ships::contact_range);
  // This holds each place from which contact can come within the next `time`.
  const std::optional<Integer> steps =
      lattice.first_visit(gain, contact.joined(contact.moved({-gain.x, -gain.y})));
  return steps ? std::optional<Integer>(*steps * time) : std::nullopt;
}

std::optional<Flight> flight_by(int reach, const Cells& cells, const Lattice& lattice,
                                Separator& separator, Task& task) {
  Flight flight;
  for (const Cells& chain : chains_on(lattice, cells, reach, task)) {
    const Cluster& cluster =
        flight.clusters.emplace_back(separator.cluster_of(chain, longest_flying_period));
    if (!cluster.shape) {
      return std::nullopt;
    }
    const Box box = envelope_of(cluster).grown(engine::ships::contact_range);
    if (lattice.has_copy_within({box.width(), box.height()})) {
      return std::nullopt;
    }
  }
  for (const Cluster& one : flight.clusters) {
    for (const Cluster& two : std::span(std::as_const(flight.clusters).data(), &one)) {
      task.check();
      const std::optional<Integer> time = time_apart(one, two, lattice);
      if (time == 0) {
        return std::nullopt;
      }
      flight.duration =
          time && (!flight.duration || time < flight.duration) ? time : flight.duration;
    }
  }
  return flight;
}

}  // namespace

std::optional<Flight> flight_of(const Cells& cells, const Lattice& lattice, Separator& separator,
                                Task& task) {
  for (const int reach : reaches) {
    if (std::optional<Flight> flight = flight_by(reach, cells, lattice, separator, task)) {
      return flight;
    }
  }
  return std::nullopt;
}

}  // namespace vivace::detail::inline objects
