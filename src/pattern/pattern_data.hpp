#pragma once

#include <memory>
#include <optional>

#include "pattern/bounds.hpp"
#include "pattern/cell_set.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

/// What a Pattern holds. The live cells lie within the grid.
struct PatternData {
  CellSet cells{};
  Rule rule{};
  Topology topology{};
  Integer generation{};
  Metadata metadata{};
  /// The rectangle that the input gave itself; live cells may lie outside it.
  std::optional<Bounds> rectangle{};
  /// Whether that rectangle is somebody's board, which a picture shows whole.
  bool is_board = false;
  /// Whether a file drew that rectangle wider than its cells, so that saving keeps it.
  bool has_margins = false;
};

/// That rectangle, for as long as it holds every cell. A ship that has left it must not drag one
/// corner along, so from then on files give the bounds of the cells.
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

/// Throws InputError, giving both sizes, if the live cells do not lie within the grid, and
/// as `require_states`.
Pattern make_pattern(PatternData data);

/// As Pattern's own, within a memory limit, for which 0 is the default.
Pattern with_topology(const Pattern& pattern, const Topology& topology, std::size_t memory_bytes);
Pattern with_edges(const Pattern& pattern, Edges edges, std::size_t memory_bytes);

/// Whether the rule's background flashes and is alive now, so that the cells mean their opposite.
bool is_inverted(const Pattern& pattern);

}  // namespace vivace::detail
