#include "objects/separator.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <numeric>
#include <utility>

#include "support/disjoint_sets.hpp"

namespace vivace::detail::inline objects {
namespace {

// The cache starts afresh at about 16 MiB.
constexpr std::size_t most_known_cells = 1'000'000;

// Chaos that looks like ash shows ever new small shapes. They are forgotten at about 2 MiB.
constexpr std::size_t most_small_shapes = 50'000;

// A larger pair of clusters is joined rather than compared cell by cell; `split` parts them again.
constexpr std::size_t most_cell_pairs = 20'000;

Cells cells_of_image(std::uint64_t image) {
  Cells cells;
  for (; image != 0; image &= image - 1) {
    cells.push_back({std::countr_zero(image) % 8, std::countr_zero(image) / 8});
  }
  return cells;
}

PeriodicShape described(Object object, std::vector<Part> parts) {
  const auto period = static_cast<double>(object.period());
  MovingBox box{static_cast<double>(object.shift.x) / period,
                static_cast<double>(object.shift.y) / period,
                {infinity, -infinity},
                {infinity, -infinity}};
  const auto widen = [](Interval& interval, double place) {
    interval = {std::min(interval.least, place), std::max(interval.most, place)};
  };
  double time = 0;
  for (const Cells& phase : object.phases) {
    for (const Cell& cell : phase) {
      widen(box.columns, static_cast<double>(cell.x) - box.speed_x * time);
      widen(box.rows, static_cast<double>(cell.y) - box.speed_y * time);
    }
    ++time;
  }
  return {std::move(object), box, std::move(parts)};
}

// For clusters that stand still: whether any phase of one may be within reach of any of the other.
bool may_touch(const Cluster& first, const Cluster& second) {
  const auto all_phases = [](const Cluster& cluster) {
    Cells cells;
    for (std::int64_t time = 0; time < cluster.shape->object.period(); ++time) {
      cluster.add_cells(time, cells);
    }
    return cells;
  };
  const Cells one = all_phases(first);
  const Cells two = all_phases(second);
  return one.size() * two.size() > most_cell_pairs ||
         std::ranges::find_first_of(one, two, [](const Cell& left, const Cell& right) {
           return std::max(std::abs(left.x - right.x), std::abs(left.y - right.y)) <=
                  engine::ships::contact_range;
         }) != one.end();
}

// Joins the clusters that move together and may touch. Returns false if any two will collide.
bool join_touching(std::vector<Cluster>& clusters, DisjointSets& forest) {
  // The order is fixed, so that the result does not depend on how the cells were stored.
  std::ranges::sort(clusters, {}, [](const Cluster& cluster) {
    return std::pair(!cluster.shape->object.moves(),
                     static_cast<double>(cluster.corner.x) + cluster.shape->box.columns.least);
  });
  std::vector<MovingBox> boxes;
  boxes.reserve(clusters.size());
  for (const Cluster& cluster : clusters) {
    boxes.emplace_back(cluster.shape->box).corner = cluster.corner;
  }
  return for_each_meeting(boxes, [&](int first, int second) {
    if (boxes[first].speed_x != boxes[second].speed_x ||
        boxes[first].speed_y != boxes[second].speed_y) {
      return false;
    }
    if (clusters[first].shape->object.moves() || may_touch(clusters[first], clusters[second])) {
      forest.join(first, second);
    }
    return true;
  });
}

}  // namespace

// Groups of cells that can take in their neighbours.
class Separator::Groups {
 public:
  explicit Groups(std::vector<Cells> all) : cells(std::move(all)), owners_(cells.size()) {
    std::iota(owners_.begin(), owners_.end(), 0);
  }

