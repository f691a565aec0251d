#pragma once

#include <absl/container/btree_set.h>

#include <deque>
#include <span>
#include <tuple>
#include <vector>

#include "engine/streams/flow.hpp"
#include "engine/streams/lookout.hpp"

namespace vivace::detail {

/// The ships that have been lifted out of a tree, and the proof that they may stay out: see
/// `streams_engine.hpp`. Whatever throws, they and the tree together are still the pattern.
class Traffic {
 public:
  /// Takes cells to invert in the tree, and inverts all or none.
  using Flip = absl::FunctionRef<void(std::span<Cell> cells)>;

  /// Lifts the ships that were seen in the tree at `now` and are safe until `horizon`, and drops
  /// those that no longer are.
  void exchange(Sightings seen, std::int64_t now, std::int64_t horizon, Flip flip);

  /// Drops every ship.
  void recall(std::int64_t now, Flip flip);

  [[nodiscard]] std::size_t size() const;

  /// Those that are not in the tree.
  void for_each_ship(absl::FunctionRef<void(const Ship&)> visit) const;

 private:
  /// A flow's number, and a place in it.
  using Address = std::pair<std::size_t, Flow::Berth>;

  [[nodiscard]] std::size_t flow_of(const Ship& ship);
  [[nodiscard]] std::int64_t clear_until(const Ship& ship, bool is_lifted) const;
  void schedule(const Address& address, Flow::Entry& entry, std::int64_t time);
  void review(std::vector<Box>& matter);
  void drop_near(const Box& matter);
  [[nodiscard]] Box box_of(const Ship& ship) const;

  std::deque<Flow> flows_;
  absl::btree_set<std::pair<std::int64_t, Address>> reviews_;
  /// Out of their flows, and not yet in the tree.
  std::vector<Ship> dropped_;
  std::int64_t now_ = 0;
  std::int64_t horizon_ = 0;
};

}  // namespace vivace::detail
