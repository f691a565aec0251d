// Describes a small spaceship by its kind, place and time, from which its cells follow at any later
// time. The tile and streams engines both keep such ships in this form, so as not to step them.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/ships/patch.hpp"

namespace vivace::detail::engine::ships {

/// A small shape that comes back, moved, after 8 generations. Each phase of a ship is its own kind.
struct ShipKind {
  static constexpr int period = kernel::tile_margin;

  /// The cells in each generation, measured from the top-left corner of the first.
  std::array<std::vector<Cell>, period> phases;
  /// How far it moves in 8 generations. That is also its velocity, in eighths of a cell a
  /// generation.
  Cell shift;
  /// A box, in eighths of a cell, that holds every phase if it moves smoothly at that velocity.
  Box envelope;
};

/// Envelopes are measured in eighths of a cell.
constexpr std::int64_t eighths = ShipKind::period;

/// Turns a box that is measured in eighths of a cell into one that is measured in cells.
inline Box in_cells(const Box& box) {
  return {{floor_divide(box.least.x, eighths), floor_divide(box.least.y, eighths)},
          {floor_divide(box.most.x, eighths), floor_divide(box.most.y, eighths)}};
}

/// A ship of a known kind, place and time. `now` must not be before `time`.
struct Ship {
  const ShipKind* kind;
  /// The top-left corner of its first phase at `time`.
  Cell corner;
  std::int64_t time;

  [[nodiscard]] Box envelope(std::int64_t now) const;
  [[nodiscard]] std::size_t population(std::int64_t now) const;
  void for_each_cell(std::int64_t now, absl::FunctionRef<void(Cell)> visit) const;
};

/// Finds out which small shapes are ships, by running each shape once. The rule must be the same in
/// odd and even generations.
class ShipKinds {
 public:
  explicit ShipKinds(kernel::CompiledRule rule) : rule_(std::move(rule)) {}

  /// Takes the image of an IsolatedShape. Returns null if the shape is not a ship.
  const ShipKind* find(std::uint64_t image);

 private:
  const ShipKind* examine(std::uint64_t image);

  kernel::CompiledRule rule_;
  std::deque<ShipKind> kinds_;
  absl::flat_hash_map<std::uint64_t, const ShipKind*> known_;
};

}  // namespace vivace::detail::engine::ships