  // Moves into one group all the others that have a cell in the box, and returns their numbers.
  std::vector<int> take_in(int index, const Box& box) {
    if (places_.empty()) {
      index_cells();
    }
    std::vector<int> taken;
    for (auto place = first_from(box.least); place != places_.end() && place->y <= box.most.y;) {
      if (place->x < box.least.x || place->x > box.most.x) {
        place = first_from({box.least.x, place->y + (place->x > box.most.x ? 1 : 0)});
      } else if (const int other = owner_of((place++)->group); other != index) {
        std::ranges::copy(std::exchange(cells[other], {}), std::back_inserter(cells[index]));
        owners_[taken.emplace_back(other)] = index;
      }
    }
    sort_cells(cells[index]);
    return taken;
  }

  std::vector<Cells> cells;

 private:
  struct Place {
    std::int64_t y;
    std::int64_t x;
    int group;

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  void index_cells() {
    for (int group = 0; group < std::ssize(cells); ++group) {
      for (const Cell cell : cells[group]) {
        places_.push_back({cell.y, cell.x, group});
      }
    }
    std::ranges::sort(places_);
  }

  [[nodiscard]] std::vector<Place>::const_iterator first_from(Cell cell) const {
    return std::ranges::lower_bound(places_, Place{cell.y, cell.x, 0});
  }

  int owner_of(int group) {
    while (owners_[group] != group) {
      group = owners_[group] = owners_[owners_[group]];
    }
    return group;
  }

