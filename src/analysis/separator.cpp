#include "analysis/separator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "support/disjoint_sets.hpp"

namespace vivace::detail {
namespace {

// The cache starts afresh at about 16 MiB.
constexpr std::size_t most_known_cells = 1'000'000;

// Chaos that passes for ash shows ever new islets. They are forgotten at about 2 MiB.
constexpr std::size_t most_known_islets = 50'000;

// A larger pair of clusters is joined rather than compared cell by cell; `split` parts them again.
constexpr std::size_t most_cell_pairs = 20'000;

constexpr double infinity = std::numeric_limits<double>::infinity();

Cells cells_of_image(std::uint64_t image) {
  Cells cells;
  for (; image != 0; image &= image - 1) {
    cells.push_back({std::countr_zero(image) % 8, std::countr_zero(image) / 8});
  }
  return cells;
}

Periodic describe(Cycle cycle, const World& world) {
  const auto period = static_cast<double>(cycle.phases.size());
  Periodic periodic{{},
                    static_cast<double>(cycle.shift.x) / period,
                    static_cast<double>(cycle.shift.y) / period,
                    {infinity, -infinity},
                    {infinity, -infinity},
                    object_codes(cycle, world)};
  const auto widen = [](Interval& interval, double place) {
    interval = {std::min(interval.least, place), std::max(interval.most, place)};
  };
  double time = 0;
  for (const Cells& phase : cycle.phases) {
    for (const Cell& cell : phase) {
      widen(periodic.columns, static_cast<double>(cell.x) - periodic.speed_x * time);
      widen(periodic.rows, static_cast<double>(cell.y) - periodic.speed_y * time);
    }
    ++time;
  }
  periodic.cycle = std::move(cycle);
  return periodic;
}

// The times at which two spans are within reach, if the second starts `offset` further on and gains
// `speed`. The half cell of slack is far more than rounding can lose.
Interval times_in_reach(Interval first, Interval second, std::int64_t offset, double speed) {
  const double slack = contact_range + 0.5;
  const double least = first.least - second.most - slack - static_cast<double>(offset);
  const double most = first.most - second.least + slack - static_cast<double>(offset);
  if (speed == 0) {
    return least <= 0 && most >= 0 ? Interval{-infinity, infinity} : Interval{infinity, -infinity};
  }
  return speed > 0 ? Interval{least / speed, most / speed} : Interval{most / speed, least / speed};
}

bool boxes_will_meet(const Cluster& first, const Cluster& second) {
  const Periodic& one = *first.periodic;
  const Periodic& two = *second.periodic;
  const Interval across = times_in_reach(one.columns, two.columns, second.corner.x - first.corner.x,
                                         two.speed_x - one.speed_x);
  const Interval down = times_in_reach(one.rows, two.rows, second.corner.y - first.corner.y,
                                       two.speed_y - one.speed_y);
  return std::max({across.least, down.least, 0.0}) <= std::min(across.most, down.most);
}

// For clusters that stand still: whether any phase of one may be within reach of any of the other.
bool may_touch(const Cluster& first, const Cluster& second) {
  const auto all_phases = [](const Cluster& cluster) {
    Cells cells;
    for (std::int64_t time = 0; time < std::ssize(cluster.periodic->cycle.phases); ++time) {
      cluster.add_cells(time, cells);
    }
    return cells;
  };
  const Cells one = all_phases(first);
  const Cells two = all_phases(second);
  return one.size() * two.size() > most_cell_pairs ||
         std::ranges::find_first_of(one, two, [](const Cell& left, const Cell& right) {
           return std::max(std::abs(left.x - right.x), std::abs(left.y - right.y)) <= contact_range;
         }) != one.end();
}

// Joins the clusters that move together and may touch. Returns false if any two will collide.
bool join_touching(std::vector<Cluster>& clusters, DisjointSets& forest) {
  // Ships first, and then from the west, so that those that stand still meet few others.
  const auto west = [](const Cluster& cluster) {
    return static_cast<double>(cluster.corner.x) + cluster.periodic->columns.least;
  };
  std::ranges::sort(clusters, {}, [&](const Cluster& cluster) {
    return std::pair(!cluster.periodic->moves(), west(cluster));
  });
  for (int first = 0; first < std::ssize(clusters); ++first) {
    const Periodic& one = *clusters[first].periodic;
    const double east =
        static_cast<double>(clusters[first].corner.x) + one.columns.most + contact_range;
    for (int second = first + 1;
         second < std::ssize(clusters) && (one.moves() || west(clusters[second]) <= east);
         ++second) {
      const Periodic& two = *clusters[second].periodic;
      if (!boxes_will_meet(clusters[first], clusters[second])) {
        continue;
      }
      if (one.speed_x != two.speed_x || one.speed_y != two.speed_y) {
        return false;
      }
      if (one.moves() || may_touch(clusters[first], clusters[second])) {
        forest.join(first, second);
      }
    }
  }
  return true;
}

}  // namespace

Separator::Separator(const World& world, std::size_t memory_bytes)
    : world_(world), evolver_(world, memory_bytes) {}

Cluster Separator::classify(const Cells& cells) {
  const Cell corner{std::ranges::min(cells, {}, &Cell::x).x, cells.front().y};
  key_.clear();
  for (const Cell& cell : cells) {
    const Cell local{cell.x - corner.x, cell.y - corner.y};
    key_.append(reinterpret_cast<const char*>(&local), sizeof(local));
  }
  if (const auto found = known_.find(key_); found != known_.end()) {
    // What the cache holds must not change a result, or a census would depend on its threads.
    const bool in_time = std::ssize(found->second->cycle.phases) <= longest_period_;
    return {corner, in_time ? found->second : nullptr};
  }
  const Cells shape = shape_of(cells).cells;
  const auto recurrence = evolver_.find_recurrence(shape, longest_period_, *interrupted_);
  auto cycle = recurrence ? evolver_.record(shape, *recurrence) : std::nullopt;
  if (!cycle) {
    return {corner, nullptr};
  }
  if (known_cells_ > most_known_cells) {
    known_.clear();
    known_cells_ = 0;
  }
  known_cells_ += (shape.size() + 8) * (cycle->phases.size() + 2);
  return {corner, known_[key_] = std::make_shared<Periodic>(describe(std::move(*cycle), world_))};
}

Cluster Separator::classify(const Cells& cells, std::int64_t longest_period,
                            Interrupt interrupted) {
  longest_period_ = longest_period;
  interrupted_ = &interrupted;
  return classify(cells);
}

// A piece that is not periodic alone may be part of a larger object, such as a shuttle with its
// blocks. Takes in ever more of what lies around it. Groups that are taken in become empty.
bool Separator::explain_with_neighbors(std::size_t index, std::vector<Cells>& groups,
                                       std::vector<Cluster>& clusters) {
  Cells& cells = groups[index];
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  const Cell least{west.x, cells.front().y};
  const Cell most{east.x, cells.back().y};
  // Nothing that is further than light travels in a period can belong to it.
  for (std::int64_t radius = 2L * contact_range; radius <= longest_period_; radius += radius / 2) {
    const auto is_near = [&](const Cell& cell) {
      return std::max({least.x - cell.x, cell.x - most.x, least.y - cell.y, cell.y - most.y}) <=
             radius;
    };
    const std::size_t before = cells.size();
    for (std::size_t other = 0; other < groups.size(); ++other) {
      if (other != index && std::ranges::any_of(groups[other], is_near)) {
        std::ranges::copy(std::exchange(groups[other], {}), std::back_inserter(cells));
        clusters[other] = {};
      }
    }
    sort_cells(cells);
    clusters[index] = cells.size() > before ? classify(cells) : Cluster{};
    if (clusters[index].periodic) {
      return true;
    }
  }
  return false;
}

// A null is only a hint, which leaves the islet to the general way.
const std::shared_ptr<const Periodic>& Separator::common_object(std::uint64_t image) {
  if (const auto found = common_.find(image); found != common_.end()) {
    return found->second;
  }
  const Cells cells = cells_of_image(image);
  return common_[image] =
             chains(cells, contact_range).size() == 1 ? classify(cells).periodic : nullptr;
}

// Takes the small objects off by their images, and lists only the cells that are left. Nothing
// unless each chain is periodic by itself.
std::optional<std::vector<Cluster>> Separator::classify_quickly(const Plane& plane) {
  if (common_.size() > most_known_islets) {
    common_.clear();
  }
  std::vector<Cluster> clusters;
  clusters.reserve(64);
  Cells others;
  plane.for_each_patch([&](const Patch& patch) {
    world_.poll();
    patch.for_each_islet([&](Cell cell, std::optional<Islet>& islet) {
      const auto* const known = islet ? &common_object(islet->image) : nullptr;
      if (!islet || !*known || std::ssize((*known)->cycle.phases) > longest_period_) {
        others.push_back(cell);
        islet.reset();
      } else if (cell == Cell{islet->corner.x + std::countr_zero(islet->image), islet->corner.y}) {
        clusters.push_back(
            {islet->corner, *known});  // Of its squares, the one with its first cell.
      }
      return true;
    });
  });
  plane.fleet().for_each_cell(plane.time(), [&](Cell cell) { others.push_back(cell); });
  sort_many_cells(others, world_.poll);
  for (const Cells& chain : chains(others, contact_range)) {
    if (!clusters.emplace_back(classify(chain)).periodic) {
      return std::nullopt;
    }
  }
  return clusters;
}

std::optional<std::vector<Cluster>> Separator::classify_all(std::vector<Cells> groups) {
  std::vector<Cluster> clusters(groups.size());
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (groups[index].empty()) {
      continue;
    }
    clusters[index] = classify(groups[index]);
    if (!clusters[index].periodic && !explain_with_neighbors(index, groups, clusters)) {
      return std::nullopt;
    }
  }
  std::erase_if(clusters, [](const Cluster& cluster) { return !cluster.periodic; });
  return clusters;
}

