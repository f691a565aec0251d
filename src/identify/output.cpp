// Finds what each node of a proved diagram makes. One repeat of each link is cut out and taken
// apart into objects. An object's speed, compared with the speeds of the link's two ends, says how
// many such objects enter the link at either end in a period. Summed over a node's links, whatever
// merely passes the node cancels out. The rest is what the node makes or takes in.
#include "identify/output.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "identify/wick.hpp"
#include "objects/names.hpp"
#include "objects/separator.hpp"

namespace vivace::detail::identify {
namespace {

constexpr std::string_view wick_code = "zz_WICK";

// A group of cells that runs on for further than this beyond its repeat is taken to be endless.
constexpr double longest_group = 1024;

// Sums of a few exact fractions are this close to the truth.
constexpr double rounding = 1e-6;

// What a node puts into its links, less what it takes out.
struct Flow {
  // The objects in a period, by their apgcode and whether they are ships.
  std::map<std::pair<std::string, bool>, double> made;
  // Whether ash comes to it. It is then a signal on another node's trail, or the fire on a fuse.
  bool follows_trail = false;
};

// A stretch of a link about its middle, with cells that are relative to `origin`.
struct Stretch {
  Cell origin;
  // One repeat, which begins at `origin`.
  Segment repeat;
  // In repeats, on either side of that one.
  double margin;
  Cells cells{};
};

Stretch stretch_of(const Timeline& timeline, const Diagram& diagram, Link link) {
  const Point middle = diagram.place(link, timeline.time()).at(0.5);
  const Point step = Point::at(displacement(diagram.moves[link.from], diagram.moves[link.to]));
  const double spare =
      (diagram.place(link, timeline.time()).at(middle_third.last) - middle).length();
  Stretch stretch{{std::llround(middle.x), std::llround(middle.y)},
                  {{}, step},
                  std::min(longest_group + step.length(), spare - step.length()) / step.length()};
  const Segment axis = stretch.repeat.part(-stretch.margin, 1 + stretch.margin);
  const double length = (axis.to - axis.from).length();
  const double reach = diagram.width + 2 * diagram.light_reach();
  descend(tree_of(timeline.now()), [&](const LiveSquare& square) {
    const Point center = square.center - Point::at(stretch.origin);
    const bool is_near = std::abs(axis.share_at(center) - 0.5) <= 0.5 + square.radius / length &&
                         axis.distance(center) <= reach + 2 * square.radius;
    if (is_near && square.leaf != nullptr) {
      constexpr double half = (leaf_side - 1) / 2.0;
      square.leaf->for_each_cell([&](int column, int row) {
        stretch.cells.push_back(
            {std::llround(center.x - half) + column, std::llround(center.y - half) + row});
      });
    }
    return is_near;
  });
  sort_many_cells(stretch.cells, timeline.world.task);
  return stretch;
}

// One copy of each group of cells: those that begin in the repeat, moved on by `offset` of itself.
// Nothing if a group may go on beyond the stretch.
std::optional<Cells> one_repeat(const Stretch& stretch, const std::vector<Cells>& groups,
                                double offset) {
  Cells cells;
  for (const Cells& group : groups) {
    const auto along = [&](Cell cell) { return stretch.repeat.share_at(Point::at(cell)); };
    const auto [first, last] = std::ranges::minmax(group, {}, along);
    if (along(last) - along(first) > stretch.margin * 0.75) {
      return std::nullopt;
    }
    // Whole numbers, so that a group on the boundary is counted exactly once.
    const Point step = stretch.repeat.to;
    const double begins = step.dot(Point::at(first)) - std::floor(offset * step.dot(step));
    if (begins >= 0 && begins < step.dot(step)) {
      cells.insert(cells.end(), group.begin(), group.end());
    }
  }
  sort_cells(cells);
  return cells;
}

// Whether objects go on in the pattern's company as they do alone.
bool are_independent(Timeline& timeline, const std::vector<Cluster>& clusters, Cell origin,
                     std::int64_t elapsed) {
  Cells cells;
  for (const Cluster& cluster : clusters) {
    cluster.add_cells(elapsed, cells);
  }
  return (Pattern(cells)
              .with_rule(timeline.now().rule())
              .with_generation(timeline.now().generation())
              .translated(origin.x, origin.y) -
          timeline.now())
      .empty();
}

// The objects in one repeat of a stretch, or nothing if no way is found to part them.
std::optional<std::vector<Cluster>> objects_in(Timeline& timeline, const Diagram& diagram,
                                               const Stretch& stretch) {
  const World& world = timeline.world;
  timeline.advance(diagram.period);
  Evolver evolver(world, timeline.memory_bytes() / 2);
  Separator separator(world, timeline.memory_bytes() / 2);
  // A wide reach keeps a Cordership whole, and a narrow one parts a dense stream.
  for (const int reach : {32, 8, 2, 1}) {
    const std::vector<Cells> groups = chains(stretch.cells, reach);
    for (const double offset : {0.0, -0.3, -0.5, -0.7}) {
      const std::optional<Cells> cells = one_repeat(stretch, groups, offset);
      if (!cells) {
        break;
      }
      evolver.load(*cells);
      auto clusters = separator.separate(evolver, diagram.period);
      if (clusters && are_independent(timeline, *clusters, stretch.origin, diagram.period)) {
        return clusters;
      }
    }
  }
  return std::nullopt;
}

// The flow of each node, or nothing if some link is neither separate objects nor a wick.
std::optional<std::vector<Flow>> flows_of(Timeline& timeline, const Diagram& diagram) {
  std::vector<Flow> flows(diagram.moves.size());
  for (const Link link : diagram.links) {
    const Segment speeds = diagram.place(link, 1);
    const Stretch stretch = stretch_of(timeline, diagram, link);
    const int parity = bit_of(timeline.now().generation(), 0);
    const std::optional<std::vector<Cluster>> clusters = objects_in(timeline, diagram, stretch);
    if (!clusters) {
      const Cell step = displacement(diagram.moves[link.from], diagram.moves[link.to]);
      const std::int64_t repeats = std::max<std::int64_t>(std::llround(stretch.margin / 2), 1);
      if (!is_wick(stretch.cells, step, repeats, timeline.world.transitions[parity])) {
        return std::nullopt;
      }
      flows[speeds.from.length() > speeds.to.length() ? link.from : link.to]
          .made[{std::string(wick_code), false}] = 1;
      continue;
    }
    for (const Cluster& cluster : *clusters) {
      const double share =
          speeds.share_at({cluster.shape->box.speed_x, cluster.shape->box.speed_y});
      for (const auto& [object, code] : cluster.shape->parts) {
        flows[link.from].made[{code, object.moves()}] += share;
        flows[link.to].made[{code, object.moves()}] += 1 - share;
      }
      flows[link.from].follows_trail |= !cluster.shape->object.moves() && share < -rounding;
      flows[link.to].follows_trail |= !cluster.shape->object.moves() && share > 1 + rounding;
    }
  }
  for (Flow& flow : flows) {
    std::erase_if(flow.made, [](const auto& entry) { return std::abs(entry.second) < rounding; });
  }
  return flows;
}

bool is_source(const Flow& flow) {
  return !flow.made.empty() && !flow.follows_trail &&
         std::ranges::all_of(flow.made, [](const auto& entry) { return entry.second > 0; });
}

}  // namespace

std::optional<Identity> identify_engine(Timeline& timeline, const Diagram& diagram) {
  const std::vector<Flow> flows = flows_of(timeline, diagram).value_or(std::vector<Flow>());
  if (std::ranges::count_if(flows, is_source) != 1) {
    return std::nullopt;
  }
  const auto engine = static_cast<int>(std::ranges::find_if(flows, is_source) - flows.begin());
  const auto [period, shift] = least_recurrence(timeline, diagram, engine, hub);
  Tally emitted;
  bool has_only_ships = true;
  for (const auto& [object, count] : flows[engine].made) {
    const auto& [code, is_ship] = object;
    const double each = code == wick_code ? 1
                                          : count * static_cast<double>(period) /
                                                static_cast<double>(diagram.period);
    if (std::abs(each - std::round(each)) > rounding) {
      return std::nullopt;
    }
    emitted[code] = std::llround(each);
    has_only_ships = has_only_ships && is_ship;
  }
  const PatternKind moving = has_only_ships ? PatternKind::rake : PatternKind::puffer;
  return Identity{
      .kind = shift == Cell{} ? PatternKind::gun : moving,
      .period = period,
      .dx = shift.x,
      .dy = shift.y,
      .emits = object_table(emitted),
      .output_period = least_recurrence(timeline, diagram, engine, middle_third).period};
}

}  // namespace vivace::detail::identify