  // Each cell with its first group, in reading order. It is made when it is first needed.
  std::vector<Place> places_;
  // For each group, the one that took it in, or else itself.
  std::vector<int> owners_;
};

Separator::Separator(const World& world, std::size_t memory_bytes)
    : world_(world), evolver_(world, memory_bytes) {}

// Returns the corner that the key is measured from.
Cell Separator::make_key(const Cells& cells) {
  const Cell corner{std::ranges::min(cells, {}, &Cell::x).x, cells.front().y};
  key_.resize(cells.size() * sizeof(Cell));
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell local{cells[index].x - corner.x, cells[index].y - corner.y};
    std::memcpy(&key_[index * sizeof(Cell)], &local, sizeof(Cell));
  }
  return corner;
}

// Splitting is slow, and an object with a long period turns up in each of its phases.
std::vector<Part> Separator::parts_of(const Object& object) {
  for (std::int64_t time = world_.stride; time < object.period(); time += world_.stride) {
    make_key(object.phases[time]);
    if (const auto found = known_.find(key_);
        found != known_.end() && found->second->parts.size() == 1) {
      return {{object, found->second->parts.front().apgcode}};
    }
  }
  return split(object, world_);
}

Cluster Separator::cluster_of(const Cells& cells, std::int64_t longest_period) {
  const Cell corner = make_key(cells);
  if (const auto found = known_.find(key_); found != known_.end()) {
    // What the cache holds must not change a result, or a census would depend on its threads.
    const bool in_time = found->second->object.period() <= longest_period;
    return {corner, in_time ? found->second : nullptr};
  }
  const Cells shape = shape_of(cells).cells;
  std::optional<Object> object = evolver_.find_object(shape, longest_period);
  if (!object) {
    return {corner, nullptr};
  }
  if (known_cells_ > most_known_cells) {
    known_.clear();
    known_cells_ = 0;
  }
  known_cells_ += (shape.size() + 8) * (2 * object->phases.size() + 3);
  std::vector<Part> parts = parts_of(*object);
  make_key(cells);  // `parts_of` has made other keys.
  return {corner, known_[key_] = std::make_shared<PeriodicShape>(
                      described(std::move(*object), std::move(parts)))};
}

// A piece that is not periodic alone may be part of a larger object, such as a shuttle with its
// blocks. So it takes in ever more of the groups around it, until it is periodic.
bool Separator::join_until_periodic(int index, Groups& groups, std::vector<Cluster>& clusters) {
  const Box box = box_of(groups.cells[index]);
  // Nothing that is further than light travels in a period can belong to it.
  for (std::int64_t radius = std::int64_t{2} * engine::ships::contact_range;
       radius <= longest_period_; radius += radius / 2) {
    const std::vector<int> taken = groups.take_in(index, box.grown(radius));
    for (const int other : taken) {
      clusters[other] = {};
    }
    clusters[index] = taken.empty() ? Cluster{} : cluster_of(groups.cells[index]);
    if (clusters[index].shape) {
      return true;
    }
  }
  return false;
}

// A null result proves nothing. The caller then lists the cells, and tries them the slower way.
const std::shared_ptr<const PeriodicShape>& Separator::small_shape(std::uint64_t image) {
  if (const auto found = small_shapes_.find(image); found != small_shapes_.end()) {
    return found->second;
  }
  const Cells cells = cells_of_image(image);
  return small_shapes_[image] = chains(cells, engine::ships::contact_range).size() == 1
                                    ? cluster_of(cells).shape
                                    : nullptr;
}

// Looks up the small objects by their images, and lists only the cells that are left. Returns
// nothing unless each chain of cells is periodic by itself.
std::optional<std::vector<Cluster>> Separator::clusters_of_chains(
    const engine::tiles::Plane& plane) {
  if (small_shapes_.size() > most_small_shapes) {
    small_shapes_.clear();
  }
  std::vector<Cluster> clusters;
  clusters.reserve(64);
  Cells others;
  plane.for_each_patch([&](const engine::ships::Patch& patch) {
    world_.task.check();
    patch.for_each_isolated_shape([&](Cell cell,
                                      std::optional<engine::ships::IsolatedShape>& small) {
      const auto* const known = small ? &small_shape(small->image) : nullptr;
      if (!small || !*known || (*known)->object.period() > longest_period_) {
        others.push_back(cell);
        small.reset();
      } else if (cell == Cell{small->corner.x + std::countr_zero(small->image), small->corner.y}) {
        // A shape may lie in several squares. Only the square with its first cell counts it.
        clusters.push_back({small->corner, *known});
      }
      return true;
    });
  });
  plane.for_each_lifted_cell([&](Cell cell) { others.push_back(cell); });
  sort_many_cells(others, world_.task);
  for (const Cells& chain : chains(others, engine::ships::contact_range)) {
    if (!clusters.emplace_back(cluster_of(chain)).shape) {
      return std::nullopt;
    }
  }
  return clusters;
}

std::optional<std::vector<Cluster>> Separator::clusters_of_groups(std::vector<Cells> cells) {
  std::vector<Cluster> clusters(cells.size());
  Groups groups(std::move(cells));
  for (int index = 0; index < std::ssize(clusters); ++index) {
    if (groups.cells[index].empty()) {
      continue;
    }
    clusters[index] = cluster_of(groups.cells[index]);
    if (!clusters[index].shape && !join_until_periodic(index, groups, clusters)) {
      return std::nullopt;
    }
  }
  std::erase_if(clusters, [](const Cluster& cluster) { return !cluster.shape; });
  return clusters;
}

// Makes one cluster of those with the same label.
std::optional<std::vector<Cluster>> Separator::merged(const std::vector<Cluster>& parts,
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
    if (const int label = labels[index]; !clusters[label].shape) {
      clusters[label] = sizes[label] == 1 ? parts[index] : cluster_of(joined[label]);
      if (!clusters[label].shape) {
        return clusters_of_groups(groups_from(1));
      }
    }
  }
  return clusters;
}

std::optional<std::vector<Cluster>> Separator::separate(const Evolver& evolver,
                                                        std::int64_t longest_period) {
  longest_period_ = longest_period;
  std::optional<std::vector<Cluster>> clusters = clusters_of_chains(evolver.plane());
  if (!clusters) {
    clusters = clusters_of_groups(chains(evolver.cells(), engine::ships::contact_range));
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
    clusters = merged(*clusters, labels);
  }
  return clusters;
}

}  // namespace vivace::detail::inline objects