// Makes one cluster of those with the same label.
std::optional<std::vector<Cluster>> Separator::merge(const std::vector<Cluster>& parts,
                                                     const std::vector<int>& labels) {
  std::vector<int> sizes(std::ranges::max(labels) + 1);
  std::ranges::for_each(labels, [&](int label) { ++sizes[label]; });
  const auto groups_from = [&](int least_size) {
    std::vector<Cells> groups(sizes.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (sizes[labels[index]] >= least_size) {
        parts[index].add_cells(0, groups[labels[index]]);
      }
    }
    std::ranges::for_each(groups, sort_cells);
    return groups;
  };
  const std::vector<Cells> joined = groups_from(2);
  std::vector<Cluster> clusters(sizes.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (const int label = labels[index]; !clusters[label].periodic) {
      clusters[label] = sizes[label] == 1 ? parts[index] : classify(joined[label]);
      if (!clusters[label].periodic) {
        return classify_all(groups_from(1));
      }
    }
  }
  return clusters;
}

std::optional<std::vector<Cluster>> Separator::separate(const Evolver& evolver,
                                                        std::int64_t longest_period,
                                                        Interrupt interrupted) {
  longest_period_ = longest_period;
  interrupted_ = &interrupted;
  std::optional<std::vector<Cluster>> clusters = classify_quickly(evolver.plane());
  if (!clusters) {
    clusters = classify_all(chains(evolver.cells(), contact_range));
  }
  while (clusters) {
    DisjointSets forest(clusters->size());
    if (!join_touching(*clusters, forest)) {
      return std::nullopt;
    }
    const std::vector<int> labels = forest.labels();
    if (labels.empty() || labels.back() + 1 == std::ssize(labels)) {
      break;
    }
    clusters = merge(*clusters, labels);
  }
  return clusters;
}

}  // namespace vivace::detail
