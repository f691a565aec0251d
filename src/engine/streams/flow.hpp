// The ships of one velocity, in a frame that moves with them, where they never have to be updated.
//
// The frame has two axes: `across` the direction of flight, and `along` it. In each, a ship covers
// a range over all of its phases. Ships with the same range across share a lane, in which they are
// sorted by where they begin along it. Lengths are in eighths of a cell, times the direction's own.
#pragma once

#include <absl/container/btree_map.h>
#include <absl/functional/function_ref.h>

#include <compare>
#include <cstdint>
#include <optional>

#include "engine/ships/ship_kinds.hpp"

namespace vivace::detail {

constexpr std::int64_t never = INT64_MAX;

class Flow {
 public:
  /// With its ends.
  struct Range {
    std::int64_t least;
    std::int64_t most;

    friend auto operator<=>(const Range&, const Range&) = default;
  };

  /// The same at whatever time or phase a ship is seen.
  struct Berth {
    Range lane;
    std::int64_t along;

    friend auto operator<=>(const Berth&, const Berth&) = default;
  };

  struct Entry {
    Ship ship;
    /// When it must next be checked against the other ships.
    std::int64_t review = never;
    /// False while its cells are still in the tree.
    bool is_lifted = false;
  };

  /// In eighths of a cell a generation.
  explicit Flow(Cell velocity);

  [[nodiscard]] Cell velocity() const { return velocity_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The ship must be of this velocity, and touch no other.
  Berth add(const Ship& ship);
  [[nodiscard]] Entry* find(const Berth& berth);
  void for_each(absl::FunctionRef<void(const Entry&)> visit) const;

  /// Removes the ships whose envelopes meet `box` at `time`. `leave` is told of each beforehand.
  void remove_within(const Box& box, std::int64_t time,
                     absl::FunctionRef<void(const Berth&, const Entry&)> leave);

  /// From `now` until before the time that this returns, `ship` comes within `contact_range` of no
  /// ship here. A time up to `horizon` means that it really comes about that close. With
  /// `looks_far`, later times are worth some effort.
  [[nodiscard]] std::int64_t clear_until(const Ship& ship, std::int64_t now, std::int64_t horizon,
                                         bool looks_far) const;

 private:
  using Lane = absl::btree_map<std::int64_t, Entry>;

  struct Extent {
    Range across;
    Range along;
  };

  /// A stranger's extent at some time, grown by the contact range, and its speed in this frame.
  struct Course {
    Extent extent;
    std::int64_t across_speed;
    std::int64_t along_speed;
  };

  [[nodiscard]] Cell project(Cell point) const;
  [[nodiscard]] Extent extent_of(const Box& box) const;
  [[nodiscard]] Extent extent_of(const Ship& ship, std::int64_t now) const;
  [[nodiscard]] std::int64_t wait_in_lane(const Course& course, Range across,
                                          const Lane& lane) const;

  Cell velocity_;
  Cell direction_;
  absl::btree_map<Range, Lane> lanes_;
  std::size_t size_ = 0;
  /// No ship here has ever covered more.
  std::int64_t widest_ = 0;
  std::int64_t longest_ = 0;
  /// For each kind that has been asked about, from its corner.
  mutable absl::flat_hash_map<const ShipKind*, Extent> extents_;
};

}  // namespace vivace::detail
