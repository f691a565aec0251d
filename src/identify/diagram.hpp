// Proves that a pattern on the plane goes on for ever as it does now.
//
// Seen from afar, a pattern of linear growth is a fixed diagram, drawn ever larger. Each node is a
// clump that moves by its own d in P generations: an engine, old ash, or the head of a stream.
// Each link is a straight stream or trail between two nodes. Let L be as far as light goes in P
// generations. Cut each link in three, and call a node with the near thirds of its links a hub.
// Suppose that at some moment
//
//   1. every cell is within w of the diagram;
//   2. the hubs and the middle thirds are all over 2w + 4L apart, but where a link joins them; and
//   3. for each node, all within w + 2L of its hub and of its links' middles is back, cell for
//      cell, P generations later and moved by the node's d.
//
// The middle of a link then obeys the moves of both its ends, so it repeats in space by their
// difference, and P generations have only made each link one repeat longer. That leaves every gap
// wider, so each cell sees, out to L, just what some cell saw before. By induction the same happens
// in every later period: each node recurs, and nothing ever reaches it that has not already.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "identify/geometry.hpp"
#include "objects/timeline.hpp"

namespace vivace::detail::identify {

struct Link {
  int from;
  int to;

  friend bool operator==(const Link&, const Link&) = default;
};

/// A part of a link, as shares of its length from one end.
struct Share {
  double first;
  double last;
};

constexpr Share hub{0, 1.0 / 3};
constexpr Share middle_third{1.0 / 3, 2.0 / 3};

struct Diagram {
  std::int64_t period;
  /// How far each node moves in a period.
  std::vector<Cell> moves;
  std::vector<Link> links{};
  /// The w above.
  double width = 0;

  /// Where things are `time` generations after the start.
  [[nodiscard]] Point place(int node, std::int64_t time) const;
  [[nodiscard]] Segment place(Link link, std::int64_t time) const;

  /// The given part of each link that ends at a node. If no link does, the result is the node
  /// alone.
  [[nodiscard]] std::vector<Segment> star(int node, Share part, std::int64_t time) const;

  /// The L above.
  [[nodiscard]] double light_reach() const;
};

/// Is called after each jump. It returns false if the proof should be given up.
using ProofCheck = absl::FunctionRef<bool()>;

/// Runs on until the parts with these moves are far enough apart for the proof. The result's period
/// may be a multiple of the one given.
std::optional<Diagram> prove_diagram(Timeline& timeline, std::int64_t period,
                                     const std::vector<Cell>& moves, ProofCheck is_worth_proving);

/// The least period of a part of one node's star, in a proved diagram.
Recurrence least_recurrence(Timeline& timeline, const Diagram& diagram, int node, Share part);

/// The cells of each node, in a proved diagram with no links.
std::vector<Pattern> clumps_of(Timeline& timeline, const Diagram& diagram);

/// The tree of a snapshot.
Quadtree tree_of(const Pattern& snapshot);

}  // namespace vivace::detail::identify
