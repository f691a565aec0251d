#include "identify/object_list.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "objects/separator.hpp"

namespace vivace::detail::identify {

void ObjectList::add(std::span<const Part> parts, const Bounds& frame, Cell corner,
                     std::int64_t time) {
  for (const auto& [object, apgcode] : parts) {
    if (++tally_[apgcode] == 1 && !object.moves()) {
      standing_period_ = lcm(std::max<Integer>(standing_period_, 1), Integer(object.period()));
    }
    if (keeps_places_) {
      Cells cells;
      object.add_cells(time, corner, cells);
      const Box box = box_of(cells);
      places_.push_back(
          {apgcode,
           common_name(apgcode),
           {frame.x + box.least.x, frame.y + box.least.y, box.width(), box.height()}});
    }
  }
}

bool ObjectList::add_separated(const Cells& cells, std::int64_t period, const World& world,
                               const Bounds& frame, std::int64_t time) {
  if (period > ordinary_period) {
    return false;
  }
  const std::size_t share = world.task.limit_bytes() / 3;
  Evolver evolver(world, share);
  evolver.load(cells);
  const auto clusters = Separator(world, share).separate(evolver, period);
  if (!clusters) {
    return false;
  }
  for (const Cluster& cluster : *clusters) {
    add(cluster.shape->parts, frame, cluster.corner, time);
  }
  return true;
}

void ObjectList::move_into(Identity& identity) {
  std::ranges::sort(places_, {}, [](const PlacedObject& object) {
    return std::tie(object.bounds.y, object.bounds.x, object.apgcode);
  });
  identity.objects = object_table(tally_);
  identity.places = std::move(places_);
}

}  // namespace vivace::detail::identify
