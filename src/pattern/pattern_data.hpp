#pragma once

#include <memory>
#include <optional>

#include "pattern/bounds.hpp"
#include "pattern/cell_set.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::inline pattern {

/// What a Pattern holds. The live cells lie within the grid.
struct PatternData {
  CellSet cells{};
  Rule rule{};
  Topology topology{};
  Integer generation{};
  Metadata metadata{};
  /// The rectangle that the input declared, such as the size of a board. Live cells may lie outside
  /// it.
  std::optional<Bounds> rectangle{};
  /// Whether `rectangle` is a user's board. A picture of a board shows all of it.
  bool is_board = false;
  /// Whether a file drew `rectangle` with dead margins around the cells. Saving keeps the margins.
  bool has_margins = false;
};

/// The rectangle to save, if the pattern has margins and every cell is still inside them. Once a
/// ship has left the rectangle, files give the bounds of the cells instead.
inline std::optional<Bounds> margins_of(const PatternData& data) {
  const std::optional<Bounds>& frame = data.rectangle;
  const bool holds = data.has_margins && frame && lies_within(*frame, data.topology) &&
                     united(*frame, data.cells.bounds().value_or(*frame)) == *frame;
  return holds ? frame : std::nullopt;
}

/// The library's way into a Pattern.
struct PatternAccess {
  static const PatternData& data(const Pattern& pattern) { return *pattern.data_; }
  static Pattern make(PatternData data) {
    return Pattern(std::make_shared<const PatternData>(std::move(data)));
  }
};

inline const CellSet& cells_of(const Pattern& pattern) {
  return PatternAccess::data(pattern).cells;
}

/// Throws InputError if the live cells do not lie within the grid, or if a cell has a state that
/// the rule lacks.
Pattern make_pattern(PatternData data);

/// Like Pattern's calls of the same names, but with a memory limit. 0 means the default limit.
Pattern with_topology(const Pattern& pattern, const Topology& topology, std::size_t memory_bytes);
Pattern with_edges(const Pattern& pattern, Edges edges, std::size_t memory_bytes);

/// Whether the rule's background flashes and is alive in this generation. The stored cells are then
/// the dead ones.
bool is_inverted(const Pattern& pattern);

}  // namespace vivace::detail::inline pattern
