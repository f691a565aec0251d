#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/ships/patch.hpp"

namespace vivace::detail {

/// One phase of a small ship that comes back, moved, after a round of tiles.
struct ShipKind {
  static constexpr int period = tile_margin;

  /// From the corner of the first.
  std::array<std::vector<Cell>, period> phases;
  /// In a period. That is also its speed, in eighths of a cell a generation.
  Cell shift;
  /// In eighths of a cell: a box that holds every phase when it moves at that speed.
  Box envelope;
};

/// Envelopes are measured in eighths of a cell.
constexpr std::int64_t eighths = ShipKind::period;

/// A ship as a formula. `now` is never before `time`.
struct Ship {
  const ShipKind* kind;
  /// Where its first phase was at `time`.
  Cell corner;
  std::int64_t time;

  [[nodiscard]] Box envelope(std::int64_t now) const;
  [[nodiscard]] std::size_t population(std::int64_t now) const;
  void for_each_cell(std::int64_t now, absl::FunctionRef<void(Cell)> visit) const;
};

/// Finds out, under any rule that does not alternate, which small shapes are ships.
class ShipKinds {
 public:
  explicit ShipKinds(CompiledRule rule) : rule_(std::move(rule)) {}

  /// Takes the image of an Islet. Null if it is no ship.
  const ShipKind* find(std::uint64_t image);

 private:
  const ShipKind* examine(std::uint64_t image);

  CompiledRule rule_;
  std::deque<ShipKind> kinds_;
  absl::flat_hash_map<std::uint64_t, const ShipKind*> known_;
};

}  // namespace vivace::detail
