#include "identify/diagram.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>

#include "pattern/pattern_data.hpp"

namespace vivace::detail::identify {
namespace {

// A snapshot is outlined in about this many squares across, so that a look costs the same at any
// time. It can tell apart moves that differ by a three-hundredth of the fastest.
constexpr double outline_resolution = 4096;

// A line is cut into this many parts. It is a link if every part but the two end ones has cells.
constexpr int link_parts = 8;

// A pattern may leave debris before it becomes regular. When the pattern is this many times as old
// as it was then, that debris lies well within the hubs.
constexpr std::int64_t ages_to_wait = 16;

// Streams that cross never part. They are given up once the diagram is this many widths across.
constexpr double clearly_crossing = 64;

int node_count(const Diagram& diagram) { return static_cast<int>(diagram.moves.size()); }

double extent_of(const Diagram& diagram, std::int64_t time) {
  double extent = 0;
  for (int node = 0; node < node_count(diagram); ++node) {
    extent = std::max(extent, diagram.place(node, time).length());
  }
  return extent;
}

std::vector<LiveSquare> outline(const Pattern& snapshot) {
  const Quadtree tree = tree_of(snapshot);
  const double largest = std::ldexp(1.0, tree.level()) / outline_resolution;
  std::vector<LiveSquare> squares;
  descend(tree, [&](const LiveSquare& square) {
    const bool is_fine = square.leaf != nullptr || square.radius <= largest;
    if (is_fine) {
      squares.push_back({square.center, square.radius, nullptr});
    }
    return !is_fine;
  });
  return squares;
}

// Whether a node is on a link, ends included. Moves are small enough for this to be exact.
bool lies_on(const Diagram& diagram, int node, Link link) {
  const Point point = Point::at(diagram.moves[node]);
  const Point back = Point::at(diagram.moves[link.from]) - point;
  const Point ahead = Point::at(diagram.moves[link.to]) - point;
  return back.cross(ahead) == 0 && back.dot(ahead) <= 0;
}

std::vector<int> nodes_on(const Diagram& diagram, Link link) {
  std::vector<int> nodes(diagram.moves.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::erase_if(nodes, [&](int node) { return !lies_on(diagram, node, link); });
  return nodes;
}

std::vector<Link> node_pairs(const Diagram& diagram) {
  std::vector<Link> pairs;
  for (int to = 0; to < node_count(diagram); ++to) {
    for (int from = 0; from < to; ++from) {
      pairs.push_back({from, to});
    }
  }
  return pairs;
}

// Guesses the links. A line between neighbouring nodes is a link if, all along it, there are cells
// to which it is the nearest line.
std::vector<Link> links_in(const std::vector<LiveSquare>& squares, const Diagram& diagram,
                           std::int64_t time) {
  std::vector<Link> lines = node_pairs(diagram);
  std::erase_if(lines, [&](Link line) { return nodes_on(diagram, line).size() > 2; });
  std::vector<Segment> places(lines.size());
  std::ranges::transform(lines, places.begin(),
                         [&](Link line) { return diagram.place(line, time); });
  std::vector<unsigned> parts_seen(lines.size(), 1U | 1U << (link_parts - 1));
  for (std::size_t index = 0; index < squares.size() && !lines.empty(); ++index) {
    const Point point = squares[index].center;
    const auto nearest = std::ranges::min_element(
        places, {}, [&](const Segment& place) { return place.distance(point); });
    const double part = std::clamp(nearest->share_at(point) * link_parts, 0.0, link_parts - 1.0);
    parts_seen[nearest - places.begin()] |= 1U << static_cast<unsigned>(part);
  }
  std::vector<Link> links;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (parts_seen[index] + 1 == 1U << link_parts) {
      links.push_back(lines[index]);
    }
  }
  return links;
}

// Condition 1.
double width_of(const std::vector<LiveSquare>& squares, const Diagram& diagram, std::int64_t time) {
  std::vector<Segment> all;
  for (int node = 0; node < node_count(diagram); ++node) {
    std::ranges::copy(diagram.star(node, {0, 0.5}, time), std::back_inserter(all));
  }
  double width = 0;
  for (const LiveSquare& square : squares) {
    width = std::max(width, distance_from(all, square.center) + square.radius);
  }
  return width;
}

// For condition 2: the least distance between pieces that the diagram does not join.
double least_gap(const Diagram& diagram, std::int64_t time) {
  constexpr int none = -1;
  struct Piece {
    Segment place;
    int hub;
    int link;
  };
  std::vector<Piece> pieces;
  pieces.reserve(diagram.moves.size() + 3 * diagram.links.size());
  for (int node = 0; node < node_count(diagram); ++node) {
    pieces.push_back({diagram.place(Link{node, node}, time), node, none});
  }
  for (int index = 0; index < std::ssize(diagram.links); ++index) {
    const Link link = diagram.links[index];
    const Segment place = diagram.place(link, time);
    pieces.insert(pieces.end(), {{place.part(0, hub.last), link.from, index},
                                 {place.part(middle_third.first, middle_third.last), none, index},
                                 {place.part(middle_third.last, 1), link.to, index}});
  }
  double gap = std::numeric_limits<double>::infinity();
  for (const Piece& one : pieces) {
    for (const Piece& two : std::span(&std::as_const(pieces).front(), &one)) {
      const bool has_middle = one.hub == none || two.hub == none;
      const bool are_joined = has_middle ? one.link == two.link : one.hub == two.hub;
      gap = are_joined ? gap : std::min(gap, one.place.distance(two.place));
    }
  }
  return gap;
}

// Condition 3, for a part of the links. It may wrongly return false, but never wrongly true.
bool is_back(const Timeline& timeline, const Pattern& earlier, std::int64_t then,
             const Diagram& diagram, int node, Cell move, Share part) {
  const std::vector<Segment> star = diagram.star(node, part, then);
  const double reach = diagram.width + 2 * diagram.light_reach();
  bool differs = false;
  descend(tree_of(timeline.mismatch(timeline.now(), earlier, {-move.x, -move.y})),
          [&](const LiveSquare& square) {
            const bool is_near = distance_from(star, square.center) <= reach + square.radius;
            differs =
                differs || (is_near && (square.leaf != nullptr || square.radius < reach / 16));
            return is_near && !differs;
          });
  return !differs;
}

bool are_all_back(Timeline& timeline, const Diagram& diagram) {
  const Pattern earlier = timeline.now();
  const std::int64_t then = timeline.time();
  timeline.advance(diagram.period);
  for (int node = 0; node < node_count(diagram); ++node) {
    if (!is_back(timeline, earlier, then, diagram, node, diagram.moves[node],
                 {0, middle_third.last})) {
      return false;
    }
  }
  return true;
}

// A stream that passes a node on its way is cut there into two links, which fit their new ends only
// over a multiple of the period.
Diagram fitted_to_passing_streams(Diagram diagram) {
  const auto steps = [&](int from, int to) {
    const Cell apart = displacement(diagram.moves[from], diagram.moves[to]);
    return std::gcd(apart.x, apart.y);
  };
  std::int64_t multiple = 1;
  for (const Link line : node_pairs(diagram)) {
    const std::vector<int> nodes = nodes_on(diagram, line);
    const std::int64_t covered = std::ranges::count_if(diagram.links, [&](Link link) {
      return lies_on(diagram, link.from, line) && lies_on(diagram, link.to, line);
    });
    for (const int node : covered + 1 == std::ssize(nodes) ? nodes : std::vector<int>()) {
      const std::int64_t whole = steps(line.from, line.to);
      multiple = std::lcm(multiple, whole / std::gcd(whole, steps(line.from, node)));
      multiple = multiple * diagram.period > INT32_MAX ? 1 : multiple;
    }
  }
  diagram.period *= multiple;
  for (Cell& move : diagram.moves) {
    move = {move.x * multiple, move.y * multiple};
  }
  return diagram;
}

}  // namespace

Point Diagram::place(int node, std::int64_t time) const {
  return Point::at(moves[node]) * (static_cast<double>(time) / static_cast<double>(period));
}

Segment Diagram::place(Link link, std::int64_t time) const {
  return {place(link.from, time), place(link.to, time)};
}

std::vector<Segment> Diagram::star(int node, Share part, std::int64_t time) const {
  std::vector<Segment> segments;
  for (const auto [from, to] : links) {
    if (from == node || to == node) {
      segments.push_back(place(Link{node, from + to - node}, time).part(part.first, part.last));
    }
  }
  return segments.empty() ? std::vector{place(Link{node, node}, time)} : segments;
}

// The extra cell covers rounding.
double Diagram::light_reach() const {
  return std::numbers::sqrt2 * static_cast<double>(period) + 1;
}

Quadtree tree_of(const Pattern& snapshot) {
  Task task;
  return cells_of(snapshot).tree(task);
}

std::optional<Diagram> prove_diagram(Timeline& timeline, std::int64_t period,
                                     const std::vector<Cell>& moves, ProofCheck is_worth_proving) {
  const std::int64_t regular_since = timeline.time();
  for (Diagram diagram{period, moves}; is_worth_proving(); timeline.advance(timeline.time())) {
    const std::int64_t time = timeline.time();
    const std::vector<LiveSquare> squares = outline(timeline.now());
    diagram.links = links_in(squares, diagram, time);
    diagram.width = width_of(squares, diagram, time);
    const double gap = least_gap(diagram, time);
    const auto has_room = [&](const Diagram& tried) {
      return gap > 2 * tried.width + 4 * tried.light_reach();
    };
    const Diagram fitted = fitted_to_passing_streams(diagram);
    // A diagram's width holds only for the present, and a try moves on, so only one can be tried.
    const bool needs_fitting = time >= ages_to_wait * regular_since && has_room(fitted);
    const Diagram& tried = needs_fitting ? fitted : diagram;
    if (has_room(tried) && are_all_back(timeline, tried)) {
      return tried;
    }
    if (needs_fitting || (gap < 1 && extent_of(diagram, time) > clearly_crossing * diagram.width)) {
      break;
    }
  }
  return std::nullopt;
}

std::vector<Pattern> clumps_of(Timeline& timeline, const Diagram& diagram) {
  // At twice the time the clumps are twice as far apart, so that each has a square to itself.
  timeline.advance(ceil_divide(timeline.time(), diagram.period) * diagram.period);
  const double reach = diagram.width + diagram.light_reach();
  std::vector<Pattern> clumps(diagram.moves.size());
  for (int node = 0; node < node_count(diagram); ++node) {
    const Point place = diagram.place(node, timeline.time());
    clumps[node] = timeline.now().cropped({place.x - reach, place.y - reach, 2 * reach, 2 * reach},
                                          {timeline.memory_bytes()}, timeline.control());
  }
  return clumps;
}

Recurrence least_recurrence(Timeline& timeline, const Diagram& diagram, int node, Share part) {
  const Cell move = diagram.moves[node];
  const auto within = [&](const Integer& period) {
    const std::int64_t laps = diagram.period / to_int64(period);
    return Recurrence{to_int64(period), {move.x / laps, move.y / laps}};
  };
  const auto holds = [&](const Integer& period) {
    const Pattern earlier = timeline.now();
    const std::int64_t then = timeline.time();
    timeline.advance(to_int64(period));
    return is_back(timeline, earlier, then, diagram, node, within(period).shift, part);
  };
  const std::int64_t laps =
      std::gcd(diagram.period / timeline.world.stride, std::gcd(move.x, move.y));
  return within(least_period(diagram.period, laps, timeline.world.task, holds));
}

}  // namespace vivace::detail::identify
