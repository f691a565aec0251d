// The lifted ships of one velocity. Their positions are kept in a frame of reference that moves
// with them, so the positions never change.
//
// The frame has two axes: `across` the direction of flight, and `along` it. On each axis a ship
// covers a range, which includes all of its phases. Ships that cover the same range on the `across`
// axis share a lane. Within a lane, ships are sorted by where they begin on the `along` axis.
//
// Points are measured in eighths of a cell. A point's `across` coordinate is its cross product with
// `direction_`, and its `along` coordinate is the dot product. So both are whole numbers for any
// direction.
#pragma once

#include <absl/container/btree_map.h>
#include <absl/functional/function_ref.h>

#include <compare>
#include <cstdint>

#include "engine/ships/ship_kinds.hpp"

namespace vivace::detail::engine::streams {

constexpr std::int64_t never = INT64_MAX;

class VelocityGroup {
 public:
  /// Both ends are included.
  struct Range {
    std::int64_t least;
    std::int64_t most;

    friend auto operator<=>(const Range&, const Range&) = default;
  };

  /// Where a ship is in the frame. It is the same at whatever time or phase the ship is seen.
  struct Position {
    Range lane;
    std::int64_t along;

    friend auto operator<=>(const Position&, const Position&) = default;
  };

  struct Entry {
    ships::Ship ship;
    /// When it must next be checked against the other ships.
    std::int64_t next_check = never;
    /// False while its cells are still in the tree.
    bool is_lifted = false;
  };

  /// `velocity` is in eighths of a cell a generation.
  explicit VelocityGroup(Cell velocity);

  [[nodiscard]] Cell velocity() const { return velocity_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The ship must be of this velocity, and touch no other.
  Position add(const ships::Ship& ship);
  [[nodiscard]] Entry* find(const Position& position);
  void for_each(absl::FunctionRef<void(const Entry&)> visit) const;

  /// Removes the ships whose envelopes meet `box` at `time`. It calls `leave` before removing each.
  void remove_within(const Box& box, std::int64_t time,
                     absl::FunctionRef<void(const Position&, const Entry&)> leave);

  /// The first time from `now` on at which `ship` may come within `contact_range` of a ship here,
  /// or `never`. A result up to `horizon` means that the ship really comes about that close. A
  /// later result may be too early, to save work. With `looks_far`, more work goes into making it
  /// late.
  [[nodiscard]] std::int64_t safe_until(const ships::Ship& ship, std::int64_t now,
                                        std::int64_t horizon, bool looks_far) const;

 private:
  using Lane = absl::btree_map<std::int64_t, Entry>;

  struct Extent {
    Range across;
    Range along;
  };

  /// The path through this frame of the ship that is being checked: its extent now, grown by the
  /// contact range, and its speed.
  struct Path {
    Extent extent;
    std::int64_t across_speed;
    std::int64_t along_speed;
  };

  [[nodiscard]] Cell project(Cell point) const;
  [[nodiscard]] Extent extent_of(const Box& box) const;
  [[nodiscard]] Extent extent_of(const ships::Ship& ship, std::int64_t now) const;
  [[nodiscard]] std::int64_t wait_in_lane(const Path& path, Range across, const Lane& lane) const;

  Cell velocity_;
  Cell direction_;
  absl::btree_map<Range, Lane> lanes_;
  std::size_t size_ = 0;
  /// The largest ranges, across and along, that any ship here has had.
  std::int64_t widest_ = 0;
  std::int64_t longest_ = 0;
  /// A cache of the extent of each kind of ship, measured from the ship's corner.
  mutable absl::flat_hash_map<const ships::ShipKind*, Extent> extents_;
};

}  // namespace vivace::detail::engine::streams
