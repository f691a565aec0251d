// Proves that a pattern on the plane goes on for ever as it does now.
//
// Seen from afar, a pattern whose population grows linearly is a diagram of nodes and links, which
// keeps its shape and grows ever larger. A node is a clump of cells, such as a gun, a puffer, old
// ash, or the front end of a stream. Each node moves by its own displacement d in every P
// generations. A link is a straight stream or trail between two nodes. For example, a glider gun
// has two nodes, the gun and its first glider, and the stream is the link between them.
//
// Let L be the furthest that an effect can spread in P generations. Cut each link into thirds. A
// hub is a node together with the nearest third of each of its links. Suppose that three conditions
// hold at some moment, for some width w:
//
//   1. Every live cell is within w of a node or a link.
//   2. The hubs and the middle thirds are all over 2w + 4L apart from one another. The only
//      exception is that a middle third touches the two hubs at its ends.
//   3. For each node, take the area within w + 2L of its hub and of the middle thirds of its links.
//      P generations later that area is back, cell for cell, moved by the node's d.
//
// Condition 3 covers the middle of a link twice, once with the d of each end. So the link is a
// chain of equal pieces, spaced by the difference of those two displacements. The P generations
// have only added one piece to each link, and widened every gap. So the cells within L of any place
// are a copy of the cells that were within L of some place P generations before, and must evolve as
// those did. By induction the same happens in every later period. So each node keeps coming back,
// and nothing new ever reaches it.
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
